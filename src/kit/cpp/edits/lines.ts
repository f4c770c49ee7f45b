import { maxBy, uniqBy } from 'es-toolkit';
import type { Fix, SourceLine } from '../../../api/source.ts';
import type { SubmittedFile } from '../../../api/submission.ts';
import { namedChildren } from '../source/syntax.ts';
import type { TypedSource } from '../source/types.ts';
import { sourceText } from '../source-text.ts';
import { patched, type Replacement } from './patch.ts';
import { type Edit, replacementsOf } from './rules.ts';
import type { Site } from './sites.ts';

export interface Place {
  file: string;
  line: number;
}

/** Where an edit goes, and the lines of code that can stand for that. */
export interface Spot extends Place {
  shown: Place[];
}

export const MOST_LINES = 3;
const LONGEST_CODE = 160;

/** Reads lines out of the student's files. */
export class Listing {
  readonly #files: SubmittedFile[];
  readonly #source: TypedSource;

  constructor(files: SubmittedFile[], source: TypedSource) {
    this.#files = files;
    this.#source = source;
  }

  lineAt({ file, line }: Place): SourceLine {
    const around = this.#source.known.functions.findLast(
      ({ node, body }) => body && node.file.path === file && node.line <= line && line <= node.endLine,
    );
    return { file, line, function: around?.name ?? '', code: codeAt(this.#file(file), line) };
  }

  definitionsOf(name: string | undefined): Place[] {
    const defined = this.#source.known.functions.filter((one) => one.body && one.name === name);
    return defined.map(({ nameNode }) => ({ file: nameNode.file.path, line: nameNode.line }));
  }

  placeOf({ path, start }: Replacement): Place {
    return { file: path, line: this.#file(path).bytes.toString('latin1', 0, start).split('\n').length };
  }

  /** A statement that is put in belongs between two lines, and either may be shown. */
  spotOf(edit: Edit): Spot {
    const { site, use } = edit.family;
    // A `&` goes into the prototypes first, and into the definition last.
    const written = replacementsOf(edit).at(site.kind === 'copy' ? -1 : 0);
    const own = written ? this.placeOf(written) : placeOfSite(site);
    const next = { ...own, line: site.kind === 'after' ? site.node.endLine : site.node.line };
    const isBetween =
      use !== 'replace' && written?.start === written?.end && /before|after/.test(site.kind) && next.line > own.line;
    if (!isBetween) return { ...own, shown: [own] };
    const isBareBrace = !/\w/.test(this.lineAt(own).code) && next.line <= own.line + 2;
    return { ...own, line: own.line + 1, shown: site.kind === 'after' ? [own] : isBareBrace ? [next] : [own, next] };
  }

  /** Each line that an edit changes. */
  fixOf(edit: Edit): Fix[] {
    const replacements = replacementsOf(edit);
    const places = uniqBy(
      replacements.flatMap((one) => (one.text || one.end > one.start ? this.placeOf(one) : [])),
      ({ file, line }) => `${file}:${line}`,
    );
    return places.map(({ file, line }) => {
      const [was, now] = [this.#file(file), patched(this.#file(file), replacements)];
      return { file, line, was: codeAt(was, line), now: codeAt(now, line, Number.POSITIVE_INFINITY) };
    });
  }

  #file(path: string): SubmittedFile {
    return this.#files.find((file) => file.path === path) ?? { path, bytes: Buffer.alloc(0) };
  }
}

export function placeOfSite({ kind, node }: Site): Place {
  const last = /^(compound|case)_statement$/.test(node.type) ? (namedChildren(node).at(-1) ?? node) : node;
  return { file: node.file.path, line: kind === 'after' ? last.endLine : node.line };
}

export function isBeside(a: Place, b: Place): boolean {
  return a.file === b.file && Math.abs(a.line - b.line) <= 1;
}

/** The first spot's line, and then those that bring most of the other spots within a line of one that is shown. */
export function spread(spots: Spot[]): Place[] {
  const shown = spots[0]?.shown.slice(0, 1) ?? [];
  while (shown.length < MOST_LINES) {
    const unseen = spots.filter((spot) => !shown.some((one) => isBeside(one, spot)));
    const next = maxBy(
      unseen.flatMap((spot) => spot.shown),
      (place) => unseen.filter((spot) => isBeside(place, spot)).length,
    );
    if (!next) break;
    shown.push(next);
  }
  return shown;
}

export function codeAt({ bytes }: SubmittedFile, line: number, longest = LONGEST_CODE): string {
  const code = sourceText(bytes).split('\n')[line - 1]?.trim() ?? '';
  return code.length > longest ? `${code.slice(0, longest)}…` : code;
}
