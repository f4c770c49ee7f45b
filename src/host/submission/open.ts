import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ascending, group } from 'd3-array';
import { SubmissionError, UsageError } from '../../api/errors.ts';
import type { UnpackLimits } from '../../api/limits.ts';
import { isClutter, isCompilable, isSource, type Submission, type SubmittedFile } from '../../api/submission.ts';
import { count, listed } from '../../api/words.ts';
import { decodeLines, decodeText, encodingOf } from '../decode.ts';
import { hashOf } from '../hash.ts';
import { type Allowance, createAllowance } from './allowance.ts';
import { interpreterOf, openCommand, openScript } from './command.ts';
import { describeUnusable, isElf, isScript, isStaticElf, isZip } from './formats.ts';
import { readZip } from './zip.ts';

const DEEPEST_ZIP = 3;
const HAND_IN = 'Hand in the source files, as a .zip.';
const HAND_IN_OR_SCRIPT = 'Hand in C++ source, or one script that begins with a line such as #!/usr/bin/env python3.';

export interface OpenOptions {
  /** Further paths that a script may read. */
  allowed?: string[];
  /** A folder or zip may hold a script in place of C++. */
  findsScript?: boolean;
}

/** Opens whatever is at the path: a zip, a folder, one source file, an executable or a script. */
export async function openSubmission(
  path: string,
  limits: UnpackLimits,
  { allowed = [], findsScript = false }: OpenOptions = {},
): Promise<Submission> {
  if (!existsSync(path)) throw new UsageError(`${path}: no such file or folder`);
  const allowance = createAllowance(path, limits);
  const notes: string[] = [];
  const facts = statSync(path);
  if (facts.isDirectory()) return fromFiles(path, readFolder(path, allowance, notes), allowance, notes, findsScript);
  if (!facts.isFile()) throw new UsageError(`${path}: not a file or a folder`);
  allowance.spend(facts.size);
  const file = { path: basename(path), bytes: readFileSync(path) };
  if (isScript(file.bytes)) return { ...openCommand([...interpreterOf(file.bytes), path], allowed), name: path };
  const headers = isCompilable(path) ? headersBeside(path, file.bytes, allowance) : [];
  return fromFiles(path, [file, ...headers], allowance, notes, findsScript);
}

/** Makes a submission of files that are already in memory and paid for. */
export async function fromFiles(
  name: string,
  handedIn: SubmittedFile[],
  allowance: Allowance,
  notes: string[] = [],
  findsScript = false,
): Promise<Submission> {
  let files = await withZipsBesideSources(handedIn, allowance, notes);
  for (let depth = 0; depth < DEEPEST_ZIP && !files.some(({ path }) => isCompilable(path)); depth++) {
    const zips = files.filter((file) => isZip(file.bytes) && !/\.(docx|xlsx|pptx|odt)$/i.test(file.path));
    if (zips.length === 0) break;
    const unpacked = files.filter((file) => !zips.includes(file));
    for (const zip of zips) {
      if (depth > 0) notes.push(`Unpacked the inner zip ${zip.path}.`);
      const folder = zips.length > 1 ? `${zip.path}/` : '';
      const inside = await readZip(zip.path, zip.bytes, allowance, notes);
      unpacked.push(...inside.map((file) => ({ ...file, path: folder + file.path })));
    }
    files = withoutClutter(unpacked, notes);
  }
  const whole = withoutRepeats(files);
  files = withoutOuterFolders(whole, notes);
  const outerFolder = whole[0]?.path.slice(0, -(files[0]?.path.length ?? 0));
  const hash = hashOf(...files.flatMap((file) => [file.path, file.bytes]));
  if (files.some(({ path }) => isCompilable(path))) {
    return {
      kind: 'source',
      name,
      hash,
      notes,
      outerFolder,
      files: files.map((file) => asCompilerReadsIt(file, notes)),
    };
  }
  const [executable, ...others] = files.filter(({ bytes }) => isElf(bytes) && !describeUnusable(bytes));
  const [script, ...otherScripts] = findsScript && !executable ? files.filter(({ bytes }) => isScript(bytes)) : [];
  if (script && otherScripts.length === 0) return { ...openScript(script, files), name, hash, notes };
  if (!executable || others.length > 0)
    throw new SubmissionError(`${whyUnusable(name, files)} ${findsScript ? HAND_IN_OR_SCRIPT : HAND_IN}`);
  return { kind: 'executable', name, hash, notes, bytes: executable.bytes, isStatic: isStaticElf(executable.bytes) };
}

