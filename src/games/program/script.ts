import { mapValues } from 'es-toolkit';
import * as z from 'zod';
import type { ScenarioFile } from '../../api/scenario.ts';
import { trapsIn } from './yaml-traps.ts';

/** One run of a program. */
export interface Script {
  args: string[];
  /** All of standard input. */
  input: string;
  /** In the folder in which it runs, by name. */
  files: Record<string, string>;
}

const IN_QUOTES = 'put a line in quotes if it holds ": " or begins with "- ", "? ", "[" or "{"';
/** Linux refuses a longer argument. */
const LONGEST_ARGUMENT = 128 * 1024 - 1;
const LONGEST_NAME = 255;
const LONGEST_PATH = 1000;
/** What an editor would strip or change in a block, or a reader would not see there. */
const UNFIT_FOR_BLOCK = /[^\P{C}\n]|[\p{Zl}\p{Zp}]|[^\S\n]$/mu;

// `.inf` and `1e999` are no numbers to the schema, but they are text that a program may be given.
const text = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z.union([z.string(), z.number(), z.boolean(), z.null()], `expected text; ${IN_QUOTES}`),
);
const lines = z.union([text, z.array(text)], `expected a block of text or a list of lines; ${IN_QUOTES}`);

export const SCENARIO_FIELDS = z.object({
  args: z.array(text, 'expected a list, such as [--verbose, 3]').optional().describe('The arguments, one an item'),
  input: lines.optional().describe('Standard input: a list of lines, or a block of text'),
  finalNewline: z
    .boolean('expected true or false')
    .optional()
    .describe("With false, the input's last line has no line end"),
  files: z
    .record(z.string(), lines, 'expected a name and its text, as in "data.txt: [1, 2]"')
    .optional()
    .describe('Files that the program finds in its folder, by name'),
});

type Typed = string | string[] | null | undefined;

export function readScript(
  { finalNewline = true }: z.infer<typeof SCENARIO_FIELDS>,
  file: ScenarioFile,
): { script: Script; scored: boolean; warnings: string[] } | undefined {
  if (file.problems.length > 0) return undefined;
  const input = textOf(file.peekText('input') as Typed);
  const files = Object.entries((file.peekText('files') || {}) as Record<string, Typed>);
  const script = {
    args: (file.peekText('args') || []) as string[],
    input: finalNewline ? input : withoutLineEnd(input),
    files: Object.fromEntries(files.map(([name, content]) => [name, textOf(content)])),
  };
  const traps = 'text' in file ? trapsIn(String(file.text), ['args', 'input', 'files']) : [];
  for (const { path, message } of traps) file.complain(path, message);
  for (const [index, argument] of script.args.entries()) {
    if (argument.includes('\0')) file.complain(['args', index], 'an argument cannot hold a NUL');
    if (Buffer.byteLength(argument) > LONGEST_ARGUMENT)
      file.complain(['args', index], 'an argument must be under 128 KB');
  }
  for (const [name, problem] of problemsWithNames(Object.keys(script.files)))
    file.complain(['files', name], `the file "${name.slice(0, 60)}" ${problem}`);
  return file.problems.length > 0 ? undefined : { script, scored: true, warnings: [] };
}

function problemsWithNames(names: string[]): [name: string, problem: string][] {
  // Some disks tell neither letter case nor the forms of an accent apart.
  const folded = (name: string): string => name.normalize().toLowerCase();
  const firstNamed = new Map(names.toReversed().map((name) => [folded(name), name]));
  return names.flatMap((name): [string, string][] => {
    const parts = name.split('/');
    if (name.startsWith('/') || parts.includes('..')) return [[name, "would lie outside the program's folder"]];
    const isBad = (part: string): boolean => /^\.?$|[\\\p{Cc}]/u.test(part) || Buffer.byteLength(part) > LONGEST_NAME;
    if (name.length > LONGEST_PATH || parts.some(isBad))
      return [[name, 'needs a plain name, such as data.txt or maps/small.txt']];
    const places = parts.map((_, index) => firstNamed.get(folded(parts.slice(0, index + 1).join('/'))));
    const other = places.find((place) => place !== undefined && place !== name);
    return other ? [[name, `clashes with the file "${other}"`]] : [];
  });
}

export function writeScript({ args, input, files }: Script): Record<string, unknown> {
  return {
    ...(args.length > 0 && { args }),
    ...(Object.keys(files).length > 0 && { files: mapValues(files, typedOf) }),
    input: typedOf(input),
    ...(input !== '' && !input.endsWith('\n') && { finalNewline: false }),
  };
}

/** Each with its line end, if it has one. */
export function linesOf(input: string): string[] {
  return input.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function textOf(typed: Typed): string {
  if (Array.isArray(typed)) return typed.map((line) => `${line ?? ''}\n`).join('');
  return !typed || typed.endsWith('\n') ? (typed ?? '') : `${typed}\n`;
}

/** A list puts each line that needs it in quotes, where blanks and escapes are safe. */
function typedOf(content: string): Typed {
  const isFit = /^\S/.test(content) && !content.endsWith('\n\n') && !UNFIT_FOR_BLOCK.test(content);
  return isFit ? content : linesOf(content).map(withoutLineEnd);
}

export function withoutLineEnd(line: string): string {
  return line.replace(/\n$/, '');
}
