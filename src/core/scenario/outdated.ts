import { isEqual, once } from 'es-toolkit';
import type { Actual, Path, Scenario } from '../../api/scenario.ts';
import type { Transcript } from '../../api/transcript.ts';
import { type Assignment, hasOwnGame } from '../assignment.ts';
import { type Unmet, YamlFile } from '../yaml-file.ts';
import { goldenPathOf, REFERENCE_ORIGIN } from './golden.ts';
import { readableGolden } from './record.ts';
import { departuresOf, readScenario } from './scenario.ts';

/**
 * Why the reference does not do what an author expected.
 * - `outdated`: it did so under other rules, as can be told at any time. This does not stop grading.
 * - `outdated-by-golden`: only the stale golden shows that, so the two must be changed together.
 * - `mistaken`: nothing shows that it ever did.
 */
export type Standing = 'outdated' | 'outdated-by-golden' | 'mistaken';

export interface Judged extends Unmet {
  standing: Standing;
}

export function judgeUnmet(file: YamlFile, scenario: Scenario | undefined, assignment: Assignment): Judged[] {
  const usual = once(() => underDefaults(file.path, assignment));
  const now = once(() => scenario && assignment.game.replay(scenario.script, assignment.settings));
  const earlier = once(() => scenario && earlierPlayOf(scenario, now() as Transcript, assignment));
  const standingOf = ({ path, actual }: Unmet): Standing => {
    if (usual()?.unmet.every((other) => !isEqual(other.path, path))) return 'outdated';
    const golden = earlier();
    if (!golden) return 'mistaken';
    // Input after the end is kept for a person to see to, and so outlives the golden that it was written for.
    if (path[0] !== 'expect')
      return golden.differs || golden.isFresh || isChanged(assignment) ? 'outdated' : 'mistaken';
    const held = golden.differs && (!golden.isReference || heldIn(golden.transcript, file.valueAt(path), actual));
    return held ? 'outdated-by-golden' : 'mistaken';
  };
  return file.unmetExpectations
    .map((unmet) => ({ ...unmet, actual: unmet.actual ?? namedIn(now(), unmet.path, file.valueAt(unmet.path)) }))
    .map((unmet) => ({ ...unmet, standing: standingOf(unmet) }));
}

/** For a game that does not say what the reference gives: what the key would mean in a golden. */
function namedIn(transcript: Transcript | undefined, [heading, key]: Path, written: unknown): Actual | undefined {
  const frame = transcript?.turns.at(-1)?.frame;
  if (heading !== 'expect' || !transcript || !frame) return undefined;
  const value = frame.facts[String(key)];
  if (value !== undefined) return { fact: String(key), value };
  if (key === 'board') return { rows: frame.rows };
  if (key !== 'results') return undefined;
  return { results: lastResults(transcript, wordsIn(written).length).map((result) => result === 'true') };
}

/** The scenario as it reads with none of the course's settings. */
export function underDefaults(
  path: string,
  { game }: Assignment,
): (Pick<Assignment, 'settings'> & { scenario: Scenario; unmet: Unmet[] }) | undefined {
  const file = new YamlFile(path);
  const { data: settings } = game.settings.safeParse({});
  const scenario = settings && readScenario(file, '', { game, settings }, true);
  return scenario && { scenario, settings, unmet: file.unmetExpectations };
}

/** Whether the course plays by any rule or number of its own. */
export function isChanged(assignment: Assignment): boolean {
  const usual = assignment.game.settings.safeParse({}).data;
  return (
    hasOwnGame(assignment) ||
    departuresOf(assignment).length > 0 ||
    !isEqual(assignment.settings.constants, usual?.constants)
  );
}

/** The stored golden, if it is of the same calls and inputs. It `differs` if other rules must have made it. */
function earlierPlayOf(
  scenario: Scenario,
  now: Transcript,
  assignment: Assignment,
): { transcript: Transcript; differs: boolean; isFresh: boolean; isReference: boolean } | undefined {
  const golden = readableGolden(goldenPathOf(scenario.path));
  if (!golden) return undefined;
  const before = golden.transcript;
  const shared = Math.min(before.turns.length, now.turns.length);
  // A course may have renamed a call.
  const asked = ({ setup, turns }: Transcript): unknown => [
    setup.map(({ call }) => call.split(' ').slice(1)),
    turns.slice(0, shared).map(({ input }) => input),
  ];
  const answered = ({ setup, turns }: Transcript): string =>
    JSON.stringify([
      setup.map(({ result }) => result),
      turns.slice(0, shared).map(({ frame }) => [frame.rows, Object.entries(frame.facts).join()]),
    ]);
  if (!isEqual(asked(before), asked(now))) return undefined;
  const isReference = golden.origin === REFERENCE_ORIGIN;
  const isFresh = golden.scenarioHash === scenario.hash;
  const mayBeStale = !isFresh || hasOwnGame(assignment);
  const differs = mayBeStale && (answered(before) !== answered(now) || before.turns.length > shared);
  return { transcript: before, differs, isFresh, isReference };
}

function heldIn(golden: Transcript, written: unknown, actual: Actual | undefined): boolean {
  const { rows = [], facts = {} } = golden.turns.at(-1)?.frame ?? {};
  if (!actual) return false;
  if ('rows' in actual) return isEqual(cellsOf(rowsIn(written)), cellsOf(rows));
  const words = wordsIn(written);
  if ('results' in actual) return isEqual(words, lastResults(golden, words.length));
  // A golden leaves out some facts, such as whose turn it is in a game that is over.
  return !(actual.fact in facts) || isEqual(words.toSorted(), wordsIn(facts[actual.fact]).toSorted());
}

/** The rows of a board as its author drew them. */
export function rowsIn(written: unknown): string[] {
  return Array.isArray(written)
    ? written.map(String)
    : String(written)
        .trimEnd()
        .split('\n')
        .map((row) => row.trimEnd());
}

function cellsOf(rows: string[]): string[] {
  return rows.map((row) => row.replace(/^\|(.*)\|$/, '$1').replaceAll(' ', '_'));
}

function wordsIn(value: unknown): string[] {
  return String(value).toLowerCase().split(/, ?/).filter(Boolean);
}

function lastResults({ setup }: Transcript, count: number): (string | undefined)[] {
  return setup.slice(setup.length - count).map(({ result }) => result);
}
