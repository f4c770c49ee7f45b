import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { cacheFolder } from './cache-folder.ts';
import { createWorkspace, removeWorkspace } from './workspace.ts';

const underWay = new Map<string, Promise<string>>();

/** The path of a cached file, made on first use. It appears whole or not at all, so runs can share the cache. */
export function cachedFile(name: string, make: () => Promise<string | Buffer>, mode = 0o755): Promise<string> {
  const path = join(cacheFolder(), name);
  if (existsSync(path)) return Promise.resolve(path);
  const making =
    underWay.get(path) ??
    make()
      .then((content) => {
        writeFileAtomic.sync(path, content, { fsync: false, mode });
        return path;
      })
      .finally(() => underWay.delete(path));
  underWay.set(path, making);
  return making;
}

/** The same for a file that a tool writes, to the path that it is given. */
export function cachedProduct(name: string, make: (output: string) => Promise<void>): Promise<string> {
  return cachedFile(name, async () => {
    const folder = createWorkspace();
    try {
      await make(join(folder, 'output'));
      return readFileSync(join(folder, 'output'));
    } finally {
      removeWorkspace(folder);
    }
  });
}
