// The work that `--against` names.
import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { SubmissionError } from '../../../api/errors.ts';
import type { Assignment } from '../../../core/assignment.ts';
import { readIfThere } from '../../../host/files.ts';
import { hashOf } from '../../../host/hash.ts';
import { withDownload } from '../download.ts';
import { KeptFiles, type Work } from '../ledger/kept-files.ts';
import { realPath } from '../ledger/outputs.ts';
import type { StudentRecord } from '../ledger/record.ts';
import { jsonIn } from '../ledger/sealed.ts';
import { SETTINGS_FILE } from '../ledger/settings.ts';
import { stemOf } from '../names.ts';

type Visit = (name: string, work: Work) => Promise<void>;

/** What stands before the names from each path: its own name, with as many of its folders as tell it from the others. */
export function labelsOf(paths: string[]): string[] {
  const parts = paths.map((path) => {
    const whole = resolve(path);
    const name = basename(whole);
    return [...whole.split('/').slice(1, -1), statSync(whole).isFile() ? stemOf(name) : name];
  });
  const labelsAt = (depth: number): string[] => parts.map((own) => own.slice(-depth).join('/'));
  for (let depth = 1; parts.some(({ length }) => length >= depth); depth++)
    if (new Set(labelsAt(depth)).size === paths.length) return labelsAt(depth);
  return labelsAt(1).map((label, index) => `${label} #${index + 1}`);
}

/** Changes when any file under the path does, and reads none of them. */
export function stampOf(path: string, results: string): string {
  const own = realPath(results);
  const stampsUnder = (place: string, depth: number): string[] => {
    try {
      // As in a download, links are followed only near the top, where staff gather a class by them.
      const facts = depth <= 1 ? statSync(place) : lstatSync(place);
      if (!facts.isDirectory()) return [`${basename(place)} ${facts.size} ${facts.ctimeMs}`];
      if (place === own) return [];
      return [basename(place), ...readdirSync(place).flatMap((name) => stampsUnder(join(place, name), depth + 1))];
    } catch {
      return ['unreadable'];
    }
  };
  return hashOf(stampsUnder(realPath(path), 0).join('\n'));
}

/** Visits each hand-in of a download in any layout, or of an earlier results folder. */
export async function readEarlier(path: string, results: string, assignment: Assignment, visit: Visit): Promise<void> {
  if (realPath(path) === realPath(results)) throw new Error('it is the folder of these results');
  if (existsSync(join(path, SETTINGS_FILE)) && existsSync(join(path, 'records'))) return readResults(path, visit);
  if (existsSync(join(path, 'records')) && existsSync(join(path, 'students')))
    throw new Error('these results kept no source. Name the download that they were made from');
  await withDownload(path, { except: [results] }, async ({ students, strays }) => {
    const names = [...students, ...strays].map(({ name }) => basename(name));
    if (names.includes('records') && names.includes('students'))
      throw new Error('it holds the results of a class. Unpack it, and name the folder that has ledger.json');
    for (const student of students) {
      const work = await student.load(assignment.limits.unpack, assignment.game.expectedFiles ?? []).catch((error) => {
        if (error instanceof SubmissionError) return { refusal: error.message };
        throw error;
      });
      await visit(student.name, work);
    }
  });
}

/** Not through a `Store`, which mends the files that it reads. */
async function readResults(folder: string, visit: Visit): Promise<void> {
  const records = join(folder, 'records');
  const kept = new KeptFiles(join(records, 'handed-in'));
  for (const file of readdirSync(records).sort()) {
    if (!file.endsWith('.record.json')) continue;
    const { name = file, inputs } = (jsonIn(readIfThere(join(records, file))) ?? {}) as Partial<StudentRecord>;
    await visit(name, (inputs && kept.read(inputs.submission)) ?? { refusal: 'not kept' });
  }
}
