import type { Command } from 'commander';
import { EXIT, UsageError } from '../../api/errors.ts';
import { visible } from '../../api/visible.ts';
import { count, indent } from '../../api/words.ts';
import { freePath, saveScenario, scenarioText } from '../../core/scenario/save.ts';
import { filtered } from '../../core/scenario/suite.ts';
import { type Audit, audit, type Offer } from '../../kit/model/audit.ts';
import { courseAmong, defaultAssignment, statedAssignment } from '../games/assignments.ts';
import { loadSuite } from '../games/scenarios.ts';
import { isProgram } from '../program/model.ts';
import { toJson } from '../report/json.ts';
import { assignmentOption, casesOption, formatOption, sandboxOption } from './options.ts';
import { auditProgram } from './program/audit.ts';
import { firstFew } from './record-summary.ts';
import { print, warn } from './terminal.ts';

interface AuditOptions {
  assignment?: string;
  cases?: string[];
  filter?: string;
  save?: string;
  sandbox: boolean;
  format: 'text' | 'json';
}

/** A scenario's text, and where it was written. */
type Offered = Record<'scenario' | 'saved', string | null>;

type AuditReport = Omit<Audit, 'survivors' | 'gaps'> & {
  scenarios: number;
  survivors: ({ id: string; rule: string; description: string } & Offered)[];
  gaps: ({ rule: string } & Offered)[];
};

export function addAuditCommand(program: Command): void {
  program
    .command('audit')
    .description('measure a suite: the rules it exercises and the known mistakes it misses')
    .argument('[path...]', 'the same as --cases')
    .addOption(assignmentOption())
    .addOption(casesOption())
    .option('--filter <text>', 'only the scenarios whose name, title or rule holds this text')
    .option(
      '--save <folder>',
      'write the scenario offered for each missed mistake and each rule that nothing exercises, with its golden',
    )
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
  const offered = (offer: Offer | undefined, rule: string, name: string): Offered => {
    const draft = offer && { ...offer, rules: [rule] };
    const scenario = draft ? scenarioText(draft, assignment) : null;
    const saved = scenario && options.save !== undefined ? freePath(options.save, name, scenario) : null;
    if (draft && saved) saveScenario(saved, draft, assignment);
    return { scenario, saved };
  };
  const survivors = result.survivors.map(({ killer, ...survivor }) => ({
    ...survivor,
    ...offered(killer, survivor.rule, survivor.id.replace('/', '-')),
  }));
  const gaps = result.gaps.map(({ rule, filler }) => ({ rule, ...offered(filler, rule, rule) }));
  const report = { scenarios: scenarios.length, ...result, survivors, gaps };
  if (scenarios.some(({ golden }) => golden) && [...survivors, ...gaps].some(({ saved }) => saved))
    warn(
      "the new goldens are the reference's, and others are not. Take them from your program with grade record --update --from",
    );
  print(
    options.format === 'json'
      ? toJson({ formatVersion: 1, assignment: game.name, ...report })
      : visible(renderAudit(report)),
  );
  if (survivors.length > 0) process.exitCode = EXIT.fellShort;
}

function renderAudit({ scenarios, mistakes, survivors, gaps, rules, redundant, mistagged }: AuditReport): string {
  const table = rules.map(
    ({ id, exercisedBy, taggedBy }) =>
      `${id.padEnd(22)}${String(exercisedBy).padStart(12)}${String(taggedBy).padStart(13)}${exercisedBy === 0 ? '   never exercised' : ''}`,
  );
  const sections = [
    [
      `${count(scenarios, 'scenario')} ${scenarios === 1 ? 'catches' : 'catch'} ${mistakes - survivors.length} of ${mistakes} known mistakes.`,
    ],
    [
      'How many scenarios exercise each rule, and how many list it under "rules":',
      `${'rule'.padEnd(22)}exercised in    listed in`,
      ...table,
    ],
    ...survivors.map((survivor) => [
      `Missed: ${survivor.id}. ${survivor.description}`,
      offerLine(survivor, 'catches it') ?? '  No game was found in which this mistake shows.',
    ]),
    ...gaps.map((gap) => [
      `Nothing exercises ${gap.rule}.`,
      offerLine(gap, 'does') ?? '  No generated game does either, so write a scenario for it.',
    ]),
    mistagged.map(({ id, rules: named }) => `${id} lists ${named.join(', ')} under "rules", but never exercises it.`),
    redundant.length > 0
      ? [
          `${count(redundant.length, 'scenario')} could be removed, and the rest would catch the same mistakes and cover the same cases:`,
          ...firstFew(redundant, 'more, which --format json lists').map((id) => `  ${id}`),
        ]
      : [],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n');
}

function offerLine({ scenario, saved }: Offered, does: string): string | undefined {
  if (saved) return `  Saved a scenario that ${does}: ${saved}`;
  return scenario ? `  This scenario ${does}:\n${indent(scenario.trimEnd(), 4)}` : undefined;
}
