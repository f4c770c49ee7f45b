import { type Command, Option } from 'commander';
import { loadAssignment } from '../assignment/assignment.ts';
import { EXIT } from '../errors.ts';
import { writeWhole } from '../files.ts';
import { REFERENCE_ORIGIN } from '../scenario/golden.ts';
import { orphansUnder, type Recording, recordingOf } from '../scenario/record.ts';
import { loadScenarios } from '../scenario/suite.ts';
import { throwProblems } from '../scenario/yaml-file.ts';
import { visible } from '../text/visible.ts';
import { count } from '../text/words.ts';
import { assignmentOption } from './options.ts';
import { print, warn } from './terminal.ts';

interface RecordOptions {
  assignment?: string;
  update?: boolean;
  check?: boolean;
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
    .addOption(assignmentOption())
    .action(record);
}

function record(paths: string[], options: RecordOptions): void {
  const { loaded, problems, unmet } = loadScenarios(
    paths,
    options.assignment ? loadAssignment(options.assignment) : undefined,
  );
  throwProblems([...problems, ...unmet]);
  const recordings = loaded.map(({ scenario, assignment }) => {
    for (const warning of scenario.scored ? scenario.warnings : []) warn(`${scenario.path}: ${warning}`);
    return recordingOf(scenario, {
      origin: REFERENCE_ORIGIN,
      transcript: assignment.game.replay(scenario.script, assignment.settings),
    });
  });
  const inState = (...states: Recording['state'][]): Recording[] =>
    recordings.filter(({ state }) => states.includes(state));
  const [missing, different, orphans] = [inState('missing'), inState('different'), orphansUnder(paths)];
  const toWrite = options.check ? [] : [...missing, ...(options.update ? different : [])];
  for (const { path, text } of toWrite) writeWhole(path, text);

  const lines = [
    ...different.map(({ diff }) => diff),
    ...missing.map(({ path }) => `${options.check ? 'missing' : 'wrote'} ${path}`),
    ...orphans.map((path) => `orphaned ${path}: its scenario is gone`),
  ];
  const totals = {
    [options.check ? 'missing' : 'written']: missing.length,
    [options.update ? 'updated' : 'different']: different.length,
    'up to date': inState('current', 'kept').length,
    orphaned: orphans.length,
  };
  const summary = Object.entries(totals).flatMap(([label, number]) => (number > 0 ? [`${number} ${label}`] : []));
  lines.push(`${count(recordings.length, 'golden')}: ${summary.join(', ')}.`);
  const isLeftDifferent = different.length > 0 && !options.update;
  if (isLeftDifferent) lines.push('To accept the changes, run "grade record --update" on the same paths.');
  print(visible(lines.join('\n')));
  if (isLeftDifferent || (options.check && missing.length + orphans.length > 0)) process.exitCode = EXIT.fellShort;
}
