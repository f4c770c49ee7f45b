import { join } from 'node:path';
import { uniqBy } from 'es-toolkit';
import type { AssignmentView } from '../../../api/assignment.ts';
import { UsageError } from '../../../api/errors.ts';
import type { Kit } from '../../../api/game.ts';
import { isSource, type SubmittedFile } from '../../../api/submission.ts';
import { baseName } from '../../../kit/cpp/includes.ts';
import { readProvided } from '../../../kit/cpp/provided.ts';
import { codeOf } from '../../../kit/cpp/roles.ts';
import { sourceText } from '../../../kit/cpp/source-text.ts';
import { mentionOf } from '../../../kit/cpp/variable-uses.ts';
import { plainText } from '../../../kit/cpp/versions/rivals.ts';
import { inOwnNames } from '../names.ts';
import { HEADER_FILE } from '../program/choose-files.ts';
import type { Settings } from '../settings.ts';
import { amendedHeader, disagreementsIn } from './header.ts';
import { manualOf } from './manual.ts';

/**
 * The course's provided files and then the built-in ones, with this year's names and constants. Given the files of a
 * submission, the header gains only the constants that those use, since any other could clash with a name of theirs.
 */
export function providedFiles(assignment: AssignmentView<Settings>, handedIn?: SubmittedFile[]): SubmittedFile[] {
  const { settings } = assignment;
  const code = handedIn?.flatMap((file) => (isSource(file.path) ? [codeOf(file)] : [])).join('\n');
  const isWanted = (name: string): boolean =>
    code === undefined ||
    (mentionOf(name).test(code) && !new RegExp(String.raw`define\s+${name}\b|\b${name}\s*(=(?!=)|\{)`).test(code));
  return asStored(assignment).map((file) => {
    if (!isSource(file.path)) return file;
    const text = sourceText(file.bytes);
    const amended = isHeader(file) ? amendedHeader(text, settings, isWanted) : inOwnNames(text, settings);
    return amended === text ? file : { ...file, bytes: Buffer.from(amended) };
  });
}

export function kitFiles(assignment: AssignmentView<Settings>): Kit {
  const notes = headerNotes(assignment);
  const files = uniqBy(providedFiles(assignment), ({ path }) => baseName(path));
  return {
    provided: Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])),
    manual: manualOf(assignment.settings),
    notes,
  };
}

/** A module that extends the game may give it another name. */
function asStored(assignment: AssignmentView<Settings>): SubmittedFile[] {
  return readProvided({ ...assignment, gameName: 'pacman' });
}

function isHeader({ path }: SubmittedFile): boolean {
  return baseName(path) === HEADER_FILE;
}

/** A value that staff have set by hand may be the one that they mean, so it is neither replaced nor handed out. */
function headerNotes(assignment: AssignmentView<Settings>): string[] {
  const { settings, folder } = assignment;
  const [own, builtIn] = asStored(assignment).filter(isHeader);
  if (!own || !builtIn || plainText(own) === plainText(builtIn)) return [];
  const [path, text] = [join(folder, 'provided', own.path), sourceText(own.bytes)];
  const disagreements = disagreementsIn(text, settings);
  const conflicts = disagreements.flatMap(({ name, line, found, literal, handouts }) =>
    found !== undefined && found !== handouts
      ? [`${path}:${line}: ${name} is ${found}, but students are graded by assignment.yaml, which makes it ${literal}.`]
      : [],
  );
  if (conflicts.length > 0) throw new UsageError(`${conflicts.join('\n')}\nChange one or the other, and export again.`);
  const unchecked = disagreements.flatMap(({ name, line, found, literal }) =>
    found === undefined ? [`${path}:${line}: ${name} is not a plain value, so check that it comes to ${literal}.`] : [],
  );
  const kept = `The kit's ${own.path} has your edits, and the names and constants of assignment.yaml. ${path} is as it was.`;
  return [...(amendedHeader(text, settings) === text ? [] : [kept]), ...unchecked];
}
