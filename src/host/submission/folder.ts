import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { ascending } from 'd3-array';
import type { SubmittedFile } from '../../api/submission.ts';
import { decodeLines, decodeText } from '../decode.ts';
import type { Allowance } from './allowance.ts';
import { isAlwaysLitter, isToolsOwn } from './choose.ts';
import { readEntries } from './entries.ts';
import type { Entry } from './entry.ts';
import { importedPaths } from './scripts.ts';

/** A folder's files, chosen and paid for as those of its zip would be. */
export async function readFolder(root: string, allowance: Allowance, notes: string[]): Promise<SubmittedFile[]> {
  return readEntries(root, listFolder(Buffer.from(root), '', allowance), allowance, notes);
}

/** Goes by each name's own bytes, since it need not be UTF-8. A tool's folder is listed as one entry, unopened. */
function listFolder(folder: Buffer, within: string, allowance: Allowance): Entry[] {
  const names = readdirSync(folder, { encoding: 'buffer' });
  return names
    .map((raw) => ({ name: decodeText(raw), place: Buffer.concat([folder, Buffer.from('/'), raw]) }))
    .sort((a, b) => ascending(a.name, b.name))
    .flatMap(({ name, place }) => {
      const facts = lstatSync(place);
      allowance.list(facts.isDirectory() || isAlwaysLitter(name));
      if (facts.isDirectory() && !isToolsOwn(name)) return listFolder(place, `${within}${name}/`, allowance);
      return [entryOnDisk(within + name, place, facts)];
    });
}

export function entryOnDisk(path: string, place: string | Buffer, facts: Stats): Entry {
  const special = facts.isSymbolicLink() ? 'a symbolic link' : 'not a plain file';
  return {
    path,
    place,
    size: facts.size,
    special: facts.isFile() ? undefined : special,
    read: async () => readFileSync(place),
  };
}

/** One source file brings along the headers that it includes from its own folder. */
export async function headersBeside(
  path: string,
  source: SubmittedFile,
  allowance: Allowance,
  notes: string[],
): Promise<SubmittedFile[]> {
  const [files, seen] = [[source], new Set<string>()];
  for (const { bytes } of files) {
    for (const [, name = ''] of decodeLines(bytes).matchAll(/^\s*#\s*include\s*"([^"/\\\0]+\.h(?:pp|h)?)"/gim)) {
      const spellings = [name, name.normalize('NFD'), name.normalize('NFC')];
      const place = spellings.map((spelling) => join(dirname(path), spelling)).find(existsSync);
      if (seen.has(name) || !place) continue;
      seen.add(name);
      const header = entryOnDisk(name, place, lstatSync(place));
      if (header.special) notes.push(`Left out ${name}, which is ${header.special}.`);
      else {
        allowance.spend(header.size);
        files.push({ path: name, bytes: await header.read() });
      }
    }
  }
  return files.slice(1);
}

/** One script brings along the modules that it imports from its own folder and those below, and nothing else there. */
export async function modulesImported(
  path: string,
  script: SubmittedFile,
  allowance: Allowance,
): Promise<SubmittedFile[]> {
  const folder = realpathSync(dirname(path));
  const files = [script];
  for (const file of files) {
    for (const name of importedPaths(file)) {
      const place = join(folder, name);
      if (files.some((known) => known.path === name) || !existsSync(place) || realpathSync(place) !== place) continue;
      const entry = entryOnDisk(name, place, lstatSync(place));
      if (entry.special) continue;
      allowance.spend(entry.size);
      files.push({ path: name, bytes: await entry.read() });
    }
  }
  return files.slice(1);
}
