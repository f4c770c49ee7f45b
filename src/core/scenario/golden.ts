import { existsSync, readFileSync, statSync } from 'node:fs';
import { UsageError } from '../../api/errors.ts';
import type { Golden, Scenario } from '../../api/scenario.ts';
import { factValue, frameLines, type Transcript, turnHeading } from '../../api/transcript.ts';
import { visibleLine } from '../../api/visible.ts';
import { shellWord } from '../../api/words.ts';
import { decodeLines } from '../../host/decode.ts';
import { type Assignment, hasOwnGame } from '../assignment.ts';

export const REFERENCE_ORIGIN = 'reference';
const FORMAT_VERSION = 1;
const MOST_BYTES = 128 * 2 ** 20;

type Heading = Omit<Golden, 'transcript'>;

/** A golden whose heading has been read. */
export interface GoldenFile extends Heading {
  /** All after the heading. */
  lines: string[];
  /** Complains of one of those lines. */
  fail(index: number, message: string): never;
}

export function goldenPathOf(scenarioPath: string): string {
  return scenarioPath.replace(/(\.ya?ml)?$/i, '.golden');
}

/** No line ends in a blank, so an editor that strips them changes nothing. */
export function formatGolden(golden: Golden): string {
  const { transcript } = golden;
  const blocks = [
    headingLines(golden),
    transcript.setup.map(({ call, result }) => (result === undefined ? call : `${call} -> ${result}`)),
    ...transcript.turns.map(({ input, frame }, turn) => [turnHeading(turn, input), ...frameLines(frame)]),
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n')}\n`;
}

export function headingLines({ origin, scenarioHash }: Heading): string[] {
  return [`grade golden ${FORMAT_VERSION}`, `origin: ${origin}`, `scenario: ${scenarioHash}`];
}

/** A file that can be read, but not as a golden. */
export class MalformedGolden extends UsageError {}

export function readGolden(path: string): Golden | undefined {
  const file = openGolden(path);
  return file && { origin: file.origin, scenarioHash: file.scenarioHash, transcript: transcriptIn(file) };
}

export function openGolden(path: string): GoldenFile | undefined {
  if (!existsSync(path)) return undefined;
  const facts = statSync(path);
  if (!facts.isFile() || facts.size > MOST_BYTES) throw new UsageError(`${path}:1: not a file of at most 128 MB`);
  return withHeadingRead(decodeLines(readFileSync(path)), path);
}

/**
 * The scenario's golden, if it has one that is not simply what the reference gives. One that does not fit is the
 * staff's error and must never fail a student.
 */
export function departingGolden(scenario: Scenario, assignment: Assignment): Golden | undefined {
  const path = goldenPathOf(scenario.path);
  const flag = hasOwnGame(assignment) ? ` --assignment ${shellWord(assignment.folder)}` : '';
  const advice = `Run: grade record --update ${shellWord(scenario.path)}${flag}`;
  let golden: Golden | undefined;
  try {
    golden = readGolden(path);
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${error.message}. ${advice}`) : error;
  }
  if (!golden) return undefined;
  if (golden.scenarioHash !== scenario.hash) {
    throw new UsageError(`${path}:3: stale golden: its scenario or the constants have changed. ${advice}`);
  }
  const transcript = assignment.game.replay(scenario.script, assignment.settings);
  if (formatGolden(golden) === formatGolden({ ...golden, transcript })) return undefined;
  // A course's own rules change with its code, and a golden of the earlier rules would fail a correct program.
  if (hasOwnGame(assignment) && golden.origin === REFERENCE_ORIGIN) {
    throw new UsageError(`${path}:5: stale golden: the game's code no longer gives it. ${advice}`);
  }
  if (!hasShapeOf(golden, transcript)) {
    throw new UsageError(`${path}:5: stale golden: its calls, turns or board size are not the scenario's. ${advice}`);
  }
  return golden;
}

function hasShapeOf({ origin, transcript }: Golden, reference: Transcript): boolean {
  const shapes = ({ setup, turns }: Transcript): string[] => [
    ...setup.map(({ call, result }) => `${call} ${result === undefined}`),
    ...turns.map(({ input, frame }) =>
      [input, ...frame.rows.map((row) => row.length), ...Object.keys(frame.facts)].join(),
    ),
  ];
  const [own, wanted] = [shapes(transcript), shapes(reference)];
  // Another program's game may end sooner than the reference's.
  const isLongEnough = origin === REFERENCE_ORIGIN ? own.length === wanted.length : transcript.turns.length > 0;
  return isLongEnough && own.every((shape, index) => shape === wanted[index]);
}

function withHeadingRead(text: string, path: string): GoldenFile {
  const lines = text.split('\n').map((line) => line.trimEnd());
  const fail = (index: number, message: string): never => {
    throw new MalformedGolden(visibleLine(`${path}:${index + 1}: ${message}`));
  };
  const header = (index: number, pattern: RegExp, example: string): string =>
    pattern.exec(lines[index] ?? '')?.[1] ?? fail(index, `not a golden: expected "${example}"`);
  const version = Number(header(0, /^grade golden (\d+)$/, `grade golden ${FORMAT_VERSION}`));
  if (version !== FORMAT_VERSION) fail(0, `golden format ${version} is not one that this version of grade reads`);
  const origin = header(1, /^origin: (reference|program .+)$/, 'origin: reference');
  const scenarioHash = header(2, /^scenario: (\w+)$/, 'scenario: <hash>');
  return { origin, scenarioHash, lines: lines.slice(3), fail: (index, message) => fail(index + 3, message) };
}

function transcriptIn({ lines, fail }: GoldenFile): Transcript {
  const transcript: Transcript = { setup: [], turns: [] };
  for (const [index, line] of lines.entries()) {
    if (line === '') continue;
    const frame = transcript.turns.at(-1)?.frame;
    const heading = /^(?:start|turn (\d+): (.+))$/.exec(line);
    if (heading) {
      if (Number(heading[1] ?? 0) !== transcript.turns.length) fail(index, `expected turn ${transcript.turns.length}`);
      const input = heading[2]?.startsWith('"')
        ? (unquote(heading[2]) ?? fail(index, 'badly quoted input'))
        : heading[2];
      transcript.turns.push({ ...(input === undefined ? {} : { input }), frame: { rows: [], facts: {} } });
    } else if (!frame) {
      const [call = '', result] = line.split(' -> ');
      transcript.setup.push(result === undefined ? { call } : { call, result });
    } else if (Object.keys(frame.facts).length > 0) fail(index, 'expected the next "turn"');
    else if (/^\|.*\|$/.test(line)) frame.rows.push(line.slice(1, -1));
    else if (/^\w+ +\S+( +\w+ +\S+)*$/.test(line)) {
      for (const [, name = '', value = ''] of line.matchAll(/(\w+) +(\S+)/g)) {
        frame.facts[name] = factValue(value);
      }
    } else fail(index, 'expected a row between | and |, or the line with the score');
  }
  return transcript;
}

function unquote(text: string): string | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
