// Which of a folder's files are a test's input and which its expected output, from their names alone.
import { groupBy } from 'es-toolkit';

export interface TestFiles {
  /** What its files' paths have in common. */
  name: string;
  input?: string;
  output?: string;
}

interface Marked {
  path: string;
  role: 'input' | 'output';
  /** Beside a file that is marked as the answer, an `.out` is most likely what some program printed. */
  isAnswer: boolean;
  name: string;
  /** The name without a second mark, as `input/input7.txt` has. */
  bareName: string;
}

const INPUT = 'stdin|inputs?|inp|in';
const ANSWER = 'expected(?:[-_. ]?(?:outputs?|out))?|answers?|ans|exp|ok';
const MARK = `(${INPUT}|${ANSWER}|stdout|outputs?|out)`;
const PLAIN_EXTENSION = /\.(txt|text|dat)$/i;
const AS_FOLDER = new RegExp(`^${MARK}$`, 'i');
const AS_EXTENSION = new RegExp(`\\.${MARK}$`, 'i');
/** At the start of a name, at its end, or anywhere: the first that fits decides. */
const AS_WORD = [`^${MARK}(?![a-z])[-_. ]*`, `[-_. ]*(?<![a-z])${MARK}$`, `(?<![a-z])${MARK}(?![a-z])[-_. ]?`].map(
  (pattern) => new RegExp(pattern, 'i'),
);

/** The tests in natural order, and the paths that belong to none. */
export function pairUp(paths: string[]): { tests: TestFiles[]; others: string[] } {
  const marked = paths.flatMap((path) => markedAs(path) ?? []);
  const known = new Set(marked.map(({ role, name }) => `${role} ${name}`));
  const named = marked.map((file) => {
    const hasPartner = known.has(`${file.role === 'input' ? 'output' : 'input'} ${file.name}`);
    return hasPartner ? file : { ...file, name: file.bareName };
  });
  const namesakes = Object.values(groupBy(named, ({ name }) => `/${name.toLowerCase()}`));
  const tests = namesakes.flatMap((files) => {
    const isCaseSignificant = files.filter(({ role }) => role === 'input').length > 1;
    return (isCaseSignificant ? Object.values(groupBy(files, ({ name }) => `/${name}`)) : [files]).map(testOf);
  });
  // As in `6.txt` beside `6.ans`.
  const unmarked = new Map(
    paths.flatMap((path) => (markedAs(path) ? [] : [[path.replace(PLAIN_EXTENSION, ''), path]])),
  );
  for (const test of tests) test.input ??= unmarked.get(test.name);
  const used = new Set(tests.flatMap(({ input, output }) => [input, output]));
  const { compare } = new Intl.Collator('en', { numeric: true });
  return { tests: tests.sort((a, b) => compare(a.name, b.name)), others: paths.filter((path) => !used.has(path)) };
}

function testOf(files: Marked[]): TestFiles {
  const input = files.find(({ role }) => role === 'input');
  const output = files.find(({ isAnswer }) => isAnswer) ?? files.find(({ role }) => role === 'output');
  return { name: (input ?? output)?.name || 'test', input: input?.path, output: output?.path };
}

function markedAs(path: string): Marked | undefined {
  const folders = path.split('/');
  const stem = (folders.pop() ?? '').replace(PLAIN_EXTENSION, '');
  const nameWith = (file: string): string =>
    [...folders.filter((folder) => !AS_FOLDER.test(folder)), file].filter(Boolean).join('/');
  const byExtension = AS_EXTENSION.exec(stem);
  const byFolder = folders.findLast((folder) => AS_FOLDER.test(folder));
  // `input.c` is no input.
  const mayHoldWord = PLAIN_EXTENSION.test(path) || !/\.[a-z][a-z\d+]*$/i.test(stem);
  const word = mayHoldWord ? AS_WORD.find((pattern) => pattern.test(stem)) : undefined;
  const mark = byExtension?.[1] ?? byFolder ?? word?.exec(stem)?.[1];
  if (mark === undefined) return undefined;
  const own = byExtension ? stem.slice(0, byExtension.index) : stem;
  const bare = !byExtension && word ? stem.replace(word, '') : own;
  return {
    path,
    role: new RegExp(`^(${INPUT})$`, 'i').test(mark) ? 'input' : 'output',
    isAnswer: new RegExp(`^(${ANSWER})$`, 'i').test(mark),
    name: nameWith(byFolder ? own : bare),
    bareName: nameWith(bare),
  };
}

/** A distinct, safe path for each name. Numbers are padded, since a suite runs in the order of its files' names. */
export function scenarioStems(names: string[]): string[] {
  const safe = names.map((name) =>
    name
      .replace(/[\p{C}\\:*?"<>|#]/gu, '_')
      .replace(/(^|\/)\./g, '$1_')
      .replace(/(^|\/)(assignment|node_modules)(?=$|\/)/gi, '$1$2_'),
  );
  const placeOf = (name: string, at: number): string => name.slice(0, at).replace(/\d+/g, '0');
  const widest = new Map<string, number>();
  for (const name of safe) {
    for (const { 0: digits, index } of name.matchAll(/\d+/g))
      widest.set(placeOf(name, index), Math.max(digits.length, widest.get(placeOf(name, index)) ?? 0));
  }
  const taken = new Set<string>();
  return safe.map((name) => {
    const padded = name.replace(/\d+/g, (digits, at) => digits.padStart(widest.get(placeOf(name, at)) ?? 0, '0'));
    let stem = padded;
    for (let copy = 2; taken.has(stem.toLowerCase()); copy++) stem = `${padded}-${copy}`;
    taken.add(stem.toLowerCase());
    return stem;
  });
}
