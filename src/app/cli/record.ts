import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { EXIT, UsageError } from '../../api/errors.ts';
import type { Scenario } from '../../api/scenario.ts';
import { visible } from '../../api/visible.ts';
import { count, shellWord } from '../../api/words.ts';
import { type Acceptance, acceptanceOf } from '../../core/scenario/accept.ts';
import { goldenPathOf, REFERENCE_ORIGIN } from '../../core/scenario/golden.ts';
import { isChanged } from '../../core/scenario/outdated.ts';
import { orphansUnder, type Recording, recordingOf } from '../../core/scenario/record.ts';
import { type LoadedScenario, type Loading, messagesOf, recordCommand } from '../../core/scenario/suite.ts';
import { throwProblems } from '../../core/yaml-file.ts';
import { writeWhole } from '../../host/files.ts';
import { courseAmong, statedAssignment } from '../games/assignments.ts';
import { loadScenarios } from '../games/scenarios.ts';
import { auditCommand } from '../pipeline/gaps.ts';
import { isProgram } from '../program/model.ts';
import { assignmentOption, sandboxOption } from './options.ts';
import { recordProgram } from './program/record.ts';
import { fromProgram } from './record-from.ts';
import {
  acceptedLines,
  diffLines,
  firstFew,
  ownRuleWarnings,
  retitlingLines,
  section,
  weakenedLines,
} from './record-summary.ts';
import { print, warn } from './terminal.ts';

interface RecordOptions {
  assignment?: string;
  update?: boolean;
  accept?: boolean;
  check?: boolean;
  from?: string;
  sandbox: boolean;
}

const MOST_NEW_NAMED = 20;

export function addRecordCommand(program: Command): void {
  program
    .command('record')
    .description("write each scenario's expected output (its golden), where that is missing")
    .argument('<path...>', 'scenarios, or folders of them')
    .option('--update', 'also change the goldens that differ')
    .addOption(
      new Option('--accept', 'with --update, also rewrite each expect that a changed rule has outdated').conflicts(
        'check',
      ),
    )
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
  if (options.accept && !options.update)
    throw new UsageError('--accept rewrites scenarios along with their goldens, so it needs --update');
  const stated = statedAssignment(
    { assignment: options.assignment ?? courseAmong(paths) },
    options.from ? [options.from] : [],
  );
  const loading = loadScenarios(paths, stated);
  if (loading.loaded.some(({ assignment }) => isProgram(assignment))) {
    throwProblems([...loading.problems, ...loading.unmet]);
    return recordProgram(paths, loading.loaded, options);
  }
  const course = loading.loaded[0]?.assignment;
  const command = (flags: string, on = paths): string =>
    recordCommand([flags, options.from && `--from ${shellWord(options.from)}`].filter(Boolean).join(' '), {
      ...loading,
      paths: on,
    });
  const { loaded, accepted, refused } = options.accept ? withAccepted(loading) : asWritten(loading, command);
  const isWholeSuite = paths.some((path) => resolve(path) === course?.folder);
  const { recordings, remarks } = options.from
    ? await fromProgram(options.from, loaded, options, isWholeSuite)
    : fromReference(loaded);
  const inState = (...states: Recording['state'][]): Recording[] =>
    recordings.filter(({ state }) => states.includes(state));
  const [missing, different, orphans] = [inState('missing'), inState('different'), orphansUnder(paths)];
  const toWrite = options.check ? [] : [...missing, ...(options.update ? inState('different', 'other-origin') : [])];
  // A stale golden is the evidence that an `expect` once held, so a run that is stopped must not have replaced it first.
  for (const [path, { bytes }] of accepted) writeWhole(path, bytes);
  for (const { path, text } of toWrite) writeWhole(path, text);

  const warnings = loaded.flatMap(({ scenario: { path, scored, warnings } }) =>
    scored ? warnings.map((warning) => `${path}: ${warning}`) : [],
  );
  if (course && isWholeSuite) warnings.push(...ownRuleWarnings(course, loading.loaded));
  for (const warning of warnings) warn(warning);
  const outdated = loading.shortfalls.flatMap(({ unmet }) => unmet.filter(({ standing }) => standing === 'outdated'));
  const toRework = options.accept
    ? []
    : outdated.filter(({ path }) => path[0] === 'expect').map(({ message }) => message);
  const isBroughtAlong = options.update && (different.length > 0 || accepted.size > 0);
  const fromPrograms = options.from ? 0 : different.filter(({ replacesProgram }) => replacesProgram).length;
  const isDifferent = ({ scenario }: LoadedScenario): boolean =>
    different.some(({ path }) => path === goldenPathOf(scenario.path));
  const lines = [
    ...(options.update && different.length > 1 ? [] : diffLines(different)),
    ...firstFew(
      missing.map(({ path }) => `${options.check ? 'missing' : 'wrote'} ${path}`),
      'more',
      MOST_NEW_NAMED,
    ),
    ...orphans.map((path) => `orphaned ${path}: its scenario is gone`),
    ...remarks,
    ...acceptedLines(accepted),
    ...section(
      'These were written for the old rules. Add --accept to update them, or edit them by hand:',
      firstFew(toRework),
    ),
    ...(isBroughtAlong || options.accept ? weakenedLines(loaded, loading.shortfalls) : []),
    ...(isBroughtAlong ? retitlingLines(loaded.filter(isDifferent)) : []),
  ];
  const totals = {
    [options.check ? 'missing' : 'written']: missing.length,
    [options.update ? 'updated' : 'different']: different.length,
    'up to date': inState('current', 'kept', 'other-origin').length,
    orphaned: orphans.length,
  };
  const summary = Object.entries(totals).flatMap(([label, number]) => (number > 0 ? [`${number} ${label}`] : []));
  lines.push(`${count(recordings.length, 'golden')}: ${summary.join(', ')}.`);
  if (fromPrograms > 0)
    lines.push(
      `${fromPrograms} of them came from a program, and ${options.update ? 'now come' : 'would come'} from the reference. To follow this year's program, add --from.`,
    );
  const isLeftDifferent = different.length > 0 && !options.update;
  const sample = loaded.find(({ scenario }) => goldenPathOf(scenario.path) === different.at(-1)?.path)?.scenario;
  if (isLeftDifferent && different.length > 1 && sample)
    lines.push(`To see one diff in full, name its scenario: ${command('', [sample.path])}`);
  if (toRework.length > 0)
    lines.push(`To update the scenarios and their goldens, run: ${command('--update --accept')}`);
  else if (isLeftDifferent) lines.push(`To accept the changes, run: ${command('--update')}`);
  else if (isBroughtAlong && course?.game.model && !course.isBuiltIn && !options.from && isChanged(course))
    lines.push(`To add what the suite no longer tests, run: ${auditCommand(course)}`);
  print(visible(lines.join('\n')));
  throwProblems(refused);
  if (isLeftDifferent || recordings.length < loaded.length || (options.check && missing.length + orphans.length > 0))
    process.exitCode = EXIT.fellShort;
}

