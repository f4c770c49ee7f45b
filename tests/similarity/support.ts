import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { OWN_SOLUTIONS, solutionsIn } from '../../bench/accuracy/solutions.ts';
import { disguised } from '../../bench/copying/disguise.ts';
import { createRandom } from '../../reference/random.ts';
import { openLedger } from '../../src/app/classroom/ledger/ledger.ts';
import { comparePair, readPairs } from '../../src/app/classroom/similarity/pairs.ts';
import { writeSimilarity } from '../../src/app/classroom/similarity/write.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { packagePath } from '../../src/host/package.ts';
import { folderWith } from '../support/index.ts';

export const PACMAN = loadAssignment(packagePath('cases', 'pacman'));
/** Five unlike solutions, by name. */
export const APART = Object.fromEntries(solutionsIn(OWN_SOLUTIONS).map(({ name, files }) => [name, files]));
export const copyOf = (files, seed = 1) => disguised(files, createRandom(seed));
export const programWith = (settings = '', files = {}) =>
  loadAssignment(folderWith({ 'assignment.yaml': `game: program\n${settings}`, ...files }));

/** Results that hold these hand-ins, ungraded, once they have been compared. */
export async function compared(works, { assignment = PACMAN, against } = {}) {
  const ledger = openLedger(folderWith());
  const { folder, store } = ledger;
  const results = {
    folder,
    store,
    settings: { ...ledger.settings, against },
    said: '',
    handIn(name, texts) {
      const files = Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
      const record = store.records.find((one) => one.name === name) ?? store.create({ key: name, name, id: '' });
      record.handIns = [{ hash: store.files.keep({ files, notes: [] }) }];
    },
    async run() {
      results.said = (await writeSimilarity({ ledger, assignment, settings: results.settings })).join('\n');
      return results;
    },
    csv: () => readFileSync(join(folder, 'similarity.csv'), 'utf8'),
    rows: () => parse(results.csv(), { columns: true, bom: true }),
    pairs: () => readPairs(folder),
    pair: (...names) => results.pairs().find(({ a, b }) => names.includes(a.name) && names.includes(b.name)),
    view: (...names) => comparePair(results.pair(...names).id, store, assignment),
  };
  for (const [name, texts] of Object.entries(works)) results.handIn(name, texts);
  return results.run();
}
