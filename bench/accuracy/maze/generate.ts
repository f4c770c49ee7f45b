// A Maze game whose truth is known by construction. Nothing here may be shaped by what the referee can do.
import { createRandom, type Random } from '../../../reference/random.ts';
import { FAULT_NAMES, FAULTS, type FaultName, goTogether, showsIn } from './faults.ts';
import { drawGlyphs } from './glyphs.ts';
import { drawKeys } from './keys.ts';
import { type Settings, sourceOf } from './source.ts';
import { drawTraits, type Feature, featureOf, type Traits, weighted } from './traits.ts';
import { drawWording } from './wording.ts';

export interface Truth {
  feature: Feature | null;
  strategy: Traits['strategy'] | 'no-enemies';
  /** Any one of a fault's rules is a right charge. No two faults share a rule. */
  faults: { name: FaultName; rules: string[] }[];
}

export interface Game {
  files: { 'main.cpp': string };
  traits: Traits;
  truth: Truth;
}

const FAULT_COUNTS = { '0': 35, '1': 33, '2': 20, '3': 12 };
const TRIES_AT_TRAITS = 500;

export function generateGame(seed: number, index: number): Game {
  const random = createRandom(seed, index);
  const { faults, traits } = drawDesign(random);
  const settings = {
    ...drawNumbers(random, traits),
    ...drawGlyphs(random, traits),
    ...drawKeys(random, traits),
    ...drawWording(random, traits),
  };
  return {
    files: { 'main.cpp': sourceOf(traits, faults, settings) },
    traits,
    truth: {
      feature: featureOf(traits),
      strategy: traits.enemies === '0' ? 'no-enemies' : traits.strategy,
      faults: faults.map((name) => ({ name, rules: FAULTS[name].rules })),
    },
  };
}

/** Faults come first, or one that shows in few designs would hardly ever be planted. */
function drawDesign(random: Random): { faults: FaultName[]; traits: Traits } {
  const count = Number(weighted(random, FAULT_COUNTS));
  for (;;) {
    const faults = drawFaults(random, count);
    for (let attempt = 0; attempt < TRIES_AT_TRAITS; attempt++) {
      const traits = drawTraits(random);
      if (faults.every((name) => showsIn(traits, name))) return { faults, traits };
    }
  }
}

function drawFaults(random: Random, count: number): FaultName[] {
  const faults: FaultName[] = [];
  while (faults.length < count) {
    const open = FAULT_NAMES.filter((name) => faults.every((planted) => goTogether(name, planted)));
    if (open.length === 0) break;
    const weights = Object.fromEntries(open.map((name) => [name, FAULTS[name].weight ?? 1]));
    faults.push(weighted(random, weights) as FaultName);
  }
  return faults;
}

function drawNumbers(random: Random, traits: Traits): Settings {
  const side = traits.size === '4x4' ? 4 : random.between(5, 10);
  const other = traits.size === 'oblong' ? random.pick([4, 5, 6, 7, 8, 9, 10].filter((one) => one !== side)) : side;
  const [rows, columns] = random.chance(0.5) ? [side, other] : [other, side];
  // Enough to reach the exit, also on the largest board that can be asked for.
  const shortestWalk = traits.asksSize === 'yes' ? 18 : rows + columns - 2;
  return {
    rows,
    columns,
    enemyCount: Number(traits.enemies),
    firstFixedSquare: random.between(0, 3),
    driftWays: random.pick([
      [0, 2],
      [0, 0],
      [2, 2],
      [1, 3],
    ]),
    treasureValues: [
      100,
      ...random.pick([
        [200, 500],
        [50, 250],
        [150, 300],
        [25, 1000],
      ]),
    ],
    trapPercent: random.between(6, 15),
    lives: random.between(2, 3),
    turnLimit: shortestWalk + random.pick([1, 4, 9, 14, 24]),
    secondsLimit: random.pick([30, 45, 60, 120]),
    wrongCorner: random.between(0, 1),
  };
}
