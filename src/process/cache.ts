import { randomUUID } from 'node:crypto';
import { accessSync, chmodSync, constants, existsSync, mkdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createWorkspace } from './workspace.ts';

let folder: string | undefined;
const underWay = new Map<string, Promise<string>>();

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

/** The path of a cached file, made on first use. It appears whole or not at all, so runs can share the cache. */
export function cachedFile(name: string, make: (draft: string) => Promise<void>, mode = 0o755): Promise<string> {
  const path = join(cacheFolder(), name);
  if (existsSync(path)) return Promise.resolve(path);
  const making = underWay.get(path) ?? makeAtomically(path, make, mode).finally(() => underWay.delete(path));
  underWay.set(path, making);
  return making;
}

async function makeAtomically(path: string, make: (draft: string) => Promise<void>, mode: number): Promise<string> {
  const draft = `${path}.${randomUUID()}`;
  try {
    await make(draft);
    chmodSync(draft, mode);
    renameSync(draft, path);
    return path;
  } finally {
    rmSync(draft, { force: true });
  }
}
