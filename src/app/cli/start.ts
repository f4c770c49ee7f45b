// Runs the bundle with V8's code cache, which Node 20 offers only to scripts and saves a third of a short run.

import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { attempt, readEntry, writeEntry } from '../../host/cache-entry.ts';

const url = new URL('cli.cjs', import.meta.url);
const { size, mtimeMs } = statSync(url);
// A cache for each command, since it holds only the code that its first run used.
const command = /^([a-z]+|-V|--version)$/.exec(process.argv[2] ?? '')?.[0].slice(0, 12) ?? 'run';
const name = `code-${command}-${process.version}-${size}-${mtimeMs}`;
// V8 checks only the header of this, and crashes on damage further in.
const cachedData = readEntry(name);
const script = new Script(`(function (require, bundleUrl) {${readFileSync(url, 'latin1')}\n})`, {
  filename: fileURLToPath(url),
  cachedData,
});

if (!cachedData || script.cachedDataRejected) {
  // At exit, when it holds the functions that were really used; and first, since a temporary cache is removed then.
  process.prependOnceListener('exit', () => attempt(() => writeEntry(name, script.createCachedData())));
}
script.runInThisContext()(createRequire(url), url.href);