/** The scenarios whose goldens may be written. */
interface Batch {
  loaded: LoadedScenario[];
  /** By path. */
  accepted: Map<string, Acceptance>;
  /** What is wrong with the scenarios that are left out. */
  refused: string[];
}

function asWritten({ loaded, problems, shortfalls }: Loading, command: (flags: string) => string): Batch {
  const outdated = firstFew(messagesOf(shortfalls, 'outdated-by-golden'));
  const advice = `That was right when the golden was recorded. To update the scenario and its golden, run: ${command('--update --accept')}`;
  throwProblems([
    ...problems,
    ...messagesOf(shortfalls, 'mistaken'),
    ...(outdated.length > 0 ? [...outdated, advice] : []),
  ]);
  return { loaded, accepted: new Map(), refused: [] };
}

/** One scenario that needs a person does not hold up the rest. */
function withAccepted({ loaded, problems, shortfalls }: Loading): Batch {
  const accepted = new Map<string, Acceptance>();
  const [left, refused] = [new Set<Scenario>(), [...problems]];
  for (const shortfall of shortfalls) {
    const mistaken = messagesOf([shortfall], 'mistaken');
    const expects = shortfall.unmet.filter(({ path }) => path[0] === 'expect');
    if (mistaken.length === 0 && expects.length === 0) continue;
    const acceptance = mistaken.length === 0 && acceptanceOf(shortfall);
    if (acceptance) accepted.set(shortfall.scenario.path, acceptance);
    else {
      left.add(shortfall.scenario);
      refused.push(
        ...(mistaken.length > 0
          ? mistaken.map(
              (message) => `${message}. Nothing shows that it was right before the change, so check it by hand`,
            )
          : expects.map(({ message }) => `${message}. It cannot be rewritten automatically, so change it by hand`)),
      );
    }
  }
  const rest = loaded.filter(({ scenario }) => !left.has(scenario));
  if (rest.length === 0) throwProblems(refused);
  const closing = 'What is named above was left as it was. Fix it, and run the command again.';
  return { loaded: rest, accepted, refused: refused.length > 0 ? [...refused, closing] : [] };
}

function fromReference(loaded: LoadedScenario[]): { recordings: Recording[]; remarks: string[] } {
  const recordings = loaded.map(({ scenario, assignment: { game, settings } }) =>
    recordingOf(scenario, { origin: REFERENCE_ORIGIN, transcript: game.replay(scenario.script, settings) }),
  );
  return { recordings, remarks: [] };
}
