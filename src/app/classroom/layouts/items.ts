import { isUtf8 } from 'node:buffer';
import {
  accessSync,
  constants,
  type Dirent,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, resolve } from 'node:path';
import { ascending, group } from 'd3-array';
import { once } from 'es-toolkit';
import { GraderError, messageOf, UsageError } from '../../../api/errors.ts';
import { decodeText, encodingOf } from '../../../host/decode.ts';
import type { Entry } from '../../../host/submission/entries.ts';
import { checkedEncoding } from '../csv.ts';
import { isLitter, stemOf } from '../names.ts';
import { withClassArchive } from './class-archive.ts';

/** A file or folder of a download, the same whether that is zipped or not. */
export interface Item {
  name: string;
  isFolder: boolean;
  /** What a folder holds directly, in order of name. */
  items(): Item[];
  /** A folder's files by their path in it, or a file with an empty path. Their errors are never the student's. */
  entries(): Entry[];
}

export interface Listing {
  /** Left out, where they lie inside the download: the results, and the staff's own files. */
  except: string[];
  /** Of names that do not state their own. */
  encoding?: string | undefined;
}

/** Calls `use` with a folder or an archive as one folder. */
export async function withItems<Result>(
  path: string,
  { except, encoding: named }: Listing,
  use: (root: Item) => Promise<Result>,
): Promise<Result> {
  if (!existsSync(path)) throw new UsageError(`${path}: no such file or folder`);
  const name = basename(resolve(path));
  const facts = statSync(path);
  if (!facts.isFile() && !facts.isDirectory()) throw new UsageError(`${path}: not a file or a folder`);
  fromDisk(path, () => accessSync(path, constants.R_OK));
  const encoding = named === undefined ? undefined : checkedEncoding(named);
  if (facts.isFile()) return withClassArchive(path, encoding, (entries) => use(archiveItem(stemOf(name), entries)));
  const own = except.map((one) => (existsSync(one) ? realpathSync(one) : resolve(one)));
  return use(diskItem(name, Buffer.from(realpathSync(path)), true, { except: own, encoding }));
}

function inOrder(items: Item[]): Item[] {
  return items.filter(({ name }) => !isLitter(name)).sort((a, b) => ascending(a.name, b.name));
}

function archiveItem(name: string, entries: Entry[]): Item {
  const items = (): Item[] => {
    const named = entries.filter(({ path }) => path !== '');
    return inOrder(
      [...group(named, ({ path }) => path.split('/', 1)[0] ?? '')].map(([top, own]) =>
        archiveItem(
          top,
          own.map((entry) => ({ ...entry, path: entry.path.slice(top.length + 1) })),
        ),
      ),
    );
  };
  const safeEntries = (): Entry[] => {
    const refusal = entries.find((entry) => entry.refusal)?.refusal;
    if (refusal) throw new UsageError(`the download must be packed again: ${refusal}`);
    return entries;
  };
  return { name, isFolder: entries.some(({ path }) => path !== ''), items: once(items), entries: safeEntries };
}

/** A place is a path in its own bytes, since those need not be UTF-8. */
function diskItem(name: string, place: Buffer, isFolder: boolean, listing: Listing): Item {
  // Staff may gather a class by links. Those inside a student's folder are not followed.
  const items = (): Item[] =>
    inOrder(
      childrenOf(place, listing).map((child) => {
        const leadsToFolder = child.kind.isSymbolicLink() && existsSync(child.place) && isDirectory(child.place);
        return diskItem(child.name, child.place, child.kind.isDirectory() || leadsToFolder, listing);
      }),
    );
  return {
    name,
    isFolder,
    items: once(() => (isFolder ? unlessUnreadable(items) : [])),
    entries: () => (isFolder ? entriesUnder(place, listing) : [diskEntry('', place)]),
  };
}

function isDirectory(place: Buffer): boolean {
  return statSync(place).isDirectory();
}

/** One unreadable folder must not stop the class. Loading its student gives the error. */
function unlessUnreadable(list: () => Item[]): Item[] {
  try {
    return list();
  } catch (error) {
    if (error instanceof GraderError) return [];
    throw error;
  }
}

function childrenOf(folder: Buffer, listing: Listing): { name: string; place: Buffer; kind: Dirent<Buffer> }[] {
  const found = fromDisk(folder, () => readdirSync(folder, { withFileTypes: true, encoding: 'buffer' }));
  // One name is too short to tell its encoding by.
  const legacy = once(() => {
    const names = found.flatMap(({ name }) => (isUtf8(name) ? [] : [name, Buffer.from('\n')]));
    return listing.encoding ?? encodingOf(Buffer.concat(names));
  });
  return found
    .map((kind) => ({
      name: isUtf8(kind.name) ? kind.name.toString() : decodeText(kind.name, legacy()),
      place: Buffer.concat([folder, Buffer.from('/'), kind.name]),
      kind,
    }))
    .filter(({ place, kind }) => {
      const path = place.toString();
      const holdsOwn = kind.isDirectory() && listing.except.some((own) => own.startsWith(`${path}/`));
      return !listing.except.includes(path) && !(holdsOwn && childrenOf(place, listing).length === 0);
    });
}

function entriesUnder(folder: Buffer, listing: Listing, within = ''): Entry[] {
  return childrenOf(folder, listing).flatMap(({ name, place, kind }): Entry[] => {
    const path = within + name;
    if (kind.isDirectory()) return entriesUnder(place, listing, `${path}/`);
    if (kind.isFile()) return [diskEntry(path, place)];
    const special = kind.isSymbolicLink() ? 'a symbolic link' : 'not a plain file';
    return [{ path, size: 0, special, read: async () => Buffer.alloc(0) }];
  });
}

function diskEntry(path: string, place: Buffer): Entry {
  const facts = fromDisk(place, () => statSync(place));
  if (!facts.isFile()) throw new GraderError(`cannot read ${place}: it is not a file`);
  return { path, place, size: facts.size, read: async () => fromDisk(place, () => readFileSync(place)) };
}

function fromDisk<Result>(place: Buffer | string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new GraderError(`cannot read ${place}: ${messageOf(error)}`);
  }
}
