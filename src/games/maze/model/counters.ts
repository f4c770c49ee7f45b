// Finds the numbers on a screen that rise with the treasure taken.
import { group } from 'd3-array';
import { orderBy, sum, uniq, uniqBy } from 'es-toolkit';
import { commonest, tally } from '../../../kit/console/screen/frequency.ts';
import type { Figure } from './numbers.ts';
import type { Turn } from './turn.ts';

/** A screen, and the treasures that the human had by then. */
export interface Sample {
  turn: Turn;
  took: string[];
  figures: Figure[];
  slots: Map<string, Figure>;
}

/** A number that rises with the human's treasure. */
export interface Counter {
  slot: string;
  worths: Map<string, number>;
}

/** An automatic enemy may take a treasure unseen in the last move, and so change a ranking. */
export const LEAST_AGREEMENT = 0.85;

/** It counts the treasures. */
export function isTally({ worths }: Counter): boolean {
  return Math.max(...worths.values()) <= 1;
}

/** One that pays the usual amount, else the one that knows most kinds, else the one that pays most. */
export function likeliestOf(counters: Counter[], usual: number): Counter | undefined {
  const paysUsual = ({ worths }: Counter): number => Number([...worths.values()].includes(usual));
  const most = ({ worths }: Counter): number => Math.max(...worths.values());
  return orderBy(counters, [paysUsual, ({ worths }) => worths.size, most], ['desc'])[0];
}

export function worthOf(took: string[], worths: Map<string, number>): number {
  return sum(took.map((glyph) => worths.get(glyph) ?? Number.NaN));
}

/** Rivals are learnt from `samples`, and those that foretell most of the totals in `heldTo` are kept. */
export function countersIn(samples: Sample[], heldTo = samples): Counter[] {
  const rivals = rivalsIn(samples).map((counter) => ({ counter, foretold: totalsForetold(counter, heldTo) }));
  const paysAlike = (a: Counter, b: Counter): boolean =>
    [...a.worths].some(([glyph, worth]) => worth !== 0 && b.worths.get(glyph) === worth);
  return rivals
    .filter((one) => !rivals.some((other) => other.foretold > one.foretold && paysAlike(one.counter, other.counter)))
    .map(({ counter }) => counter);
}

/** Points need not start at 0, so these are the screens that leave the commonest rest once the treasure is taken off. */
function totalsForetold({ slot, worths }: Counter, samples: Sample[]): number {
  const rests = samples.map(({ slots, took }) => (slots.get(slot)?.value ?? Number.NaN) - worthOf(took, worths));
  return Math.max(0, ...tally(rests.filter(Number.isFinite)).values());
}

function rivalsIn(samples: Sample[]): Counter[] {
  const byTreasure = [...group(samples, ({ took }) => took.join()).values()].sort(
    (a, b) => (a[0]?.took.length ?? 0) - (b[0]?.took.length ?? 0),
  );
  const slots = [...tally(samples.flatMap((sample) => [...sample.slots.keys()]))];
  return slots.flatMap(([slot, sightings]) => {
    if (sightings < samples.length * LEAST_AGREEMENT) return [];
    const readings = byTreasure.flatMap((alike) => {
      const values = alike.flatMap((sample) => sample.slots.get(slot)?.value ?? []);
      const value = commonest(values);
      const agreed = values.filter((one) => one === value).length;
      return value === undefined ? [] : [{ took: alike[0]?.took ?? [], value, agreed }];
    });
    // One game of each kind always agrees with itself.
    const agreement =
      (sum(readings.map(({ agreed }) => agreed)) - readings.length) / (samples.length - byTreasure.length);
    const worths = worthsFrom(readings);
    // Among so many slots, one may fit a single game by chance, or go from "enemy1" to "enemy2".
    const risen = samples.filter((sample) => worthOf(sample.took, worths) > 0 && sample.slots.has(slot));
    const isName = samples.some((sample) => sample.slots.get(slot)?.isInName) && Math.max(...worths.values()) < 10;
    const isMixed = uniq(samples.flatMap((sample) => sample.slots.get(slot)?.isInName ?? [])).length > 1;
    // Games without treasure are many, and agree on any number that is usually 0.
    const agreedWithTreasure = sum(readings.map(({ took, agreed }) => (worthOf(took, worths) > 0 ? agreed : 0)));
    const isBorneOut =
      uniqBy(risen, ({ turn }) => turn.seed).length > 1 && agreedWithTreasure >= risen.length * LEAST_AGREEMENT;
    return agreement >= LEAST_AGREEMENT && isBorneOut && !isName && !isMixed ? [{ slot, worths }] : [];
  });
}

/** Two games whose treasures differ in one unknown kind give that kind's worth. Those with the fewest are used. */
function worthsFrom(readings: { took: string[]; value: number }[]): Map<string, number> {
  const worths = new Map<string, number>();
  for (const [index, later] of readings.entries()) {
    for (const earlier of readings.slice(0, index)) {
      const more = (glyph: string): number =>
        later.took.filter((one) => one === glyph).length - earlier.took.filter((one) => one === glyph).length;
      const differing = uniq([...later.took, ...earlier.took]).filter((glyph) => more(glyph) !== 0);
      const [unknown, ...others] = differing.filter((glyph) => !worths.has(glyph));
      if (unknown === undefined || others.length > 0) continue;
      const explained = sum(differing.map((glyph) => more(glyph) * (worths.get(glyph) ?? 0)));
      worths.set(unknown, (later.value - earlier.value - explained) / more(unknown));
    }
  }
  return worths;
}
