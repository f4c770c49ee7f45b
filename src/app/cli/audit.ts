import type { Command } from 'commander';
import { EXIT, UsageError } from '../../api/errors.ts';
import { visible } from '../../api/visible.ts';
import { count, indent } from '../../api/words.ts';
import { freePath, saveScenario, scenarioText } from '../../core/scenario/save.ts';
import { filtered } from '../../core/scenario/suite.ts';
import { type Audit, audit } from '../../kit/model/audit.ts';
import { courseAmong, defaultAssignment, statedAssignment } from '../games/assignments.ts';
import { loadSuite } from '../games/scenarios.ts';
import { isProgram } from '../program/model.ts';
import { toJson } from '../report/json.ts';
import { assignmentOption, casesOption, formatOption, sandboxOption } from './options.ts';
import { auditProgram } from './program/audit.ts';
import { print } from './terminal.ts';

interface AuditOptions {
  assignment?: string;
  cases?: string[];
  filter?: string;
  save?: string;
  sandbox: boolean;
  format: 'text' | 'json';
}

type AuditReport = Omit<Audit, 'survivors'> & {
  scenarios: number;
  survivors: { id: string; rule: string; description: string; scenario: string | null; saved: string | null }[];
};

export function addAuditCommand(program: Command): void {
  program
    .command('audit')
    .description('measure a suite: the rules it exercises and the known mistakes it misses')
    .argument('[path...]', 'the same as --cases')
    .addOption(assignmentOption())
    .addOption(casesOption())
    .option('--filter <text>', 'only the scenarios whose name, title or rule holds this text')
    .option('--save <folder>', 'write the scenario offered for each survivor, with its golden')
    .addOption(formatOption(['text', 'json']))
    .addOption(sandboxOption())
    .action(runAudit);
}

async function runAudit(paths: string[], options: AuditOptions): Promise<void> {
  const cases = [...paths, ...(options.cases ?? [])];
  const assignment =
    statedAssignment({ assignment: options.assignment ?? (options.cases ? undefined : courseAmong(paths)), cases }) ??
    defaultAssignment();
  if (isProgram(assignment)) return auditProgram(assignment, { ...options, cases });
  const { game, settings } = assignment;
  const model = game.model?.(settings);
  if (!model) throw new UsageError(`${game.name} has no catalogue of mistakes to audit a suite with`);
  const scenarios = filtered(loadSuite(assignment, { cases }), options.filter);
  const result = await audit(model, scenarios, assignment);
  const survivors = result.survivors.map(({ killer, ...survivor }) => {
    const draft = killer && { ...killer, rules: [survivor.rule] };
    const scenario = draft ? scenarioText(draft, assignment) : null;
    const saved =
      scenario && options.save !== undefined ? freePath(options.save, survivor.id.replace('/', '-'), scenario) : null;
    if (draft && saved) saveScenario(saved, draft, assignment);
    return { ...survivor, scenario, saved };
  });
  const report = { scenarios: scenarios.length, ...result, survivors };
  print(
    options.format === 'json'
      ? toJson({ formatVersion: 1, assignment: game.name, ...report })
      : visible(renderAudit(report)),
  );
  if (survivors.length > 0) process.exitCode = EXIT.fellShort;
}

function renderAudit({ scenarios, mistakes, survivors, rules, redundant, mistagged }: AuditReport): string {
  const table = rules.map(
    ({ id, exercisedBy, taggedBy }) =>
      `${id.padEnd(22)}${String(exercisedBy).padStart(8)}${String(taggedBy).padStart(10)}${exercisedBy === 0 ? '   never exercised' : ''}`,
  );
  const sections = [
    [
      `${count(scenarios, 'scenario')} ${scenarios === 1 ? 'kills' : 'kill'} ${mistakes - survivors.length} of ${mistakes} known mistakes.`,
    ],
    [`${'rule'.padEnd(22)}fires in  named by`, ...table],
    ...survivors.map(({ id, description, scenario, saved }) => [
      `Survives: ${id}. ${description}`,
      saved
        ? `  Saved a scenario that kills it: ${saved}`
        : scenario
          ? `  This scenario kills it:\n${indent(scenario.trimEnd(), 4)}`
          : '  No game was found that tells it from the reference.',
    ]),
    mistagged.map(({ id, rules: named }) => `${id} names ${named.join(', ')}, which never fires in it.`),
    redundant.length > 0
      ? [
          `${count(redundant.length, 'scenario')} could go without losing a kill or a case of a rule:`,
          ...redundant.map((id) => `  ${id}`),
        ]
      : [],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n');
}