/** A zip beside loose sources adds the sources that they lack. It may as well be a stale copy, so the loose ones win. */
async function withZipsBesideSources(
  files: SubmittedFile[],
  allowance: Allowance,
  notes: string[],
): Promise<SubmittedFile[]> {
  if (!files.some(({ path }) => isCompilable(path))) return files;
  const merged = [...files];
  for (const zip of files.filter(({ path, bytes }) => /\.zip$/i.test(path) && isZip(bytes))) {
    const inside = await readZip(zip.path, zip.bytes, allowance, []).catch((error) => {
      if (!(error instanceof SubmissionError)) throw error;
      return [];
    });
    const names = new Set(merged.map(({ path }) => basename(path).toLowerCase()));
    const lacking = withoutOuterFolders(withoutClutter(inside, []), []).filter(
      ({ path }) => !names.has(basename(path).toLowerCase()),
    );
    const isNeeded = lacking.some(({ path }) => isCompilable(path));
    notes.push(
      isNeeded
        ? `Unpacked ${zip.path} beside the loose files, which win where both have one.`
        : `Graded the loose files, not ${zip.path}.`,
    );
    if (isNeeded)
      merged.push(...lacking.map((file) => ({ ...file, path: zip.path.replace(/[^/]*$/, '') + file.path })));
  }
  return merged;
}

export function readFolder(root: string, allowance: Allowance, notes: string[], within = ''): SubmittedFile[] {
  return readdirSync(join(root, within), { withFileTypes: true, encoding: 'buffer' }).flatMap((entry) => {
    const path = within + decodeText(entry.name);
    if (isClutter(path)) return [];
    // The name's own bytes, since it need not be UTF-8.
    const place = Buffer.concat([Buffer.from(`${join(root, within)}/`), entry.name]);
    if (entry.isDirectory() && existsSync(join(root, path))) return readFolder(root, allowance, notes, `${path}/`);
    if (!entry.isFile()) {
      notes.push(`Left out ${path}, which is ${entry.isSymbolicLink() ? 'a symbolic link' : 'not a readable file'}.`);
      return [];
    }
    allowance.spend(statSync(place).size);
    return [{ path, bytes: readFileSync(place) }];
  });
}

/** One source file brings along the headers that it includes from its own folder. */
function headersBeside(path: string, bytes: Buffer, allowance: Allowance, seen = new Set<string>()): SubmittedFile[] {
  return [...decodeLines(bytes).matchAll(/^\s*#\s*include\s*"([^"/\\\0]+\.h(?:pp|h)?)"/gim)].flatMap(
    ([, name = '']) => {
      const place = join(dirname(path), name);
      if (seen.has(name) || !existsSync(place) || !lstatSync(place).isFile()) return [];
      seen.add(name);
      allowance.spend(statSync(place).size);
      const header = readFileSync(place);
      return [{ path: name, bytes: header }, ...headersBeside(path, header, allowance, seen)];
    },
  );
}

function withoutClutter(files: SubmittedFile[], notes: string[]): SubmittedFile[] {
  const clutter = files.filter((file) => isClutter(file.path));
  if (clutter[0]) notes.push(`Ignored ${count(clutter.length, 'hidden or system file')}, such as ${clutter[0].path}.`);
  return files.filter((file) => !isClutter(file.path));
}

function withoutRepeats(files: SubmittedFile[]): SubmittedFile[] {
  const byPath = group(files, (file) => file.path);
  const kept: SubmittedFile[] = [];
  for (const [path, [first, ...repeats]] of byPath) {
    if (repeats.some((repeat) => !first?.bytes.equals(repeat.bytes))) {
      throw new SubmissionError(`There are two different files called ${path}. Hand in only the one to be graded.`);
    }
    const folders = path.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/'));
    const clash = folders.find((folder) => byPath.has(folder));
    if (clash !== undefined) throw new SubmissionError(`"${clash}" is both a file and a folder. Make the zip again.`);
    if (first) kept.push(first);
  }
  return kept.sort((a, b) => ascending(a.path, b.path));
}

function withoutOuterFolders(files: SubmittedFile[], notes: string[]): SubmittedFile[] {
  let outer = files[0]?.path.replace(/[^/]*$/, '') ?? '';
  while (!files.every((file) => file.path.startsWith(outer))) outer = outer.replace(/[^/]*\/$/, '');
  if (outer) notes.push(`Found the files inside ${outer}.`);
  return files.map((file) => ({ ...file, path: file.path.slice(outer.length) }));
}

function asCompilerReadsIt(file: SubmittedFile, notes: string[]): SubmittedFile {
  if (!isSource(file.path) || !encodingOf(file.bytes).startsWith('utf-16')) return file;
  notes.push(`${file.path} is saved as UTF-16, which g++ cannot read; it was converted. Save it as UTF-8.`);
  return { ...file, bytes: Buffer.from(decodeLines(file.bytes)) };
}

function whyUnusable(name: string, files: SubmittedFile[]): string {
  if (files.length === 0) return `${name} is empty: it holds no files.`;
  const known = files.flatMap(({ path, bytes }) => {
    const kind =
      describeUnusable(bytes) ??
      (/\.zip$/i.test(path) && !isZip(bytes) ? 'not a zip, whatever its name says' : undefined);
    return kind ? [`${path} is ${kind}.`] : [];
  });
  if (files.length === 1 && known[0]) return known[0];
  const names = listed([...files.slice(0, 8).map((file) => file.path), ...(files.length > 8 ? ['more'] : [])]);
  return [`Found no C or C++ source file, and no single executable, in ${names}.`, ...known.slice(0, 3)].join(' ');
}
