// A header that was handed in under another name than the one by which it is included.

import { isCompilable, isSource, type SubmittedFile } from '../../../api/submission.ts';
import { baseName, includesOf } from '../includes.ts';
import { withoutComments } from '../source-text.ts';

const EXTENSIONS = /(\.(h|hh|hpp|hxx))+$/;
/** What a browser, Canvas, a file manager or a student adds to a name. */
const MARKS = /^copy of |\s*[(（]\d+[)）]|[\s_-]+(v?\d+|copy|final|new|副本)(?![a-z\d])/g;
const GUARD = /^(?:\xef\xbb\xbf)?\s*(?:#\s*pragma\s+once\s+)?#\s*ifndef\s+(\w+)/;

/** The headers that are evidently the absent one: by their name, or else by their include guard. */
export function renamedHeaders(name: string, files: SubmittedFile[]): SubmittedFile[] {
  const wanted = baseName(name);
  if (!EXTENSIONS.test(wanted)) return [];
  const sources = files.filter(({ path }) => isSource(path));
  // What is read along with it is another header.
  const companions = new Set(
    sources.flatMap((file) => {
      const included = includesOf(file).map((one) => baseName(one.name));
      return included.includes(wanted) ? [baseName(file.path), ...included] : [];
    }),
  );
  const headers = sources.filter(({ path }) => !isCompilable(path) && !companions.has(baseName(path)));
  const named = headers.filter(({ path }) => isVariant(baseName(path), wanted) || isVariant(wanted, baseName(path)));
  return named.length > 0 ? named : headers.filter((file) => guardOf(file) === lettersOf(wanted));
}

function isVariant(name: string, plain: string): boolean {
  const [stem, plainStem] = [name.replace(EXTENSIONS, ''), plain.replace(EXTENSIONS, '')];
  const start = stem.indexOf(plainStem);
  return start >= 0 && `${stem.slice(0, start)}/${stem.slice(start + plainStem.length)}`.replace(MARKS, '') === '/';
}

function guardOf({ bytes }: SubmittedFile): string | undefined {
  const guard = GUARD.exec(withoutComments(bytes.toString('latin1')))?.[1];
  return guard && lettersOf(guard.replace(/_INCLUDED_*$/, ''));
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[._-]/g, '');
}
