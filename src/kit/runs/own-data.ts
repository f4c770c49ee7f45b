import { posix } from 'node:path';
import { isSource, type SubmittedFile } from '../../api/submission.ts';
import { languageOf } from '../../host/submission/scripts.ts';

/** The files of a hand-in that are no code and that its code names in quotes, as far as they fit. */
export function dataNamedIn(files: SubmittedFile[], mostMb: number): SubmittedFile[] {
  const isCode = (file: SubmittedFile): boolean => isSource(file.path) || languageOf(file) !== undefined;
  const texts = files.filter(isCode).map(({ bytes }) => bytes.toString());
  const isNamed = (name: string): boolean =>
    texts.some((text) => text.includes(`${name}"`) || text.includes(`${name}'`));
  let room = mostMb * 2 ** 20;
  return files
    .filter((file) => !isCode(file) && isNamed(posix.basename(file.path)))
    .filter(({ bytes }) => {
      room -= bytes.length;
      return room >= 0;
    });
}
