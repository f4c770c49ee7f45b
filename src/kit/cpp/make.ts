import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { uniq } from 'es-toolkit';
import { SubmissionError } from '../../api/errors.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { excerpt } from '../../api/visible.ts';
import { isElf, isStaticElf } from '../../host/submission/formats.ts';
import { findTool } from '../../host/tools.ts';
import { BuildTrouble } from './build-trouble.ts';
import { runTool, type ToolResult } from './compile.ts';
import { errorsIn } from './diagnostics.ts';
import { isMakefile } from './roles.ts';
import { type BuildSite, SOURCES } from './site.ts';
import { sourceText } from './source-text.ts';
import { shallowestFirst, type Units } from './units.ts';

/** The compiler's messages, or else the end of a sentence on why the Makefile gave no game. */
export type Made = { messages: string } | { failure: string };

/** `$1` is the clean copy. */
const ENTER = 'cp -R "$1" work && cd work && cd "./$2" || exit 1';
const RULES_SCRIPT = `${ENTER}\n"$3" -f "$4" -pqrR 2>/dev/null; exit 0`;
/** `$7` is the target, if any. Failing that, the game is the program called `$6`, or the newest that make leaves. */
const MAKE_SCRIPT = `${ENTER}
"$3" -f "$4" "CXX=$5" \${7:+"$7"} >/dev/null || exit 1
for file in "$7" "$6" $(ls -td * */* 2>/dev/null); do
  [ -f "$file" ] && [ -x "$file" ] && exec cp "$file" "$HOME/output"
done
exit 1`;

/** At the top of the hand-in, or beside the file with `main`. */
export function findMakefile(files: SubmittedFile[], home: string): SubmittedFile | undefined {
  return shallowestFirst(files.filter(({ path }) => isMakefile(path) && ['.', home].includes(posix.dirname(path))))[0];
}

/** Leaves the game at `program`. Where there are other programs too, only the game's target is made. */
export async function runMake(site: BuildSite, makefile: string, units: Units, program: string): Promise<Made> {
  const make = findTool('make');
  if (!make) return { failure: 'failed (make is not installed)' };
  const words = [join(site.folder, SOURCES), posix.dirname(makefile), make, posix.basename(makefile)];
  const run = (script: string, more: string[], products = {}): Promise<ToolResult> =>
    runTool(site, ['sh', '-c', script, 'sh', ...words, ...more], { products, readable: [make] });
  try {
    const target = units.otherPrograms.length === 0 ? '' : gameTarget((await run(RULES_SCRIPT, [])).stdout, units);
    if (target === undefined) return { failure: `has no rule that makes a program of ${units.main?.path}` };
    const more = [site.compiler.command.join(' '), posix.basename(program), target];
    const { ok, messages } = await run(MAKE_SCRIPT, more, { output: program });
    if (ok) return isDrivable(readFileSync(program)) ? { messages } : { failure: 'gave no dynamically linked program' };
    const cause = errorsIn(messages).find(({ line }) => line > 0)?.whole ?? messages.trim().split('\n').at(-1);
    return { failure: cause ? `failed (${excerpt(cause)})` : 'gave no program' };
  } catch (error) {
    // A Makefile that goes on to run the game meets a limit. Trouble that is real stops the direct build too.
    if (error instanceof SubmissionError || error instanceof BuildTrouble)
      return { failure: `failed (${error.message.split('\n')[0]})` };
    throw error;
  }
}

/** In make's own list of its rules, the first that needs the game's `main` and no other. `''` is the default. */
function gameTarget(database: string, { main, otherPrograms }: Units): string | undefined {
  const stem = (path: string): string => posix.parse(path).name.toLowerCase();
  const others = otherPrograms.map(({ path }) => stem(path));
  const own = stem(main?.path ?? '');
  const rules = [...database.matchAll(/^([^\s#.%:=-][^\s:=%]*|\.\/[^\s:=%]+):(?!=)(.*)((?:\n[#\t].*)*)/gm)].map(
    ([, target = '', needs = '', recipe = '']) => ({
      target,
      stems: (`${needs} ${recipe.replace(/^#.*/gm, '')}`.match(/[^\s"'=]+\.(o|obj|c|cc|cpp|cxx)\b/gi) ?? []).map(stem),
      removes: /^\t[@-]*(rm|del|\$[({]RM|zip|tar)\b/m.test(recipe),
    }),
  );
  const programs = rules.filter(
    ({ target, stems, removes }) =>
      !removes && !/\.(o|obj|d|a)$/.test(target) && stems.includes(own) && !stems.some((one) => others.includes(one)),
  );
  // A debug build and a release build may both be there, and the student's own choice is the default one.
  const goal = /^\.DEFAULT_GOAL :?= (.*)/m.exec(database)?.[1];
  const wanted = [goal, ...(database.split('\n').find((line) => line.startsWith(`${goal}:`)) ?? '').split(/\s+/)];
  const [only, ...more] = programs;
  return (programs.find(({ target }) => wanted.includes(target)) ?? (more.length === 0 ? only : undefined))?.target;
}

/** Copies of the files that the Makefile names in another letter case, which a Mac forgives. */
export function inMakefilesCase(
  makefile: SubmittedFile,
  files: SubmittedFile[],
): { files: SubmittedFile[]; notes: string[] } {
  const words = sourceText(makefile.bytes).match(/[\w/.-]+\.(cpp|cc|h|hpp)\b/g) ?? [];
  const found = uniq(words).flatMap((word) => {
    const path = posix.join(posix.dirname(makefile.path), word);
    const file = files.find((other) => other.path.toLowerCase() === path.toLowerCase());
    return file && !files.some((other) => other.path === path) ? [{ path, file }] : [];
  });
  return {
    files: found.map(({ path, file }) => ({ path, bytes: file.bytes })),
    notes: found.map(({ path, file }) => `${makefile.path} names ${path}; used ${file.path}.`),
  };
}

function isDrivable(bytes: Buffer): boolean {
  return process.platform === 'linux' ? isElf(bytes) && !isStaticElf(bytes) : bytes.length > 0;
}
