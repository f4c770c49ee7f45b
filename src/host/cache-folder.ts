import { accessSync, constants, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createWorkspace } from './workspace.ts';

let folder: string | undefined;

/** Outside the package, which may be read-only. Where nothing can be kept, the cache lasts for this run. */
export function cacheFolder(): string {
  if (folder) return folder;
  const wanted = process.env.GRADE_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'grade');
  try {
    mkdirSync(wanted, { recursive: true });
    accessSync(wanted, constants.W_OK);
    folder = realpathSync(wanted);
  } catch {
    folder = createWorkspace();
  }
  return folder;
}
