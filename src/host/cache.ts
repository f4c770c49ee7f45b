import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { entryPath, readEntry, removeEntry, replaceEntry, writeEntry } from './cache-entry.ts';
import { heldCopyOf } from './cache-names.ts';
import { isExecutable } from './files.ts';
import { createWorkspace, removeWorkspace, writeReadable } from './workspace.ts';

const underWay = new Map<string, Promise<Buffer>>();
const copies = new Map<string, string>();
const heldNames = new Set<string>();

/** What `make` gives, kept from one run to the next. It is made again if what was kept is damaged. */
export async function cachedBytes(name: string, make: () => Promise<string | Buffer>, mode?: number): Promise<Buffer> {
  const known = underWay.get(name) ?? readEntry(name);
  if (known) return known;
  const making = make()
    .then((made) => {
      const content = typeof made === 'string' ? Buffer.from(made) : made;
      writeEntry(name, content, mode);
      return content;
    })
    .finally(() => underWay.delete(name));
  underWay.set(name, making);
  return making;
}

/** The path of a program or object that a tool writes. It is this run's own copy, whatever then befalls the cache. */
export async function cachedProduct(name: string, make: (output: string) => Promise<void>): Promise<string> {
  const known = copies.get(name);
  if (known && existsSync(known)) return known;
  const content = await cachedBytes(name, () => productOf(make), 0o755);
  const copy = join(createWorkspace(), name);
  writeReadable(copy, content, 0o755);
  // Nothing runs from a temporary folder that is mounted noexec.
  const held = isExecutable(copy) ? undefined : heldInCache(name, content);
  if (held) removeWorkspace(join(copy, '..'));
  copies.set(name, held ?? copy);
  return held ?? copy;
}

/** A copy in the cache's folder that pruning spares for as long as this process lives. */
function heldInCache(name: string, content: Buffer): string | undefined {
  const held = heldCopyOf(name);
  if (!replaceEntry(held, content, 0o755)) return undefined;
  if (heldNames.size === 0) process.once('exit', () => heldNames.forEach(removeEntry));
  heldNames.add(held);
  return isExecutable(entryPath(held)) ? entryPath(held) : undefined;
}

/** What a tool writes to the path that it is given. */
export async function productOf(make: (output: string) => Promise<void>): Promise<Buffer> {
  const folder = createWorkspace();
  try {
    await make(join(folder, 'output'));
    return readFileSync(join(folder, 'output'));
  } finally {
    removeWorkspace(folder);
  }
}
