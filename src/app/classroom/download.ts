import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ascending, group } from 'd3-array';
import { SubmissionError, UsageError } from '../../api/errors.ts';
import { isClutter, isCompilable, isSource, type SubmittedFile } from '../../api/submission.ts';
import { decodeText } from '../../host/decode.ts';
import { isWithin } from '../../host/files.ts';
import { type Allowance, createAllowance } from '../../host/submission/allowance.ts';
import { readFolder } from '../../host/submission/open.ts';
import { withZip, type ZipEntry } from '../../host/submission/zip.ts';
import { canvasOwner, moodleOwner, type Owner, plainOwner, withoutResubmissionNumber } from './names.ts';
import type { Download, Layout, Student } from './student.ts';

export interface DownloadOptions {
  /** Left out, where they lie inside the download: the results, and the staff's own files. */
  except: string[];
  layout?: Layout;
  /** Of names that do not state their own. */
  encoding?: string;
}

/** A file or folder at the top of the download. */
interface Entry {
  name: string;
  isFolder: boolean;
  /** A folder's files by their path in it; a file with an empty path. */
  read(allowance: Allowance, notes: string[]): Promise<SubmittedFile[]>;
}

/** Calls `use` with the students of a folder or a zip, in order of name. */
export async function withDownload<Result>(
  path: string,
  { except, layout = 'plain' }: DownloadOptions,
  use: (download: Download) => Promise<Result>,
): Promise<Result> {
  if (!existsSync(path)) throw new UsageError(`${path}: no such file or folder`);
  const useEntries = (entries: Entry[]): Promise<Result> => {
    if (entries.length === 0) throw new UsageError(`${path} holds no submissions`);
    return use({ layout, students: studentsOf(entries), strays: [] });
  };
  if (statSync(path).isDirectory()) return useEntries(folderEntries(path, except));
  return withZip(path, path, (files) =>
    useEntries(zipEntries(files.filter((file) => file.refusal || !isClutter(file.path)))),
  ).catch((error) => {
    throw error instanceof SubmissionError ? new UsageError(error.message) : error;
  });
}

function folderEntries(folder: string, except: string[]): Entry[] {
  return readdirSync(folder, { encoding: 'buffer' }).flatMap((rawName): Entry[] => {
    const name = decodeText(rawName);
    const place = Buffer.concat([Buffer.from(`${folder}/`), rawName]);
    if (isClutter(name) || except.some((own) => isWithin(resolve(own), resolve(folder, name)))) return [];
    const facts = statSync(place, { throwIfNoEntry: false });
    const read = async (allowance: Allowance, notes: string[]): Promise<SubmittedFile[]> => {
      if (facts?.isDirectory()) return readFolder(join(folder, name), allowance, notes);
      if (!facts?.isFile()) throw new SubmissionError(`${name} is a broken link, or not a file.`);
      allowance.spend(facts.size);
      return [{ path: '', bytes: readFileSync(place) }];
    };
    return [{ name, isFolder: facts?.isDirectory() ?? false, read }];
  });
}

function zipEntries(files: ZipEntry[]): Entry[] {
  const topOf = ({ path }: ZipEntry): string => path.split('/')[0] ?? '';
  const inner = (file: ZipEntry): ZipEntry => ({ ...file, path: file.path.slice(topOf(file).length + 1) });
  const tops = group(files, topOf);
  const [only = ''] = tops.keys();
  // Zipping the folder of submissions puts one folder around them all.
  const within = [...group(files.map(inner), topOf).keys()];
  const holdsStudents =
    within.length > 1 &&
    within.every((name) => !isSource(name) || isCompilable(name) || canvasOwner(name) || moodleOwner(name));
  if (tops.size === 1 && !moodleOwner(only) && holdsStudents) return zipEntries(files.map(inner));
  return [...tops].map(([name, own]) => ({
    name,
    isFolder: own.some(({ path }) => path !== name),
    async read(allowance) {
      const read: SubmittedFile[] = [];
      for (const file of own.map(inner)) {
        if (file.refusal) throw new SubmissionError(`${name} was refused: ${file.refusal}.`);
        allowance.spend(file.size);
        read.push({ path: file.path, bytes: await file.read() });
      }
      return read;
    },
  }));
}

function studentsOf(entries: Entry[]): Student[] {
  // Two numbers in a name may be a date. A Canvas download is made of such names, with one student to each user id.
  const canvasOwners = entries.flatMap(({ name, isFolder }) => (isFolder ? [] : (canvasOwner(name) ?? [])));
  const isEachIdOnes = [...group(canvasOwners, ({ id }) => id)].every(
    ([id, own]) => new Set(own.flatMap(({ name }) => (name === id ? [] : [name]))).size <= 1,
  );
  const isCanvas = canvasOwners.length * 2 >= entries.length && isEachIdOnes;
  const owned = entries
    .toSorted((a, b) => ascending(a.name, b.name))
    .map((entry) => ({
      entry,
      owner:
        moodleOwner(entry.name) ??
        (isCanvas ? canvasOwner(entry.name) : undefined) ??
        plainOwner(entry.name, entry.isFolder),
    }));
  const students = [...group(owned, ({ owner }) => owner.key).values()].map(studentOf);
  const namesakes = group(students, ({ name }) => name);
  return students.map((student) =>
    (namesakes.get(student.name)?.length ?? 0) > 1 ? { ...student, name: `${student.name}_${student.id}` } : student,
  );
}

function studentOf(owned: { entry: Entry; owner: Owner }[]): Student {
  const { key = '', name = '', id = '' } = owned[0]?.owner ?? {};
  return {
    key,
    name,
    id,
    isMarkedLate: owned.some(({ owner }) => owner.isMarkedLate),
    async load(limits, expectedNames) {
      const allowance = createAllowance(name, limits);
      const [files, notes]: [SubmittedFile[], string[]] = [[], []];
      for (const { entry, owner } of owned) {
        const fileName = key.startsWith('canvas')
          ? withoutResubmissionNumber(owner.fileName, expectedNames)
          : owner.fileName;
        if (fileName !== owner.fileName) notes.push(`Took ${owner.fileName} for ${fileName}.`);
        files.push(
          ...(await entry.read(allowance, notes)).map((file) => ({
            ...file,
            path: file.path || fileName || entry.name,
          })),
        );
      }
      return { files, notes };
    },
  };
}
