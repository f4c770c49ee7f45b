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

export async function readSymbols(site: BuildSite, file: string): Promise<ProgramSymbol[]> {
  const { ok, stdout, messages } = await runNm(site, file);
  if (!ok) {
    const trial = await runNm(site, await buildKnownGood(site));
    if (!trial.ok) throw new GraderError(`nm does not work; install binutils.\n${excerpt(trial.messages, 3)}`);
    throw new SubmissionError(`Its symbol table cannot be read, so the file is damaged:\n${excerpt(messages, 3)}`);
  }
  const [mangled = [], demangled = []] = Buffer.from(stdout, 'latin1')
    .toString()
    .split(/^==$/m)
    .map((listing) => [...listing.matchAll(LINE)]);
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
  return runTool(site, ['sh', '-c', 'nm -p "$0" && echo == && nm -pC "$0"', file]);
}
