// Which files of a hand-in are compared.
import { isUtf8 } from 'node:buffer';
import { sortBy, uniqBy } from 'es-toolkit';
import { SubmissionError } from '../../../api/errors.ts';
import { isSource, type SubmittedFile } from '../../../api/submission.ts';
import { type Assignment, PROVIDED_FOLDER } from '../../../core/assignment.ts';
import { decodeLines } from '../../../host/decode.ts';
import { readIfThere } from '../../../host/files.ts';
import { createAllowance } from '../../../host/submission/allowance.ts';
import { fromFiles } from '../../../host/submission/open.ts';
import { languageOf } from '../../../host/submission/scripts.ts';
import { readProvided } from '../../../kit/cpp/provided.ts';
import { isBuildFile, isGenerated } from '../../../kit/cpp/roles.ts';
import { openingFor } from '../../pipeline/opening.ts';
import type { Work } from '../ledger/kept-files.ts';
import type { SourceFile } from './types.ts';

export interface Sources {
  files: SourceFile[];
  /** A limit kept some of the student's own code out. */
  isCut: boolean;
}

export type NoSource = 'executable' | 'unopened';

export const MOST_FILE_BYTES = 128 * 1024;
export const MOST_BYTES = 512 * 1024;
export const MOST_FILES = 200;

const LIBRARY_FOLDER = /(^|\/)(third[-_]?party|vendor|extern(al)?|node_modules|site-packages|\.?venv|googletest)\//i;
const LIBRARY_NAME =
  /(^|\/)((catch2?|json)\.hpp|(doctest|acutest|uthash|stb_\w+)\.h|(catch_amalgamated|gtest|gmock)\b[^/]*|[^/]*\.min\.js)$/i;
const LICENCE =
  /SPDX-License-Identifier|Permission is hereby granted|Redistribution and use in source|General Public License|Apache License/;
const NOT_CODE =
  /(^|\/)(\.|readme|licen[cs]e)|\.(md|txt|in|out|log|csv|tsv|json|xml|ya?ml|toml|lock|iml|pdf|rtf|svg)$/i;

/** Every version in the hand-in counts, since an earlier one may be the one that was copied. */
export async function sourcesOf(name: string, work: Work, assignment: Assignment): Promise<Sources | NoSource> {
  if ('refusal' in work) return 'unopened';
  // Grading opens a game's script as a command, which has no files to read.
  const takes = openingFor(assignment).takes ?? 'scripts';
  try {
    const opened = await fromFiles(name, work.files, createAllowance(name, assignment.limits.unpack), [], { takes });
    if (opened.kind !== 'source') return 'executable';
    const sources = withinLimits(withoutLibraries(codeAmong(opened.files, assignment)));
    return sources.files.length > 0 || sources.isCut ? sources : 'unopened';
  } catch (error) {
    if (error instanceof SubmissionError) return 'unopened';
    throw error;
  }
}

/** All the code that the course gives its students. */
export function templateOf(assignment: Assignment): SourceFile[] {
  const { game } = assignment;
  const kit = Object.entries(game.kit?.(assignment).files ?? {}).flatMap(([path, content]) =>
    [PROVIDED_FOLDER, 'template'].includes(path.split('/')[0] ?? '') ? { path, bytes: Buffer.from(content) } : [],
  );
  // Unlike `readProvided`, this reaches into folders.
  const own = assignment.provided.map((path) => ({ path, bytes: readIfThere(path) ?? Buffer.alloc(0) }));
  const all = [...(game.provided?.(assignment) ?? []), ...readProvided(assignment), ...kit, ...own];
  const code = all.filter((file) => isProgramText(file) && file.bytes.length <= MOST_BYTES);
  return uniqBy(code.map(decoded), ({ text }) => text);
}

function codeAmong(files: SubmittedFile[], assignment: Assignment): SubmittedFile[] {
  const { takes } = openingFor(assignment);
  if (takes === 'anything') return files.filter(isProgramText);
  const compiled = files.filter(({ path }) => isSource(path));
  // Beside a game's C++, a script is what built or tested it.
  return !takes && compiled.length > 0 ? compiled : files.filter((file) => isSource(file.path) || languageOf(file));
}

function isProgramText({ path, bytes }: SubmittedFile): boolean {
  return isSource(path) || !(NOT_CODE.test(path) || isBuildFile(path) || bytes.includes(0));
}

/** Two students who use one library have not copied. Work that all looks like a library is the student's own. */
function withoutLibraries(files: SubmittedFile[]): SubmittedFile[] {
  const named = files.filter(
    ({ path }) => !isGenerated(path) && !LIBRARY_FOLDER.test(path) && !LIBRARY_NAME.test(path),
  );
  const isLicensed = ({ bytes }: SubmittedFile): boolean => LICENCE.test(bytes.toString('latin1', 0, 2000));
  const unlicensed = named.filter((file) => !isLicensed(file));
  // A student who puts a licence on their work does not put it on the course's header.
  const hasProgram = unlicensed.some(({ path }) => !/\.h\w*$/i.test(path));
  return hasProgram ? unlicensed : named.length > 0 ? named : files;
}

/** Files near the top come first, as the likeliest to be the work itself. */
function withinLimits(all: SubmittedFile[]): Sources {
  const distinct = uniqBy(sortBy(all, [({ path }) => path.split('/').length, 'path']), ({ bytes }) =>
    bytes.toString('latin1'),
  );
  const files: SourceFile[] = [];
  let room = MOST_BYTES;
  for (const file of distinct) {
    if (file.bytes.length > Math.min(room, MOST_FILE_BYTES) || files.length === MOST_FILES) continue;
    room -= file.bytes.length;
    files.push(decoded(file));
  }
  return { files, isCut: files.length < distinct.length };
}

function decoded({ path, bytes }: SubmittedFile): SourceFile {
  // Guessing an encoding takes longer than parsing the file.
  const text = isUtf8(bytes) ? new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n') : decodeLines(bytes);
  return { path, text };
}
