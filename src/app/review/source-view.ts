import { sortBy } from 'es-toolkit';
import { isCompilable, isSource, type Submission } from '../../api/submission.ts';
import { listed } from '../../api/words.ts';
import { decodeLines } from '../../host/decode.ts';
import { languageOf } from '../../host/submission/scripts.ts';
import type { SourceView } from './views.ts';

const MOST_FILES = 60;
const MOST_KILOBYTES = 400;
const MOST_NAMED = 10;

/** The program's own files first, and after them any other text that was handed in. */
export function sourceViewOf(submission: Submission | undefined): SourceView {
  if (!submission) return { files: [], notes: ['The results hold no files of this student that can be opened.'] };
  if (submission.kind !== 'source') return { files: [], notes: ['It was handed in ready to run, with no source.'] };
  const ranked = sortBy(submission.files, [
    (file) => (isCompilable(file.path) || languageOf(file) ? 0 : isSource(file.path) ? 1 : 2),
    'path',
  ]);
  const files = ranked
    .filter(({ bytes }) => bytes.length <= MOST_KILOBYTES * 1024)
    .map(({ path, bytes }) => ({ path, text: decodeLines(bytes) }))
    .filter(({ path, text }) => isSource(path) || !text.includes('\0'))
    .slice(0, MOST_FILES);
  const left = ranked.flatMap(({ path }) => (files.some((file) => file.path === path) ? [] : path));
  const names = listed([...left.slice(0, MOST_NAMED), ...(left.length > MOST_NAMED ? ['others'] : [])]);
  const why = `The page shows up to ${MOST_FILES} text files of up to ${MOST_KILOBYTES} KB`;
  return { files, notes: left.length > 0 ? [`${why}, and leaves out ${names}.`] : [] };
}
