// Dolos's own index compares every pair in time quadratic in the files' length, so pairs are counted here.
import { group } from 'd3-array';
import { sumBy, uniq } from 'es-toolkit';
import { letTimersRun } from '../ledger/lock.ts';

export interface Entrant {
  hashes: Uint32Array;
  /** The `--against` that it came from. Missing for this class. */
  earlierIn?: string;
}

export interface Ranked<One> {
  a: One;
  b: One;
  similarity: number;
  /** How much of each one's own code the other has. */
  shareOfA: number;
  shareOfB: number;
  sharedFingerprints: number;
}

export interface Ranking<One> {
  /** The most alike first. */
  pairs: Ranked<One>[];
  /** Before the cap. */
  pairCount: number;
  /** The template's fingerprints, and those that most of a class has. */
  leftOut: Set<number>;
  /** Those of this class who have code beyond the template, nearly all of which most of a class has too. */
  allCommon: One[];
}

/** Every pair of a class of 100. */
export const MOST_PAIRS = 5000;
/** So many with the same code may be copies, however small the class. */
const SMALL_GROUP = 4;
/** Work with less code of its own than this counts as having this much, so that a few equal lines give no high figure. */
const LEAST_WEIGHT = 30;
/** At 0, a stub that lies within another's work would tie with a copy. At 0.5, padding a copy would go far to hide it. */
const PULL_OF_LARGER = 0.25;
const NEARLY_ALL = 0.9;

/** This class's entrants come first. */
export async function rankPairs<One extends Entrant>(entrants: One[], template: Uint32Array): Promise<Ranking<One>> {
  const leftOut = new Set([...template, ...(await commonAmong(entrants))]);
  const own = entrants.map(({ hashes }) => hashes.filter((hash) => !leftOut.has(hash)));
  const holders = await holdersOf(own);
  const weightOf = (hash: number): number => rarity(holders.get(hash)?.length ?? 1, entrants.length);
  const weights = own.map((hashes) => sumBy([...hashes], weightOf));
  const current = entrants.filter(({ earlierIn }) => earlierIn === undefined);
  const shortlist = new Shortlist<One>();
  let pairCount = 0;
  for (const [first, a] of current.entries()) {
    await letTimersRun();
    const [shared, counts] = [new Float64Array(entrants.length), new Uint32Array(entrants.length)];
    for (const hash of own[first] ?? []) {
      const weight = weightOf(hash);
      for (const other of holders.get(hash) ?? []) {
        if (other <= first) continue;
        shared[other] = (shared[other] ?? 0) + weight;
        counts[other] = (counts[other] ?? 0) + 1;
      }
    }
    for (let second = first + 1; second < entrants.length; second++, pairCount++) {
      const [both = 0, ofA = 0, ofB = 0] = [shared[second], weights[first], weights[second]];
      shortlist.offer({
        a,
        b: entrants[second] as One,
        similarity: fraction(both, jointWeight(ofA, ofB)),
        shareOfA: fraction(both, ofA),
        shareOfB: fraction(both, ofB),
        sharedFingerprints: counts[second] ?? 0,
      });
    }
  }
  const given = new Set(template);
  const allCommon = current.filter(({ hashes }, index) => {
    const written = hashes.filter((hash) => !given.has(hash)).length;
    return written >= LEAST_WEIGHT && (own[index]?.length ?? 0) < written * (1 - NEARLY_ALL);
  });
  return { pairs: shortlist.pairs(), pairCount, leftOut, allCommon };
}

/** Each year is counted alone, since each may have had a starter of its own. */
async function commonAmong(entrants: Entrant[]): Promise<number[]> {
  const common: number[] = [];
  for (const year of group(entrants, ({ earlierIn }) => earlierIn).values()) {
    const most = Math.max(SMALL_GROUP, year.length / 2);
    for (const [hash, { length }] of await holdersOf(year.map(({ hashes }) => hashes)))
      if (length > most) common.push(hash);
  }
  return common;
}

async function holdersOf(works: Uint32Array[]): Promise<Map<number, number[]>> {
  const holders = new Map<number, number[]>();
  for (const [index, hashes] of works.entries()) {
    await letTimersRun();
    for (const hash of hashes) {
      const known = holders.get(hash);
      if (known) known.push(index);
      else holders.set(hash, [index]);
    }
  }
  return holders;
}

/** 1 for code that a small group has, and less the more have it: an idiom is weak evidence. */
function rarity(holders: number, everyone: number): number {
  return holders <= SMALL_GROUP ? 1 : Math.log((everyone + 1) / holders) / Math.log((everyone + 1) / SMALL_GROUP);
}

function jointWeight(one: number, other: number): number {
  const [smaller, larger] = [Math.min(one, other), Math.max(one, other)];
  return Math.max(LEAST_WEIGHT, smaller ** (1 - PULL_OF_LARGER) * larger ** PULL_OF_LARGER);
}

function fraction(part: number, whole: number): number {
  return whole > 0 ? Math.round((1000 * part) / whole) / 1000 : 0;
}

function byLikeness(one: Ranked<unknown>, other: Ranked<unknown>): number {
  return other.similarity - one.similarity || other.sharedFingerprints - one.sharedFingerprints;
}

/** The most alike pairs, and everyone's closest, so that one large ring cannot crowd out the rest. */
class Shortlist<One> {
  #best: Ranked<One>[] = [];
  #lastKept: Ranked<One> | undefined;
  readonly #closest = new Map<One, Ranked<One>>();

  offer(pair: Ranked<One>): void {
    for (const side of [pair.a, pair.b]) {
      const closest = this.#closest.get(side);
      if (!closest || byLikeness(pair, closest) < 0) this.#closest.set(side, pair);
    }
    if (this.#lastKept && byLikeness(pair, this.#lastKept) >= 0) return;
    this.#best.push(pair);
    if (this.#best.length === 2 * MOST_PAIRS) this.#trim();
  }

  pairs(): Ranked<One>[] {
    this.#trim();
    return uniq([...this.#best, ...this.#closest.values()]).sort(byLikeness);
  }

  #trim(): void {
    this.#best = this.#best.sort(byLikeness).slice(0, MOST_PAIRS);
    this.#lastKept = this.#best[MOST_PAIRS - 1];
  }
}
