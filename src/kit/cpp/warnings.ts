// The warnings that a build gave anyway, placed in the student's own files.

import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { memoize, sortBy, uniqBy } from 'es-toolkit';
import type { Warning } from '../../api/source.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { excerpt } from '../../api/visible.ts';

export const MOST_WARNINGS = 100;
const LONGEST_TEXT = 300;
const WARNING = /^(\S.{0,600}?):(\d+)(?::\d+)?: warning: (.*)$/gm;
/** Where make.ts puts the clean copy, which a Makefile may name in full. */
const MAKES_COPY = /^\/.*?\/work\//;

/** In the order of the files and their lines. `makeFolder` is where `make` ran, if it gave the messages. */
export function warningsIn(messages: string, own: SubmittedFile[], makeFolder?: string): Warning[] {
  const fileAt = memoize((path: string) =>
    makeFolder === undefined
      ? own.find((file) => file.path === posix.normalize(path))
      : fileOfMake(path, own, makeFolder),
  );
  const lastLineOf = memoize(({ bytes }: SubmittedFile) => bytes.toString('latin1').split(/\r\n?|\n/).length);
  const warnings = [...stripVTControlCharacters(messages).matchAll(WARNING)].flatMap(
    ([, path = '', number, text = '']) => {
      const [file, line] = [fileAt(path), Number(number)];
      // What lies past the end is text that we added.
      if (!file || line < 1 || line > lastLineOf(file)) return [];
      return [{ file: file.path, line, text: excerpt(text, 1, LONGEST_TEXT) }];
    },
  );
  const distinct = uniqBy(warnings, (warning) => JSON.stringify(warning));
  return sortBy(distinct, ['file', 'line', 'text']).slice(0, MOST_WARNINGS);
}

/** A Makefile may name a file in another letter case, or compile it from another folder. Between two, none is guessed. */
function fileOfMake(path: string, own: SubmittedFile[], folder: string): SubmittedFile | undefined {
  const whole = posix.isAbsolute(path) ? posix.normalize(path).replace(MAKES_COPY, '') : posix.join(folder, path);
  const tail = `/${posix.normalize(path).replace(/^(\.\.\/)+/, '')}`;
  const fits = [
    own.filter((file) => file.path === whole),
    own.filter((file) => file.path.toLowerCase() === whole.toLowerCase()),
    own.filter((file) => `/${file.path}`.endsWith(tail)),
  ].find(({ length }) => length > 0);
  return fits?.length === 1 ? fits[0] : undefined;
}
