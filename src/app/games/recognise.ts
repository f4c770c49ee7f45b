// Which built-in game some work is for, when no assignment was named.

import { basename } from 'node:path';
import { maxBy, uniqBy } from 'es-toolkit';
import { unlessRefused } from '../../api/errors.ts';
import { isCompilable, type Submission, type SubmittedFile } from '../../api/submission.ts';
import { listed } from '../../api/words.ts';
import type { OpenOptions } from '../../host/submission/open.ts';
import { languageOf } from '../../host/submission/scripts.ts';
import { BUILT_IN_GAMES, BUILT_IN_NAMES } from './built-in.ts';

/** `neither`: a program with no sign of any game. `unclear`: no program at all, which grading will explain. */
export type Recognition = { kind: 'game'; game: string } | { kind: 'neither' | 'unclear'; game?: undefined };

const IN_OTHER_LANGUAGE = /\.(java|kt|scala|cs|go|rs|swift|rb|php|pl|lua|ts|hs|ml|rkt|r|m|jl|sh|pas|f90|ipynb)$/i;

export const NAME_THE_ASSIGNMENT = `Say what it is for with --assignment: ${listed([...BUILT_IN_NAMES, "a course's folder such as ./course"], 'or')}. "grade init program" makes a course for a program that reads input and prints output.`;

/** `submission` is the work as it opens for a built-in game, if it does. `reopen` opens it in another way. */
export async function recognise(
  submission: Submission | undefined,
  reopen: (options: OpenOptions) => Promise<Submission>,
): Promise<Recognition> {
  if (submission && submission.kind !== 'command') {
    const surest = maxBy(BUILT_IN_GAMES, ({ name }) => signsOf(name, submission));
    const game = surest && signsOf(surest.name, submission) > 0 ? surest.name : hintedGame(submission);
    return game ? { kind: 'game', game } : withoutSign(submission);
  }
  const loose = await reopen({ takes: 'anything' }).catch(unlessRefused);
  if (!loose) return { kind: 'unclear' };
  const game = hintedGame(loose);
  if (!game) return withoutSign(loose);
  // Only the default game takes a script. For any other, it is no more than work in the wrong form.
  return game === BUILT_IN_NAMES[0] ? { kind: 'game', game } : { kind: 'unclear' };
}

export function signsOf(game: string | undefined, submission: Submission): number {
  return BUILT_IN_GAMES.find(({ name }) => name === game)?.recognises?.(submission) ?? 0;
}

function hintedGame(submission: Submission): string | undefined {
  const files = legibleFilesOf(submission);
  return BUILT_IN_GAMES.find((game) => files.some((file) => game.isHintedBy?.(file)))?.name;
}

/** The name of the whole counts too. Of a picture or a PDF only the name does, since any word turns up there by chance. */
function legibleFilesOf(submission: Submission): SubmittedFile[] {
  const whole = { path: basename(submission.name), bytes: Buffer.alloc(0) };
  if (submission.kind === 'executable') return [{ ...whole, bytes: submission.bytes }];
  const files = submission.kind === 'source' ? submission.files : [];
  const texts = files.map((file) => (file.bytes.includes(0) ? { ...whole, path: file.path } : file));
  return uniqBy([...texts, whole], ({ path }) => path);
}

function withoutSign(submission: Submission): Recognition {
  const isCode = (file: SubmittedFile): boolean =>
    (isCompilable(file.path) || IN_OTHER_LANGUAGE.test(file.path) || languageOf(file) !== undefined) &&
    file.bytes.toString().trim() !== '';
  return { kind: submission.kind !== 'source' || submission.files.some(isCode) ? 'neither' : 'unclear' };
}
