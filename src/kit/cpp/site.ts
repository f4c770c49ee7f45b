import { dirname, join } from 'node:path';
import type { Launcher } from '../../api/launcher.ts';
import type { ProcessLimits } from '../../api/limits.ts';
import { installationOf } from '../../host/tools.ts';
import { createWorkspace, removeWorkspace, writeReadable } from '../../host/workspace.ts';
import { type Compiler, findCompiler } from './compiler.ts';

/** Where build tools run: they can read the folder, and nothing else of the machine's. */
export interface BuildSite {
  launcher: Launcher;
  /** A quicker way to start the compiler and its tools. It runs one at a time. */
  tools?: Launcher;
  compiler: Compiler;
  limits: ProcessLimits;
  folder: string;
}

/** The student's files lie in this folder of a site. */
export const SOURCES = 'src';

/** Calls `use` with a fresh site, and removes its folder afterwards. */
export async function withBuildSite<Result>(
  launcher: Launcher,
  limits: ProcessLimits,
  use: (site: BuildSite) => Promise<Result>,
): Promise<Result> {
  const site = { launcher, compiler: findCompiler(), limits, folder: createWorkspace() };
  try {
    return await use(site);
  } finally {
    removeWorkspace(site.folder);
  }
}

let copies = 0;

/** A site for one more build of the same program. It goes when its parent does. */
export function siteWithin(site: BuildSite): BuildSite {
  const folder = join(site.folder, `copy${++copies}`);
  writeReadable(join(folder, SOURCES, '.empty'), '');
  return { ...site, folder };
}

/** Writes a file that the tools can read, by its path in the site, and returns its whole path. */
export function writeInSite(site: BuildSite, path: string, content: string | Uint8Array, mode?: number): string {
  const whole = join(site.folder, path);
  writeReadable(whole, content, mode);
  return whole;
}

/** The folder in which one of the student's files lies at the site. */
export function folderOf(site: BuildSite, { path }: { path: string }): string {
  return join(site.folder, SOURCES, dirname(path));
}

/** What a program that was built at the site must be able to read in order to start. */
export function runtimeOf({ compiler }: BuildSite): string[] {
  return installationOf(compiler.command[0]);
}
