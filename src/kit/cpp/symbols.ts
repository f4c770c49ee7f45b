import { GraderError, SubmissionError } from '../../api/errors.ts';
import { excerpt } from '../../api/visible.ts';
import { runTool, type ToolResult } from './compile.ts';
import { buildKnownGood } from './known-good.ts';
import type { BuildSite } from './site.ts';

export interface ProgramSymbol {
  /** As `dlsym` takes it. */
  symbol: string;
  /** As the assembler writes it: on macOS with one more underscore. */
  label: string;
  /** Demangled, without the parameters. */
  name: string;
  /** Unknown for a C symbol. */
  parameters: string[] | undefined;
  kind: 'function' | 'private-function' | 'undefined' | 'other';
  /** Hexadecimal. */
  address: string;
}

const KINDS: Record<string, ProgramSymbol['kind']> = {
  T: 'function',
  W: 'function',
  t: 'private-function',
  U: 'undefined',
};
const LINE = /^([0-9a-f]*) +(\S) (.+)$/gm;

export async function readSymbols(
  site: BuildSite,
  file: string,
  maker: 'student' | 'grader' = 'student',
): Promise<ProgramSymbol[]> {
  const first = await runNm(site, file);
  const known = symbolsIn(first);
  if (known) return known;
  const trial = await runNm(site, await buildKnownGood(site));
  if (!symbolsIn(trial)?.length)
    throw new GraderError(`nm does not work; install binutils.\n${excerpt(trial.messages, 3)}`.trim());
  const second = await runNm(site, file);
  const symbols = symbolsIn(second);
  if (symbols) return symbols;
  const said = excerpt(second.messages, 3);
  if (second.ok || maker === 'grader') throw new GraderError(`nm did not list the program's symbols.\n${said}`.trim());
  throw new SubmissionError(`Its symbol table cannot be read, so the file is damaged:\n${said}`);
}

/** Nothing unless both listings are whole. Of a file that has no symbols, nm says so. */
function symbolsIn({ ok, stdout, messages }: ToolResult): ProgramSymbol[] | undefined {
  const [mangled = [], demangled = []] = Buffer.from(stdout, 'latin1')
    .toString()
    .split(/^==$/m)
    .map((listing) => [...listing.matchAll(LINE)]);
  if (!ok || mangled.length !== demangled.length || (mangled.length === 0 && !/no symbols/.test(messages)))
    return undefined;
  return mangled.map(([, address = '', letter = '', label = ''], index) => {
    const symbol = process.platform === 'darwin' ? label.replace(/^_/, '') : label;
    const [, name = symbol, list] = /^([^(]+)\((.*)\)$/.exec(demangled[index]?.[3] ?? '') ?? [];
    return {
      symbol,
      label,
      name,
      parameters: list?.split(', ').filter(Boolean),
      kind: KINDS[letter] ?? 'other',
      address,
    };
  });
}

function runNm(site: BuildSite, file: string): Promise<ToolResult> {
  // Unless told the format, GNU nm loads every linker plug-in first, which takes ten times as long as its work.
  const script = `format=--target=elf64-little
    nm $format -p "$0" 2>/dev/null >&2 || format=
    nm $format -p "$0" && echo == && nm $format -pC "$0"`;
  return runTool(site, ['sh', '-c', script, file]);
}
