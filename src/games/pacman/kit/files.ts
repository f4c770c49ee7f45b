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
  return readProvided(assignment).map((file) =>
    isHeader(file) ? amended(file, (text) => amendedHeader(text, settings, isWanted)) : withOwnNames(file, settings),
  );
}

export function withOwnNames(file: SubmittedFile, settings: Settings): SubmittedFile {
  return isSource(file.path) ? amended(file, (text) => inOwnNames(text, settings)) : file;
}

export function kitFiles(assignment: AssignmentView<Settings>): Kit {
  const notes = headerNotes(assignment);
  const sources = providedFiles(assignment).filter(({ path }) => isSource(path) && !path.startsWith('.'));
  const files = uniqBy(sources, ({ path }) => baseName(path));
  return {
    files: Object.fromEntries(files.map(({ path, bytes }) => [`provided/${path}`, bytes])),
    manual: manualOf(assignment.settings),
    notes,
  };
}

/** A file that needs no change keeps its bytes, whatever their encoding. */
function amended(file: SubmittedFile, amend: (text: string) => string): SubmittedFile {
  const text = sourceText(file.bytes);
  const changed = amend(text);
  return changed === text ? file : { ...file, bytes: Buffer.from(changed) };
}

function isHeader({ path }: SubmittedFile): boolean {
  return baseName(path) === HEADER_FILE;
}

/** A value that staff have set by hand may be the one that they mean, so it is neither replaced nor handed out. */
function headerNotes(assignment: AssignmentView<Settings>): string[] {
  const { settings, folder } = assignment;
  const [own, builtIn] = readProvided(assignment).filter(isHeader);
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
