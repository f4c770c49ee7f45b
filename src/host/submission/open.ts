import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { uniqWith } from 'es-toolkit';
import { SubmissionError, UsageError } from '../../api/errors.ts';
import type { UnpackLimits } from '../../api/limits.ts';
import { isCompilable, type Submission, type SubmittedFile } from '../../api/submission.ts';
import { listed } from '../../api/words.ts';
import { hashOf } from '../hash.ts';
import { type Allowance, createAllowance } from './allowance.ts';
import { asArchive } from './archive.ts';
import { inMemory } from './bytes.ts';
import { isNamedAsArchive } from './choose.ts';
import { interpreterOf, openCommand, openScript } from './command.ts';
import { readEntries } from './entries.ts';
import { entryOnDisk, headersBeside, modulesImported, readFolder } from './folder.ts';
import { archiveFormatOf, describeUnusable, isElf, isScript, isStaticElf } from './formats.ts';
import { misnamedSources } from './misnamed.ts';
import { languageOf } from './scripts.ts';
import { asCompilerReadsIt, withNamesAsTyped, withoutOuterFolders, withoutRepeats } from './tidy.ts';
import { unpackArchives } from './unpack.ts';

const HAND_IN = 'Hand in the source files, as a .zip.';
const HAND_IN_OR_SCRIPT = 'Hand in C++ source, or one script that begins with a line such as #!/usr/bin/env python3.';
const HAND_IN_PROGRAM = 'Hand in C, C++, Python or JavaScript source: a .c, .cpp, .py or .js file, or a .zip of them.';

export interface OpenOptions {
  /** Further paths that a script may read. */
  allowed?: string[];
  /** A folder or archive may hold a script in place of C++. */
  findsScript?: boolean;
  /** Beside C and C++, what is taken as source: scripts with their modules, or any files at all. */
  takes?: 'scripts' | 'anything';
  /** A file that lies in or beside the submission, and is the course's. Both paths are real and absolute. */
  isWithheld?(path: string, submission: string): boolean;
}

/** Opens whatever is at the path: an archive, a folder, one source file, an executable or a script. */
export async function openSubmission(
  path: string,
  limits: UnpackLimits,
  options: OpenOptions = {},
): Promise<Submission> {
  if (!existsSync(path)) throw new UsageError(`${path}: no such file or folder`);
  const allowance = createAllowance(path, limits);
  const notes: string[] = [];
  const facts = statSync(path);
  const place = realpathSync(path);
  const own = (files: SubmittedFile[], folder: string): SubmittedFile[] =>
    files.filter((file) => !options.isWithheld?.(join(realpathSync(folder), file.path), place));
  if (facts.isDirectory())
    return fromFiles(path, own(await readFolder(path, allowance, notes), path), allowance, notes, options);
  if (!facts.isFile()) throw new UsageError(`${path}: not a file or a folder`);
  const entry = entryOnDisk(basename(path), path, facts);
  // What the user names is never litter, so only its size can keep it from being read.
  if (allowance.spare(entry.size)) {
    return fromFiles(path, await readEntries(path, [entry], allowance, notes), allowance, notes, options);
  }
  const file = { path: entry.path, bytes: await entry.read() };
  if (await asArchive(file.path, inMemory(file.bytes))) return fromFiles(path, [file], allowance, notes, options);
  if (isScript(file.bytes) && !options.takes)
    return { ...openCommand([...interpreterOf(file.bytes), path], options.allowed), name: path };
  if (options.takes && languageOf(file)) {
    const modules = own(await modulesImported(path, file, allowance), dirname(path));
    const opened = await fromFiles(path, [file, ...modules], allowance, notes, options);
    return opened.kind === 'source' ? { ...opened, entry: file.path.normalize('NFC') } : opened;
  }
  const headers = isCompilable(path) ? own(await headersBeside(path, file, allowance, notes), dirname(path)) : [];
  return fromFiles(path, [file, ...headers], allowance, notes, options);
}

/** Makes a submission of files that are already in memory and paid for. */
export async function fromFiles(
  name: string,
  handedIn: SubmittedFile[],
  allowance: Allowance,
  notes: string[] = [],
  { findsScript = false, takes }: OpenOptions = {},
): Promise<Submission> {
  const unpacked = await unpackArchives(handedIn, allowance, notes);
  const whole = withoutRepeats(withNamesAsTyped(unpacked));
  const files = withoutOuterFolders(whole, notes);
  const outerFolder = whole[0]?.path.slice(0, -(files[0]?.path.length ?? 0));
  const hash = hashOf(...files.flatMap((file) => [file.path, file.bytes]));
  const hasExecutable = (): boolean => files.some(({ bytes }) => isElf(bytes));
  const isSource = (file: SubmittedFile): boolean =>
    isCompilable(file.path) ||
    takes === 'anything' ||
    // Beside an executable, a shell script is most likely what built or tested it.
    (takes === 'scripts' && (languageOf(file) === 'other' ? !hasExecutable() : languageOf(file) !== undefined));
  if (files.some(isSource)) {
    return {
      kind: 'source',
      name,
      hash,
      notes,
      outerFolder,
      files: files.map((file) => asCompilerReadsIt(file, notes)),
    };
  }
  const executables = files.filter(({ bytes }) => isElf(bytes) && !describeUnusable(bytes));
  const [executable, ...others] = uniqWith(executables, (a, b) => a.bytes.equals(b.bytes));
  const [script, ...otherScripts] = findsScript && !executable ? files.filter(({ bytes }) => isScript(bytes)) : [];
  if (script && otherScripts.length === 0) return { ...openScript(script, files), name, hash, notes };
  if (!executable || others.length > 0) {
    const advice = takes ? HAND_IN_PROGRAM : findsScript ? HAND_IN_OR_SCRIPT : HAND_IN;
    throw new SubmissionError(`${whyUnusable(name, files, notes)} ${advice}`);
  }
  return { kind: 'executable', name, hash, notes, bytes: executable.bytes, isStatic: isStaticElf(executable.bytes) };
}

/** With the notes where they may hold the cause, since a submission that is not opened has no other place for them. */
function whyUnusable(name: string, files: SubmittedFile[], notes: string[]): string {
  if (files.length === 0 && notes.length === 0) return `${name} is empty: it holds no files.`;
  if (files.length === 0) return [`${name} holds no file that can be graded.`, ...notes].join(' ');
  const known = files.flatMap(({ path, bytes }) => {
    const kind = describeUnusable(bytes) ?? describeUnopened(path, bytes);
    return kind ? [`${path} is ${kind}.`] : [];
  });
  const misnamed = misnamedSources(files);
  if (misnamed.length > 0) return misnamed.join(' ');
  if (files.length === 1 && known[0]) return known[0];
  const names = listed([...files.slice(0, 8).map((file) => file.path), ...(files.length > 8 ? ['more'] : [])]);
  const lack = `Found no C or C++ source file, and no single executable, in ${names}.`;
  return [lack, ...known.slice(0, 3), ...notes].join(' ');
}

function describeUnopened(path: string, bytes: Buffer): string | undefined {
  if (!isNamedAsArchive(path)) return undefined;
  if (archiveFormatOf(bytes)) return 'an archive inside too many others';
  return `not ${/\.zip$/i.test(path) ? 'a zip' : 'an archive'}, whatever its name says`;
}
