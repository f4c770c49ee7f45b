// "Empty" means that a function does nothing, though it may return a constant.

import { findTool, installationOf } from '../../host/tools.ts';
import { runTool } from './compile.ts';
import type { BuildSite } from './site.ts';
import type { ProgramSymbol } from './symbols.ts';

const NO_EFFECT = String.raw`(?:\s*(?:\(\s*void\s*\)\s*\w+\s*|return\b[\s(]*(?:true|false|[01]|NULL|nullptr|\{\s*\})?[\s)]*)?;)*\s*`;
/** An empty function is a few instructions long, even unoptimised. */
const BYTES_READ = 96;
const BRANCH = /^(call|j[a-z]+|b|bl|blr|br|b\.\w+|[ct]bn?z)q?\b/;
const BEYOND_THE_STACK = /\((?!%[re][bs]p\))|\[(?!sp|x29)/;

/** `code` has each file's text, with comments and literals blanked. */
export function isEmptyInSource(code: string[], name: string): boolean {
  const definition = new RegExp(String.raw`\b${name}\s*\([^;{}()]*\)\s*\{${NO_EFFECT}\}`);
  return code.some((text) => definition.test(text));
}

/** Those that return before any branch, and touch no memory but their own frame. None where that cannot be seen. */
export async function emptyInExecutable(
  site: BuildSite,
  path: string,
  functions: ProgramSymbol[],
): Promise<ProgramSymbol[]> {
  const objdump = findTool('objdump');
  if (!objdump) return [];
  const starts = functions.map(({ address }) => String(Number.parseInt(address, 16)));
  const listing = `objdump -d --no-show-raw-insn --start-address=$at --stop-address=$((at + ${BYTES_READ})) "$0"`;
  const { stdout } = await runTool(site, ['sh', '-c', `for at; do ${listing}; echo ==; done`, path, ...starts], {
    readable: installationOf(objdump),
  });
  const listings = stdout.split(/^==$/m);
  return functions.filter((_, index) => returnsAtOnce(listings[index] ?? ''));
}

function returnsAtOnce(listing: string): boolean {
  const instructions = [...listing.matchAll(/^\s*[0-9a-f]+:\t(.*)$/gm)].map(([, text = '']) => text);
  const end = instructions.findIndex((text) => /^(repz? )?ret/.test(text));
  return end >= 0 && !instructions.slice(0, end).some((text) => BRANCH.test(text) || BEYOND_THE_STACK.test(text));
}
