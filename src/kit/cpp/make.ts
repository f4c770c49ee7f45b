// Running a student's Makefile, always in a clean copy.

import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { range, uniq, uniqBy } from 'es-toolkit';
import { SubmissionError } from '../../api/errors.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { excerpt } from '../../api/visible.ts';
import { isElf, isStaticElf } from '../../host/submission/formats.ts';
import { findTool } from '../../host/tools.ts';
import { BuildTrouble } from './build-trouble.ts';
import { runTool, type ToolResult } from './compile.ts';
import { errorsIn } from './diagnostics.ts';
import { GOAL_MARK, type Link, linksIn } from './make-plan.ts';
import { shallowestFirst } from './programs.ts';
import { isMakefile } from './roles.ts';
import { type BuildSite, SOURCES, writeInSite } from './site.ts';
import { sourceText } from './source-text.ts';

export interface Product {
  /** From the Makefile's folder. */
  name: string;
  /** Where it is kept in the site. */
  executable: string;
}

export interface Made {
  /** Those that were asked for first, and then the newest. A Makefile that fails may still leave some. */
  products: Product[];
  /** What the compiler said. */
  messages: string;
  /** The end of a sentence on what went wrong with the Makefile. */
  failure?: string;
}

const MOST_PRODUCTS = 6;
const MOST_GOALS = 40;
/** `$1` is the clean copy. */
const ENTER = `cp -R "$1" work && cd work && cd "./$2" || exit 1
make=$3 makefile=$4 compiler=$5
shift 5
run() { "$make" -f "$makefile" "CXX=$compiler" "$@"; }`;
const PLAN_SCRIPT = `${ENTER}
plan() { printf '\\n${GOAL_MARK}%s\\n' "$1"; run -nk \${1:+"$1"} 2>/dev/null </dev/null; }
plan ''
run -pqrR 2>/dev/null | sed -n '/^# Not a target/{n;d;}; s/^\\([[:alnum:]_][^ :=%]*\\):\\( [^=]*\\)\\{0,1\\}$/\\1/p' |
  grep -vE '\\.(o|obj|d|a|h|hpp|c|cc|cpp)$' | sort -u | head -n ${MOST_GOALS} | while read -r goal; do plan "$goal"; done
exit 0`;
/** Then come the goal, if any, and the names of the programs that are wanted most. It prints the name of each that it keeps. */
const MAKE_SCRIPT = `${ENTER}
run -k \${1:+"$1"} >/dev/null
status=$? kept=0
shift
{ printf '%s\\n' "$@"; ls -td -- * */* 2>/dev/null; ls -td -- */*/* 2>/dev/null; } | while IFS= read -r file; do
  case $file in *.so | *.dylib | *CMakeFiles/*) continue;; esac
  [ $kept -lt ${MOST_PRODUCTS} ] && [ -f "$file" ] && [ -x "$file" ] && cp "./$file" "$HOME/output$kept" || continue
  printf '%s\\n' "$file"
  kept=$((kept + 1))
done
exit $status`;

/** Those in the folders around a file, the outermost first. */
export function makefilesAbove({ path }: SubmittedFile, files: SubmittedFile[]): SubmittedFile[] {
  const above = files.filter((file) => isMakefile(file.path) && path.startsWith(file.path.replace(/[^/]*$/, '')));
  return uniqBy(shallowestFirst(above), (file) => posix.dirname(file.path));
}

/** What each of its goals would link. Nothing is compiled. */
export async function planMake(site: BuildSite, makefile: string, files: SubmittedFile[]): Promise<Link[]> {
  const result = await runScript(site, makefile, PLAN_SCRIPT, []);
  return typeof result === 'string' ? [] : linksIn(textOf(result), posix.dirname(makefile), files);
}

/** The commands that plain `make` would run. */
export async function dryRunOfMake(site: BuildSite, makefile: string, files: SubmittedFile[]): Promise<string> {
  for (const { path, bytes } of files) writeInSite(site, join(SOURCES, path), bytes);
  const result = await runScript(site, makefile, `${ENTER}\nrun -nkB`, []);
  return typeof result === 'string' ? '' : textOf(result);
}

let runs = 0;

/** Makes `goal`, or for `''` what plain `make` does, and goes on past a target that fails. */
export async function runMake(site: BuildSite, makefile: string, goal: string, wanted: string[]): Promise<Made> {
  const prefix = join(site.folder, `made${++runs}-`);
  const places = Object.fromEntries(range(MOST_PRODUCTS).map((index) => [`output${index}`, prefix + index]));
  const result = await runScript(site, makefile, MAKE_SCRIPT, [goal, ...wanted], places);
  if (typeof result === 'string') return { products: [], messages: '', failure: `failed (${result})` };
  const { ok, messages } = result;
  const names = textOf(result).split('\n').filter(Boolean).slice(0, MOST_PRODUCTS);
  const kept = names.map((name, index) => ({ name, executable: prefix + index }));
  const products = uniqBy(kept, ({ name }) => name).filter(({ executable }) => isDrivable(readFileSync(executable)));
  if (ok && products.length > 0) return { products, messages };
  if (ok) return { products, messages, failure: `gave no ${kept.length > 0 ? 'dynamically linked ' : ''}program` };
  const lines = messages.trim().split('\n');
  const cause =
    errorsIn(messages).find(({ line }) => line > 0)?.whole ??
    lines.findLast((line) => line.includes('***')) ??
    lines.at(-1);
  return { products, messages, failure: cause ? `failed (${excerpt(cause)})` : 'failed' };
}

/** Or else why it was not run to its end. */
async function runScript(
  site: BuildSite,
  makefile: string,
  script: string,
  more: string[],
  products: Record<string, string> = {},
): Promise<ToolResult | string> {
  const make = findTool('make');
  if (!make) return 'make is not installed';
  const compiler = site.compiler.command.join(' ');
  const words = [join(site.folder, SOURCES), posix.dirname(makefile), make, posix.basename(makefile), compiler];
  try {
    return await runTool(site, ['sh', '-c', script, 'sh', ...words, ...more], { products, readable: [make] });
  } catch (error) {
    // A Makefile that goes on to run the game meets a limit. Trouble that is real stops the direct build too.
    if (error instanceof SubmissionError || error instanceof BuildTrouble) return error.message.split('\n')[0] ?? '';
    throw error;
  }
}

function textOf({ stdout }: ToolResult): string {
  return Buffer.from(stdout, 'latin1').toString();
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
