// A course's existing tests, read from a folder or a zip.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { sumBy } from 'es-toolkit';
import { unzipSync } from 'fflate';
import { messageOf, UsageError } from '../../api/errors.ts';
import { listed } from '../../api/words.ts';
import { decodeLines } from '../../host/decode.ts';
import { findFiles } from '../../host/files.ts';
import { pairUp, scenarioStems } from './test-names.ts';

export interface TestPair {
  name: string;
  /** Of its scenario's file. */
  stem: string;
  /** Each path is from the tests' folder. Texts have `\n` for a line end, however they were saved. */
  input?: { path: string; text: string };
  output?: { path: string; text: string };
  isHidden: boolean;
}

export interface TestPairs {
  pairs: TestPair[];
  /** Tests that cannot become scenarios. */
  refused: { name: string; reason: string }[];
  /** Files that are part of no test. */
  others: string[];
  /** Where the tests' own files are. */
  places: string[];
}

interface Stored {
  size: number;
  read(): Uint8Array;
}

const MB = 2 ** 20;
/** An input must also fit its scenario's file, which is checked once that is written out. */
const MOST_MB = { input: 2, output: 16, all: 256 };
export const TOO_LARGE = `it is too large: a scenario's file holds at most 1 MB, and an output ${MOST_MB.output} MB`;
const SAYS_HIDDEN = /(?<![a-z])(hidden|secret|private)(tests?|cases?)?(?![a-z])/i;

export function readTestPairs(place: string): TestPairs {
  if (!existsSync(place)) throw new UsageError(`${place}: no such folder`);
  const stored = statSync(place).isDirectory() ? filesInFolder(place) : filesInZip(place);
  const { tests, others } = pairUp([...stored.keys()]);
  if (tests.length === 0) {
    const found = others.length > 0 ? `, only ${listed(others.slice(0, 3))}` : '';
    throw new UsageError(
      `${place} holds no tests${found}. Name them as 1.in and 1.out, or input1.txt and output1.txt.`,
    );
  }
  const sizeOf = (path: string | undefined): number => (path === undefined ? 0 : (stored.get(path)?.size ?? 0));
  const isTooLarge = ({ input, output }: (typeof tests)[number]): boolean =>
    sizeOf(input) > MOST_MB.input * MB || sizeOf(output) > MOST_MB.output * MB;
  const fitting = tests.filter((test) => !isTooLarge(test));
  if (sumBy(fitting, ({ input, output }) => sizeOf(input) + sizeOf(output)) > MOST_MB.all * MB)
    throw new UsageError(`${place}: the tests are over the limit of ${MOST_MB.all} MB together`);
  const opened = (path: string | undefined): TestPair['input'] => {
    const file = path === undefined ? undefined : stored.get(path);
    return path && file ? { path, text: decodeLines(file.read()) } : undefined;
  };
  const stems = scenarioStems(fitting.map(({ name }) => name));
  const pairs = fitting.map(({ name, input, output }, index) => ({
    name,
    stem: stems[index] as string,
    input: opened(input),
    output: opened(output),
    isHidden: SAYS_HIDDEN.test(name),
  }));
  const isBinary = ({ input, output }: TestPair): boolean => [input, output].some((file) => file?.text.includes('\0'));
  return {
    pairs: pairs.filter((pair) => !isBinary(pair)),
    refused: [
      ...tests.filter(isTooLarge).map(({ name }) => ({ name, reason: TOO_LARGE })),
      ...pairs.filter(isBinary).map(({ name }) => ({ name, reason: 'it is not text' })),
    ],
    others,
    places: tests.flatMap(({ input, output }) => [input, output].flatMap((path) => (path ? join(place, path) : []))),
  };
}

function filesInFolder(folder: string): Map<string, Stored> {
  const paths = findFiles(folder, () => true).filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  return new Map(
    paths.map((path) => [relative(folder, path), { size: statSync(path).size, read: () => readFileSync(path) }]),
  );
}

function filesInZip(path: string): Map<string, Stored> {
  const unzip = (wanted: (entry: { name: string; originalSize: number }) => boolean): Uint8Array[] => {
    try {
      return Object.values(unzipSync(zip, { filter: wanted }));
    } catch (error) {
      throw new UsageError(`${path} is neither a folder nor a zip that can be read (${messageOf(error)})`);
    }
  };
  const zip = readFileSync(path);
  const entries: { name: string; parts: string[]; size: number }[] = [];
  unzip(({ name, originalSize }) => {
    const parts = name.split(/[\\/]/).filter((part) => part !== '.');
    if (!parts.some((part) => /^(\.|__MACOSX$|$)/.test(part))) entries.push({ name, parts, size: originalSize });
    return false;
  });
  const hasOuterFolder = entries.every(({ parts }) => parts.length > 1 && parts[0] === entries[0]?.parts[0]);
  return new Map(
    entries.map(({ name, parts, size }) => [
      parts.slice(hasOuterFolder ? 1 : 0).join('/'),
      { size, read: () => unzip((entry) => entry.name === name)[0] ?? new Uint8Array() },
    ]),
  );
}
