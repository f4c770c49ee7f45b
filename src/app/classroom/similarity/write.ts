import { join } from 'node:path';
import { sortBy, uniq } from 'es-toolkit';
import { messageOf } from '../../../api/errors.ts';
import { readIfThere, writeWhole } from '../../../host/files.ts';
import { hashOf } from '../../../host/hash.ts';
import { packageVersion } from '../../../host/package.ts';
import type { GradedClass } from '../graded-class.ts';
import { SIMILARITY, setAsideIfEdited } from '../ledger/outputs.ts';
import type { StudentRecord } from '../ledger/record.ts';
import { compareClass } from './compare-class.ts';
import { labelsOf, stampOf } from './earlier.ts';
import { FingerprintCache } from './fingerprint-cache.ts';
import { METHOD } from './fingerprints.ts';
import { earlierPaths, workOf } from './gather.ts';
import { templateOf } from './sources.ts';
import { dropEarlierExcept, isStored, type LastRun, readStored, writeStored } from './stored.ts';
import type { SourceFile } from './types.ts';

/** Brings similarity.csv up to date, and gives the lines that staff are told. It never stops a run. */
export async function writeSimilarity(graded: GradedClass): Promise<string[]> {
  const path = join(graded.ledger.folder, SIMILARITY);
  try {
    const { summary, remarks } = await bringUpToDate(graded, path);
    return [`${summary}: ${path}`, ...remarks.map((remark) => `  ${remark}`)];
  } catch (error) {
    return [`${path} was not brought up to date: ${messageOf(error)}. No grade depends on it.`];
  }
}

async function bringUpToDate(graded: GradedClass, path: string): Promise<Pick<LastRun, 'summary' | 'remarks'>> {
  const { folder, store } = graded.ledger;
  const records = sortBy(store.records, ['name', 'slug']);
  const template = templateOf(graded.assignment);
  const inputs = inputsOf(graded, records, template);
  const last = readStored(folder, 'last-run');
  const present = hashOf(readIfThere(path) ?? '');
  const isCurrent =
    last?.inputs === inputs &&
    last.written[0] === present &&
    last.needs.every((name) => isStored(folder, name)) &&
    !last.lost.some((hash) => store.files.read(hash));
  if (isCurrent) return last;

  const cache = new FingerprintCache(readStored(folder, 'fingerprints'));
  const { csv, stored, lost, summary, remarks } = await compareClass(graded, records, template, cache);
  const setAside = setAsideIfEdited(folder, SIMILARITY, [hashOf(csv), ...(last?.written ?? [])]);
  const needs = ['pairs', ...uniq(stored.sides.flatMap(({ kept }) => kept ?? []))];
  const written = [hashOf(csv), ...(last?.written.includes(present) ? [present] : [])];
  // First without the inputs, so that a run that is stopped here neither trusts the table nor takes it for an edit.
  const run = { written, needs, lost, summary, remarks };
  writeStored(folder, 'last-run', run);
  writeStored(folder, 'fingerprints', cache.used);
  writeStored(folder, 'pairs', stored);
  writeWhole(path, csv);
  dropEarlierExcept(folder, needs);
  writeStored(folder, 'last-run', { ...run, inputs });
  return { summary, remarks: [...remarks, ...setAside] };
}

/** Marks are no part of it, so giving one costs no comparison. */
function inputsOf(
  { ledger, settings, assignment }: GradedClass,
  records: StudentRecord[],
  template: SourceFile[],
): string {
  const against = earlierPaths(settings.against);
  return hashOf(
    JSON.stringify([
      [METHOD, packageVersion(), assignment.hash, template.map(({ text }) => text)],
      records.map((record) => [record.slug, record.name, workOf(record), record.reportSeal]),
      [labelsOf(against), against.map((path) => stampOf(path, ledger.folder))],
    ]),
  );
}
