// The bin. It runs the bundle with V8's code cache, which Node 20 offers only to scripts and saves a third of a short run.

import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { cacheFolder } from '../../host/cache-folder.ts';

const url = new URL('cli.cjs', import.meta.url);
const { size, mtimeMs } = statSync(url);
// A cache for each command, since it holds only the code that its first run used.
const command = /^([a-z]+|-V|--version)$/.exec(process.argv[2] ?? '')?.[0].slice(0, 12) ?? 'run';
const cachePath = attempt(() => join(cacheFolder(), `code-${command}-${process.version}-${size}-${mtimeMs}`));
const cachedData = cachePath ? attempt(() => readFileSync(cachePath)) : undefined;
const script = new Script(`(function (require, bundleUrl) {${readFileSync(url, 'latin1')}\n})`, {
  filename: fileURLToPath(url),
  cachedData,
});

if (cachePath && (!cachedData || script.cachedDataRejected)) {
  const { writeWhole } = await import('../../host/files.ts');
  // At exit, when it holds the functions that were really used; and first, since a temporary cache is removed then.
  process.prependOnceListener('exit', () => attempt(() => writeWhole(cachePath, script.createCachedData())));
}
script.runInThisContext()(createRequire(url), url.href);

/** The cache only saves time, so nothing about it may stop a run. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
