// "Empty" means that a function does nothing, though it may return a constant.

import { findTool } from '../../host/tools.ts';
import { runTool } from './compile.ts';
import type { BuildSite } from './site.ts';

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

/** It returns before any branch, and touches no memory but its own frame. False where that cannot be seen. */
export async function isEmptyInExecutable(site: BuildSite, path: string, address: string): Promise<boolean> {
  if (!findTool('objdump')) return false;
  const start = Number.parseInt(address, 16);
  const range = [`--start-address=${start}`, `--stop-address=${start + BYTES_READ}`];
  const { stdout } = await runTool(site, ['objdump', '-d', '--no-show-raw-insn', ...range, path]);
  const instructions = [...stdout.matchAll(/^\s*[0-9a-f]+:\t(.*)$/gm)].map(([, text = '']) => text);
  const end = instructions.findIndex((text) => /^(repz? )?ret/.test(text));
  return end >= 0 && !instructions.slice(0, end).some((text) => BRANCH.test(text) || BEYOND_THE_STACK.test(text));
}
