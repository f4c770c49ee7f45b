import { existsSync, readFileSync } from 'node:fs';
import { createTwoFilesPatch } from 'diff';
import type { Golden, Scenario } from '../../api/scenario.ts';
import { frameLines, type Transcript, turnHeading } from '../../api/transcript.ts';
import { decodeLines } from '../../host/decode.ts';
import { findFiles } from '../../host/files.ts';
import { formatGolden, goldenPathOf, MalformedGolden, REFERENCE_ORIGIN, readGolden } from './golden.ts';

export interface Recording {
  path: string;
  text: string;
  /** `kept`: a golden from a course's own program, which the reference must not replace while it still fits. */
  state: 'missing' | 'current' | 'kept' | 'other-origin' | 'different';
  /** Worked out only when it is shown. */
  diff?(): string;
  /** The golden that it would replace came from a program. */
  replacesProgram?: boolean;
}

const MOST_EDITS_DIFFED = 2000;

/** How a scenario's golden stands against the one that would be recorded now. */
export function recordingOf(scenario: Scenario, wanted: Omit<Golden, 'scenarioHash'>): Recording {
  const path = goldenPathOf(scenario.path);
  const text = formatGolden({ ...wanted, scenarioHash: scenario.hash });
  if (!existsSync(path)) return { path, text, state: 'missing' };
  const stored = readableGolden(path);
  const storedText = stored ? formatGolden(stored) : decodeLines(readFileSync(path));
  if (storedText === text) return { path, text, state: 'current' };
  const isCourses = stored?.scenarioHash === scenario.hash && stored.origin !== REFERENCE_ORIGIN;
  if (isCourses && wanted.origin === REFERENCE_ORIGIN) return { path, text, state: 'kept' };
  if (stored && formatGolden({ ...stored, origin: wanted.origin }) === text)
    return { path, text, state: 'other-origin' };
  const diff = (): string => {
    const options = { context: 2, maxEditLength: MOST_EDITS_DIFFED };
    const patch = createTwoFilesPatch(path, path, storedText, text, 'stored', 'now', options);
    return patch?.replace(/^(Index: .*\n)?=+\n/, '') ?? `${path}: nearly every line differs\n`;
  };
  return { path, text, state: 'different', diff, replacesProgram: stored && stored.origin !== REFERENCE_ORIGIN };
}

/** Where a program's transcript first departs from the reference's, in a line; nothing if they agree. */
export function disagreementOf(program: Transcript, reference: Transcript): string | undefined {
  const steps = ({ setup, turns }: Transcript): [string, string][] => [
    ...setup.map(({ call, result = '' }): [string, string] => [call, result]),
    ...turns.map(({ input, frame }, turn): [string, string] => [turnHeading(turn, input), frameLines(frame).join(' ')]),
  ];
  const theirs = steps(program);
  const index = steps(reference).findIndex(([, text], at) => theirs[at]?.[1] !== text);
  const [place, wanted] = steps(reference)[index] ?? [];
  return place && `${place}\n    program    ${theirs[index]?.[1] ?? 'has ended'}\n    reference  ${wanted}`;
}

/** Goldens whose scenario is gone. */
export function orphansUnder(paths: string[]): string[] {
  const goldens = paths
    .flatMap((path) => findFiles(path, (name) => name.endsWith('.golden')))
    .filter((path) => path.endsWith('.golden'));
  return goldens.filter(
    (path) => !['.yaml', '.yml', '.YAML', '.YML'].some((extension) => existsSync(path.replace(/\.golden$/, extension))),
  );
}

export function readableGolden(path: string): Golden | undefined {
  try {
    return readGolden(path);
  } catch (error) {
    if (error instanceof MalformedGolden) return undefined;
    throw error;
  }
}
