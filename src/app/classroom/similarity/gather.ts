// Reads everyone who takes part in the comparison.
import { uniqBy } from 'es-toolkit';
import { messageOf } from '../../../api/errors.ts';
import { count, listed, shellWord } from '../../../api/words.ts';
import type { GradedClass } from '../graded-class.ts';
import type { Work } from '../ledger/kept-files.ts';
import { letTimersRun } from '../ledger/lock.ts';
import { realPath } from '../ledger/outputs.ts';
import { currentHandIn, type StudentRecord } from '../ledger/record.ts';
import { labelsOf, readEarlier } from './earlier.ts';
import type { FingerprintCache } from './fingerprint-cache.ts';
import type { Entrant } from './rank.ts';
import { MOST_BYTES, MOST_FILE_BYTES, MOST_FILES, sourcesOf } from './sources.ts';
import { keepEarlier, type StoredSide } from './stored.ts';
import { type Fault, faultsIn } from './wrong-behaviour.ts';

export interface Author extends Entrant {
  side: StoredSide;
}

export interface Gathered {
  /** This class first. */
  authors: Author[];
  /** By slug. */
  faults: Map<string, Fault[]>;
  /** The hashes of hand-ins that the results no longer hold. */
  lost: string[];
  remarks: string[];
}

const MOST_NAMED = 5;

/** The hash of the work that was graded, or of the hand-in where the grader failed. */
export function workOf(record: StudentRecord): string | undefined {
  return record.inputs?.submission ?? currentHandIn(record)?.hash;
}

export async function gather(
  graded: GradedClass,
  records: StudentRecord[],
  cache: FingerprintCache,
): Promise<Gathered> {
  const { ledger, assignment, settings } = graded;
  const gathered: Gathered = { authors: [], faults: new Map(), lost: [], remarks: [] };
  const names: Record<'executable' | 'unopened' | 'cut', string[]> = { executable: [], unopened: [], cut: [] };

  const enter = async (side: StoredSide, work: Work | undefined, earlierIn?: string): Promise<void> => {
    await letTimersRun();
    const sources = work ? await sourcesOf(side.name, work, assignment) : 'unopened';
    if (typeof sources === 'string') return void names[sources].push(side.name);
    if (sources.isCut) names.cut.push(side.name);
    const kept = earlierIn === undefined ? undefined : keepEarlier(ledger.folder, sources.files);
    gathered.authors.push({ side: { ...side, kept }, hashes: await cache.hashesOf(sources.files), earlierIn });
  };

  for (const record of records) {
    const hash = workOf(record);
    const work = hash === undefined ? undefined : ledger.store.files.read(hash);
    if (hash && !work) gathered.lost.push(hash);
    await enter({ name: record.name, slug: record.slug }, work);
    const report = ledger.store.readReport(record);
    if (report) gathered.faults.set(record.slug, faultsIn(report));
  }
  const against = earlierPaths(settings.against);
  for (const [index, label] of labelsOf(against).entries()) {
    const path = against[index] as string;
    const before = gathered.authors.length;
    try {
      await readEarlier(path, ledger.folder, assignment, (name, work) =>
        enter({ name: `${label}/${name}` }, work, label),
      );
      if (gathered.authors.length === before) throw new Error('it holds no source');
    } catch (error) {
      const [reason = ''] = messageOf(error).split('\n');
      const outcome = gathered.authors.length === before ? 'was not compared' : 'was only compared in part';
      gathered.remarks.push(
        `--against ${path} ${outcome}: ${reason.replace(/\.$/, '')}. To drop it, add --forget ${shellWord(path)}.`,
      );
    }
  }
  const limits = `${MOST_FILE_BYTES / 1024} KB a file, or ${MOST_BYTES / 1024} KB or ${MOST_FILES} files in all`;
  gathered.remarks.push(
    ...naming(names.executable, `Left out ${count(names.executable.length, 'executable')}, with no source`),
    ...naming(names.unopened, `Left out ${count(names.unopened.length, 'hand-in')} with no source that could be read`),
    ...naming(names.cut, `Files were left out for being over ${limits}`),
  );
  return gathered;
}

/** Each once. */
export function earlierPaths(against: string[] = []): string[] {
  return uniqBy(against, realPath);
}

/** A line about some students, if there are any. */
export function naming(names: string[], said: string): string[] {
  const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return names.length > 0 ? [`${said}: ${listed([...names.slice(0, MOST_NAMED), ...more])}.`] : [];
}
