import { basename, posix } from 'node:path';
import { findTool } from '../../host/tools.ts';
import { runTool } from './compile.ts';
import { type BuildSite, SOURCES } from './site.ts';

/** One entry of a program's debug information, with `DW_TAG_` and `DW_AT_` left off the names. */
export class DebugEntry {
  readonly tag: string;
  readonly parent: DebugEntry | undefined;
  readonly children: DebugEntry[] = [];
  readonly #text: string;
  #attributes: Map<string, string> | undefined;

  constructor(tag: string, parent: DebugEntry | undefined, text: string) {
    this.tag = tag;
    this.parent = parent;
    this.#text = text;
  }

  /** Read when first asked for: most entries are the standard library's, and never are. */
  get attributes(): Map<string, string> {
    this.#attributes ??= new Map(
      Array.from(this.#text.matchAll(ATTRIBUTE), ([, name = '', value = '']) => [name, value.trim()]),
    );
    return this.#attributes;
  }

  /** False only if the text is nowhere in the entry. That is far quicker to tell than its attributes. */
  mentions(text: string): boolean {
    return this.#text.includes(text);
  }
}

export interface DebugInfo {
  entries: Map<number, DebugEntry>;
  /** By `decl_file`. Only for an object compiled with `-gdwarf-4`. */
  files: Map<number, string>;
}

const ENTRY = /^ <(\d+)><([0-9a-f]+)>: Abbrev Number: \d+ \(DW_TAG_(\w+)\)/gm;
const ATTRIBUTE = /^ +<[0-9a-f]+> +DW_AT_(\w+) *: (?:\((?:indirect|indexed)[^)\n]*\): )?(.*)/gm;

/** Nothing where binutils' readelf is missing or the file is not ELF. */
export async function readDebugInfo(site: BuildSite, file: string): Promise<DebugInfo | undefined> {
  if (process.platform !== 'linux' || !findTool('readelf')) return undefined;
  const { ok, stdout } = await runTool(site, ['readelf', '--debug-dump=info,rawline,no-follow-links', file]);
  return ok ? { entries: parseEntries(stdout), files: parseFiles(stdout, site) } : undefined;
}

/** An attribute of the entry, or of the declaration that it completes. */
export function attribute(info: DebugInfo, entry: DebugEntry | undefined, name: string): string | undefined {
  return entry?.attributes.get(name) ?? declarationOf(info, entry)?.attributes.get(name);
}

export function declarationOf(info: DebugInfo, entry: DebugEntry | undefined): DebugEntry | undefined {
  return referenced(info, entry?.attributes.get('specification'));
}

function typeOf(info: DebugInfo, entry: DebugEntry | undefined): DebugEntry | undefined {
  return referenced(info, attribute(info, entry, 'type'));
}

/** The entry's type and those under it, for as long as their tags are among `through`. */
export function typeChain(info: DebugInfo, entry: DebugEntry | undefined, through: string[]): DebugEntry[] {
  const chain: DebugEntry[] = [];
  for (let type = typeOf(info, entry); type && !chain.includes(type); type = typeOf(info, type)) {
    chain.push(type);
    if (!through.includes(type.tag)) break;
  }
  return chain;
}

/** The entry's type without typedefs and qualifiers; nothing for `void`. */
export function plainTypeOf(info: DebugInfo, entry: DebugEntry | undefined): DebugEntry | undefined {
  const wrappers = ['typedef', 'const_type', 'volatile_type', 'restrict_type'];
  const last = typeChain(info, entry, wrappers).at(-1);
  return last && !wrappers.includes(last.tag) ? last : undefined;
}

export function findFunction(info: DebugInfo, name: string): DebugEntry | undefined {
  for (const entry of info.entries.values()) {
    if (
      entry.tag === 'subprogram' &&
      entry.mentions('DW_AT_low_pc') &&
      entry.attributes.has('low_pc') &&
      attribute(info, entry, 'name') === name
    )
      return entry;
  }
  return undefined;
}

function referenced(info: DebugInfo, reference: string | undefined): DebugEntry | undefined {
  return reference ? info.entries.get(Number.parseInt(reference.slice(1), 16)) : undefined;
}

function parseEntries(text: string): DebugInfo['entries'] {
  const entries: DebugInfo['entries'] = new Map();
  const ancestors: DebugEntry[] = [];
  const heads = [...text.matchAll(ENTRY)];
  heads.forEach(({ 1: depth, 2: offset = '', 3: tag = '', index }, number) => {
    const entry = new DebugEntry(tag, ancestors[Number(depth) - 1], text.slice(index, heads[number + 1]?.index));
    entry.parent?.children.push(entry);
    ancestors[Number(depth)] = entry;
    entries.set(Number.parseInt(offset, 16), entry);
  });
  return entries;
}

function parseFiles(text: string, site: BuildSite): DebugInfo['files'] {
  const table = (heading: string): string[][] => {
    const start = text.indexOf(heading);
    const rows = start < 0 ? [] : text.slice(start, text.indexOf('\n\n', start)).split('\n');
    return rows.map((row) => Buffer.from(row, 'latin1').toString().trim().split('\t'));
  };
  const folders = new Map(table('The Directory Table').map(([index, path]) => [index, path]));
  return new Map(
    table('The File Name Table').map(([index, folder, , , name = '']) => {
      const path = name.startsWith('/') ? name : `${folders.get(folder) ?? '.'}/${name}`;
      // Clang writes a path under the working folder as relative to it, so only its end can be relied on.
      return [
        Number(index),
        posix
          .normalize(path)
          .split(`${basename(site.folder)}/${SOURCES}/`)
          .at(-1) ?? path,
      ];
    }),
  );
}
