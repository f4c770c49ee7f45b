import type { Command } from 'commander';
import { EXIT, UsageError } from '../../api/errors.ts';
import { count, indent, shellWord } from '../../api/words.ts';
import { freePath, saveScenario, scenarioText } from '../../core/scenario/save.ts';
import { fuzz } from '../../kit/model/fuzz.ts';
import { ownGameFlag } from '../games/scenarios.ts';
import { examinationOf } from '../pipeline/grade.ts';
import type { TargetOptions } from '../pipeline/target.ts';
import { isProgram } from '../program/model.ts';
import { renderFailure } from '../report/failure.ts';
import { toJson } from '../report/json.ts';
import { formatOption, namedTarget, takingSubmission, wholeNumber } from './options.ts';
import { fuzzProgram } from './program/fuzz.ts';
import { coloursFor, print, withStatus } from './terminal.ts';
import { expectGarbage } from './tuning.ts';

interface FuzzOptions extends TargetOptions {
  seed: number;
  games: number;
  save?: string;
  format: 'text' | 'json';
}

export function addFuzzCommand(program: Command): void {
  takingSubmission(program.command('fuzz'))
    .description('play random games against the reference or model, and shrink each fault to a small one')
    .option('--seed <n>', 'the same seed gives the same findings', wholeNumber(0), 2)
    .option(
      '--games <n>',
      'how many games to play; for a plain program, 500 inputs or, with a script, 200',
      wholeNumber(1),
      2000,
    )
    .option('--save <folder>', 'write each finding as a scenario with its golden')
    .addOption(formatOption(['text', 'json']))
    .action(runFuzz);
}

async function runFuzz(words: string[], options: FuzzOptions, command: Command): Promise<void> {
  const target = await namedTarget(words, options);
  const { name, assignment, open, start } = target;
  if (isProgram(assignment)) {
    const games = command.getOptionValueSource('games') === 'default' ? undefined : options.games;
    return fuzzProgram(target, assignment, { ...options, games });
  }
  const { game } = assignment;
  const model = game.model?.(assignment.settings);
  if (!model) throw new UsageError(`${game.name} has no model to hold random games against, so it cannot be fuzzed`);
  const examination = examinationOf(await open(), await start(), assignment, []);
  expectGarbage();
  const { played, findings } = await withStatus(`Playing ${count(options.games, 'game')} against ${name}…`, () =>
    fuzz(model, examination, options),
  );

  const results = findings.map(({ name: stem, explanation, script, check }) => {
    const draft = { title: check.title, rules: check.rules, script };
    const scenario = scenarioText(draft, assignment);
    const saved = options.save === undefined ? null : freePath(options.save, stem, scenario);
    if (saved) saveScenario(saved, draft, assignment);
    const evidence = {
      ...check.evidence,
      replay: saved ? `grade show ${shellWord(saved)}${ownGameFlag(assignment)}` : undefined,
    };
    return { rule: check.rules[0], explanation, scenario, saved, check: { ...check, evidence } };
  });
  if (options.format === 'json')
    print(toJson({ formatVersion: 1, assignment: game.name, seed: options.seed, games: played, findings: results }));
  else {
    const heading = `${results.length > 0 ? count(results.length, 'fault') : 'No fault'} in ${count(played, 'game')} (seed ${options.seed}).`;
    const details = results.map(
      ({ check, explanation, scenario, saved }) =>
        `${renderFailure(check, explanation, coloursFor())}${saved ? '' : `\n\n${indent(scenario.trimEnd(), 4)}`}`,
    );
    print([heading, ...details].join('\n\n'));
  }
  if (results.length > 0) process.exitCode = EXIT.fellShort;
}
