import { isSource, type SubmittedFile } from '../../../api/submission.ts';
import { baseName } from '../../../kit/cpp/includes.ts';
import { outlineOf } from '../../../kit/cpp/outline.ts';
import { codeOnly, quotedIncludes, sourceText } from '../../../kit/cpp/source-text.ts';
import { mentionOf } from '../../../kit/cpp/variable-uses.ts';
import { COURSE_IO_FILE } from './choose-files.ts';

/** io.cpp is meant to be included, and may not compile alone. It has to if no file includes it and the game needs it. */
export function isIoNeededAlone(io: SubmittedFile, submitted: SubmittedFile[], undefinedNames: string[]): boolean {
  const included = submitted.flatMap(({ path, bytes }) => (isSource(path) ? quotedIncludes(sourceText(bytes)) : []));
  if (included.map(baseName).includes(COURSE_IO_FILE)) return false;
  const outline = outlineOf(codeOnly(sourceText(io.bytes)));
  return undefinedNames.some((name) => mentionOf(name).test(outline));
}
