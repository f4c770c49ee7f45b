import * as z from 'zod';
import type { ScenarioFile } from '../../api/scenario.ts';

/** One run of a program. */
export interface Script {
  args: string[];
  /** All of standard input. */
  input: string;
  /** In the folder in which it runs, by name. */
  files: Record<string, string>;
}

const text = z.union([z.string(), z.number(), z.boolean(), z.null()], 'expected text; put it in quotes');
const lines = z.union(
  [text, z.array(text)],
  'expected a block of text or a list of lines; put a line that holds ": " in quotes',
);

export const SCENARIO_FIELDS = z.object({
  args: z.array(text, 'expected a list, such as [--verbose, 3]').optional().describe('The arguments, one an item'),
  input: lines.optional().describe('Standard input: a list of lines, or a block of text'),
  finalNewline: z.boolean().optional().describe("With false, the input's last line has no line end"),
  files: z.record(z.string(), lines).optional().describe('Files that the program finds in its folder, by name'),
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
    input: finalNewline ? input : input.replace(/\n$/, ''),
    files: Object.fromEntries(files.map(([name, content]) => [name, textOf(content)])),
  };
  return { script, scored: true, warnings: [] };
}

export function writeScript({ args, input, files }: Script): Record<string, unknown> {
  return {
    ...(args.length > 0 && { args }),
    ...(Object.keys(files).length > 0 && { files }),
    input,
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
