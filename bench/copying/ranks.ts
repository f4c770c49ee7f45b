// Plants copies among work that was written apart, and counts those that rank above every other pair.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'd3-array';
import { createRandom } from '../../reference/random.ts';
import { FingerprintCache } from '../../src/app/classroom/similarity/fingerprint-cache.ts';
import { rankPairs } from '../../src/app/classroom/similarity/rank.ts';
import { templateOf } from '../../src/app/classroom/similarity/sources.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { packagePath } from '../../src/host/package.ts';
import { OWN_SOLUTIONS, solutionsIn } from '../accuracy/solutions.ts';
import { disguised, withExtras } from './disguise.ts';

const COPIES_IN_CLASS = 3;
const PACMAN_CLASSES = 10;
const DISGUISES = {
  'renamed and reordered': disguised,
  'also with idle statements': (files, random) => disguised(withExtras(files, random), random),
};

/** C_PACK names a checkout of pmorvalho/C-Pack-IPAs. */
export async function ranks() {
  const { SEED = '1231', YEARS = '4,5', C_PACK } = process.env;
  const template = templateOf(loadAssignment(packagePath('cases', 'pacman')));
  const solutions = solutionsIn(OWN_SOLUTIONS).map(({ files }) => files);
  await measure('Pac-Man', Array(PACMAN_CLASSES).fill(solutions), template, Number(SEED));
  for (const lab of C_PACK ? ['lab02', 'lab03', 'lab04'] : []) {
    const classes = YEARS.split(',').flatMap((year) => classesIn(join(C_PACK, 'all_submissions', `year-${year}`, lab)));
    await measure(`C-Pack-IPAs ${lab}`, classes, [], Number(SEED));
  }
}

/** One for each exercise, with each student's last submission. */
function classesIn(lab) {
  const within = (folder) =>
    readdirSync(folder)
      .sort()
      .map((name) => join(folder, name));
  const lastOf = (student) => within(within(student).at(-1)).find((path) => path.endsWith('.c'));
  return within(lab).map((exercise) =>
    within(exercise).map((student) => ({ 'main.c': readFileSync(lastOf(student), 'utf8') })),
  );
}

async function measure(title, classes, template, seed) {
  const cache = new FingerprintCache();
  const hashesOf = (files) => cache.hashesOf(Object.entries(files).map(([path, text]) => ({ path, text })));
  const given = await cache.hashesOf(template, 1);
  for (const [kind, disguise] of Object.entries(DISGUISES)) {
    const [copies, closest] = [[], []];
    for (const [index, works] of classes.entries()) {
      const random = createRandom(seed, index);
      const copied = new Set();
      while (copied.size < Math.min(COPIES_IN_CLASS, works.length)) copied.add(random.between(0, works.length - 1));
      const entrants = [];
      for (const [author, files] of works.entries()) {
        entrants.push({ author, hashes: await hashesOf(files) });
        if (copied.has(author)) entrants.push({ author, hashes: await hashesOf(disguise(files, random)) });
      }
      const { pairs } = await rankPairs(entrants, given);
      const others = pairs.filter(({ a, b }) => a.author !== b.author);
      // Real classes hold real copies, which no planted one can beat.
      const unlike = others.find(({ shareOfA, shareOfB }) => Math.min(shareOfA, shareOfB) < 1);
      closest.push(others[0].similarity);
      for (const [place, { a, b, similarity }] of pairs.entries())
        if (a.author === b.author)
          copies.push({
            similarity,
            isAboveAll: similarity > others[0].similarity,
            isAboveUnlike: similarity > unlike.similarity,
            isInTen: place < 10,
          });
    }
    const howMany = (key) => copies.filter((copy) => copy[key]).length;
    console.log(
      `${title}, ${classes.length} classes of ${classes.flat().length} works, ${kind}: of ${copies.length} copies,`,
      `${howMany('isAboveAll')} above all other pairs, ${howMany('isAboveUnlike')} above all that differ,`,
      `${howMany('isInTen')} in the first ten. Median ${median(copies, ({ similarity }) => similarity).toFixed(2)};`,
      `of the closest other pair ${median(closest).toFixed(2)}.`,
    );
  }
}
