import { basename, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { EXIT, UsageError } from '../../api/errors.ts';
import { visible, visibleLine } from '../../api/visible.ts';
import { count } from '../../api/words.ts';
import { REFERENCE_ORIGIN } from '../../core/scenario/golden.ts';
import { disagreementOf, orphansUnder, type Recording, recordingOf } from '../../core/scenario/record.ts';
import type { LoadedScenario } from '../../core/scenario/suite.ts';
import { throwProblems } from '../../core/yaml-file.ts';
import { writeWhole } from '../../host/files.ts';
import { transcribe } from '../../kit/model/transcribe.ts';
import { courseAmong, statedAssignment } from '../games/assignments.ts';
import { loadScenarios } from '../games/scenarios.ts';
import { examinationOf } from '../pipeline/grade.ts';
import { isProgram } from '../program/model.ts';
import { assignmentOption, namedTarget, sandboxOption } from './options.ts';
import { recordProgram } from './program/record.ts';
import { print, warn } from './terminal.ts';

interface RecordOptions {
  assignment?: string;
  update?: boolean;
  check?: boolean;
  from?: string;
  sandbox: boolean;
}

export function addRecordCommand(program: Command): void {
  program
    .command('record')
    .description('write the golden transcripts that are missing')
    .argument('<path...>', 'scenarios, or folders of them')
    .option('--update', 'also change the goldens that differ')
    .addOption(
      new Option('--check', 'write nothing; exit 1 if a golden is missing, different or orphaned').conflicts('update'),
    )
    .option(
      '--from <program>',
      "take the goldens from the course's own program, and list where the reference disagrees",
    )
    .addOption(assignmentOption())
    .addOption(sandboxOption())
    .action(record);
}

async function record(paths: string[], options: RecordOptions): Promise<void> {
  const stated = statedAssignment(
    { assignment: options.assignment ?? courseAmong(paths) },
    options.from ? [options.from] : [],
  );
  const { loaded, problems, unmet, toRework } = loadScenarios(paths, stated);
  throwProblems([...problems, ...unmet]);
  if (loaded.some(({ assignment }) => isProgram(assignment))) return recordProgram(paths, loaded, options);
  for (const { scenario } of loaded)
    for (const warning of scenario.scored ? scenario.warnings : []) warn(`${scenario.path}: ${warning}`);
  const { recordings, remarks } = options.from
    ? await fromProgram(options.from, loaded, options)
    : fromReference(loaded);
  const inState = (...states: Recording['state'][]): Recording[] =>
    recordings.filter(({ state }) => states.includes(state));
  const [missing, different, orphans] = [inState('missing'), inState('different'), orphansUnder(paths)];
  const toWrite = options.check ? [] : [...missing, ...(options.update ? inState('different', 'other-origin') : [])];
  for (const { path, text } of toWrite) writeWhole(path, text);

  const lines = [
    ...different.map(({ diff }) => diff),
    ...missing.map(({ path }) => `${options.check ? 'missing' : 'wrote'} ${path}`),
    ...orphans.map((path) => `orphaned ${path}: its scenario is gone`),
    ...remarks,
    ...(toRework.length > 0
      ? [
          'These were worked out for other constants, and a person must rework them:',
          ...toRework.map((line) => `  ${line}`),
        ]
      : []),
  ];
  const totals = {
    [options.check ? 'missing' : 'written']: missing.length,
    [options.update ? 'updated' : 'different']: different.length,
    'up to date': inState('current', 'kept', 'other-origin').length,
    orphaned: orphans.length,
  };
  const summary = Object.entries(totals).flatMap(([label, number]) => (number > 0 ? [`${number} ${label}`] : []));
  lines.push(`${count(recordings.length, 'golden')}: ${summary.join(', ')}.`);
  const isLeftDifferent = different.length > 0 && !options.update;
  if (isLeftDifferent) lines.push('To accept the changes, run "grade record --update" on the same paths.');
  print(visible(lines.join('\n')));
  if (isLeftDifferent || recordings.length < loaded.length || (options.check && missing.length + orphans.length > 0))
    process.exitCode = EXIT.fellShort;
}

function fromReference(loaded: LoadedScenario[]): { recordings: Recording[]; remarks: string[] } {
  const recordings = loaded.map(({ scenario, assignment: { game, settings } }) =>
    recordingOf(scenario, { origin: REFERENCE_ORIGIN, transcript: game.replay(scenario.script, settings) }),
  );
  return { recordings, remarks: [] };
}

async function fromProgram(
  path: string,
  loaded: LoadedScenario[],
  options: RecordOptions,
): Promise<{ recordings: Recording[]; remarks: string[] }> {
  const { assignment } = loaded[0] as LoadedScenario;
  const { game, settings } = assignment;
  if (loaded.some((other) => other.assignment !== assignment))
    throw new UsageError('with --from, record one assignment at a time');
  const model = game.model?.(settings);
  if (!model) throw new UsageError(`${game.name} cannot take goldens from a program`);
  const scenarios = loaded.map(({ scenario }) => scenario);
  const { open, start } = await namedTarget([path], { ...options, assignment: assignment.folder }, false);
  const submission = await open();
  const transcripts = await transcribe(model, examinationOf(submission, await start(), assignment, scenarios));
  const origin = `program ${visibleLine(basename(resolve(path)))} ${submission.hash}`;
  const remarks: string[] = [];
  const recordings = scenarios.flatMap((scenario, index) => {
    const transcript = transcripts[index] ?? 'it was not played';
    if (typeof transcript === 'string') {
      remarks.push(`${scenario.path}: no golden, since ${transcript}`);
      return [];
    }
    const disagreement = disagreementOf(transcript, game.replay(scenario.script, settings));
    if (disagreement) remarks.push(`${scenario.path}: the program and the reference disagree at ${disagreement}`);
    return [recordingOf(scenario, { origin, transcript })];
  });
  return {
    recordings,
    remarks: remarks.length > 0 ? remarks : ['The program and the reference agree on every scenario.'],
  };
}
