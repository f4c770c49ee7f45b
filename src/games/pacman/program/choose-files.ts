import { posix } from 'node:path';
import { SubmissionError } from '../../../api/errors.ts';
import { isCompilable, type SubmittedFile } from '../../../api/submission.ts';
import { listed } from '../../../api/words.ts';
import { misnamedSources } from '../../../kit/cpp/failure/explain.ts';
import { baseName, onlyFileNamed, reachedFrom } from '../../../kit/cpp/includes.ts';
import { functionsOf, hasFunction, isTestProgram } from '../../../kit/cpp/roles.ts';
import { codeOnly, definesFunction, sourceText } from '../../../kit/cpp/source-text.ts';
import { nameOf, namesOf } from '../names.ts';
import type { Settings } from '../settings.ts';
import { apiOf } from './api.ts';

export const GAME_FILE = 'game.cpp';
export const HEADER_FILE = 'lab6.h';
export const COURSE_IO_FILE = 'io.cpp';

export function defines(file: SubmittedFile, name: string): boolean {
  return definesFunction(codeOnly(sourceText(file.bytes)), name);
}

/** This year's name for NewGame, unless the work has only an earlier one. */
export function entryPointIn(files: SubmittedFile[], settings: Settings): string {
  const names = namesOf('NewGame', settings);
  const has = (name: string): boolean => files.some((file) => isCompilable(file.path) && defines(file, name));
  return (names.length > 1 && names.find(has)) || nameOf('NewGame', settings);
}

/** A `game.cpp` in which nothing has been written. */
export function isStarter(file: SubmittedFile): boolean {
  return baseName(file.path) === GAME_FILE && functionsOf(file).every(({ isStub }) => isStub);
}

/** `NewGame` is in another file, which is no second go at the functions that this one has. */
function yieldsTo(definers: SubmittedFile[], file: SubmittedFile, files: SubmittedFile[], settings: Settings): boolean {
  const entryPoint = entryPointIn(files, settings);
  const reached = reachedFrom([file], files);
  if (definers.length === 0 || reached.some((one) => defines(one, entryPoint) || hasFunction(one, entryPoint)))
    return false;
  const written = apiOf(settings)
    .flatMap(({ names }) => names)
    .filter((name) => reached.some((one) => functionsOf(one).some((own) => own.name === name && !own.isStub)));
  return written.every((name) => definers.every((other) => !isTestProgram(other) && !defines(other, name)));
}

/** `game.cpp`, or else the one file that holds the game. Between two candidates nothing is guessed. */
export function chooseGameFile(files: SubmittedFile[], settings: Settings, notes: string[]): SubmittedFile {
  const entryPoint = entryPointIn(files, settings);
  const compilable = files.filter(({ path }) => isCompilable(path));
  const untesting = compilable.filter((file) => !isTestProgram(file));
  const sources = untesting.some((file) => defines(file, entryPoint)) ? untesting : compilable;
  const definers = sources.filter((file) => defines(file, entryPoint));
  const namesakes = sources.filter(
    (file) => baseName(file.path) === GAME_FILE && !yieldsTo(definers, file, files, settings),
  );
  const named = onlyFileNamed(GAME_FILE, namesakes);
  if (namesakes.length > 1) onlyFileNamed(HEADER_FILE, files);
  const distinct = definers.filter(
    (file, index) => definers.findIndex((other) => other.bytes.equals(file.bytes)) === index,
  );
  if (!named && distinct.length > 1) {
    throw new SubmissionError(
      `${listed(distinct.map(({ path }) => path))} each define ${entryPoint}, and no ${GAME_FILE} does. Hand in only the one to be graded.`,
    );
  }
  const misnamed = named || distinct[0] ? [] : misnamedSources(files);
  const chosen = named ?? distinct[0] ?? (sources.length === 1 && misnamed.length === 0 ? sources[0] : undefined);
  if (!chosen)
    throw new SubmissionError(
      [
        `There is no ${GAME_FILE}, and nothing in ${listed(sources.map(({ path }) => path))} defines ${entryPoint}.`,
        ...misnamed,
      ].join(' '),
    );
  if (chosen.bytes.length === 0) throw new SubmissionError(`${chosen.path} is an empty file.`);
  if (files.length > 1 && posix.basename(chosen.path) !== GAME_FILE)
    notes.push(`Took ${chosen.path} for ${GAME_FILE}.`);
  const passedOver = definers.filter((file) => !file.bytes.equals(chosen.bytes));
  if (passedOver.length > 0) notes.push(`Graded ${chosen.path}, not ${listed(passedOver.map(({ path }) => path))}.`);
  return chosen;
}
