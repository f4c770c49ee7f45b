// The ways in which correct games differ. Each value becomes a macro of the template, such as KEYS_WASD.
import { sum } from 'd3-array';
import type { Random } from '../../../reference/random.ts';

const sometimes = (percent: number) => ({ yes: percent, no: 100 - percent });

/** The values of each trait, with their weights. */
export const CHOICES = {
  size: { '4x4': 65, square: 22, oblong: 13 },
  glyphs: { emoji: 30, 'composed-emoji': 18, letters: 16, punctuation: 12, words: 12, coloured: 9, 'colour-only': 3 },
  blankFloor: sometimes(15),
  whiteWall: sometimes(15),
  enemyGlyphs: { shared: 65, each: 35 },
  separator: { none: 28, space: 40, tab: 14, bars: 10, brackets: 8 },
  border: { none: 72, ascii: 12, box: 7, rules: 5, walls: 4 },
  labels: { none: 85, numbers: 10, letters: 5 },
  clearing: { none: 76, escape: 11, system: 8, 'blank-lines': 5 },
  drawing: { 'each-turn': 50, 'each-round': 30, 'after-moves-too': 20 },
  lastBoard: sometimes(50),
  listPlace: { 'after-board': 75, 'before-board': 25 },
  listForm: { spaces: 42, commas: 22, bars: 8, brackets: 8, 'line-each': 20 },
  listCase: { lower: 35, upper: 45, capital: 20 },
  listShows: { name: 45, key: 20, both: 35 },
  banner: sometimes(55),
  instructions: { none: 60, always: 28, offered: 12 },
  glyphKey: { none: 72, once: 18, 'each-board': 10 },
  helpLine: sometimes(20),
  runningScore: { none: 55, current: 25, everyone: 20 },
  turnCounter: sometimes(22),
  flavour: sometimes(30),
  narration: { none: 45, direction: 43, list: 12 },
  asksName: sometimes(25),
  asksSize: sometimes(8),
  asksDifficulty: { no: 90, cosmetic: 5, walls: 5 },
  asksEnemies: sometimes(8),
  asksEnter: sometimes(12),
  badAnswer: { 'asks-again': 65, 'takes-default': 35 },
  pause: sometimes(8),
  anotherGame: sometimes(10),
  keys: { words: 38, letters: 14, 'compass-letters': 9, 'compass-words': 7, wasd: 15, index: 9, numbers: 8 },
  reading: { word: 45, line: 28, 'first-char': 10, 'each-char': 7, scanf: 10 },
  invalidMessage: sometimes(75),
  afterInvalid: { prompt: 45, list: 30, board: 25 },
  strategy: { typed: 50, 'random-walk': 16, greedy: 13, 'shortest-path': 12, drift: 9 },
  enemies: { '0': 4, '1': 28, '2': 50, '3': 18 },
  placing: { 'on-free': 42, overwriting: 28, fixed: 30 },
  enemyOnExit: sometimes(55),
  enemyCollects: sometimes(50),
  seeding: { time: 60, 'random-device': 14, chrono: 10, 'clock-gettime': 6, 'each-enemy-move': 10 },
  improvement: {
    none: 22,
    reroll: 14,
    carving: 7,
    'kinds-sharing': 9,
    'kinds-besides': 11,
    'visible-traps': 11,
    'hidden-traps': 7,
    turns: 13,
    time: 6,
  },
  /** Lives, turns or seconds that remain. */
  showsRemaining: sometimes(60),
  report: { sentences: 42, table: 16, 'one-line': 16, ranking: 14, 'points-first': 12 },
  names: { numbered: 50, plain: 35, short: 15 },
  endOfInput: { loops: 80, quits: 20 },
} as const;

export type Traits = { -readonly [Name in keyof typeof CHOICES]: keyof (typeof CHOICES)[Name] };

const FEATURES = {
  none: null,
  reroll: 'always-solvable',
  carving: 'always-solvable',
  'kinds-sharing': 'treasure-kinds',
  'kinds-besides': 'treasure-kinds',
  'visible-traps': 'traps',
  'hidden-traps': 'traps',
  turns: 'turn-limit',
  time: 'turn-limit',
} as const;

export type Feature = NonNullable<(typeof FEATURES)[Traits['improvement']]>;

export const featureOf = ({ improvement }: Traits): Feature | null => FEATURES[improvement];
export const hasNumberKeys = ({ keys }: Traits): boolean => keys === 'index' || keys === 'numbers';
export const hasWordKeys = ({ keys }: Traits): boolean => keys === 'words' || keys === 'compass-words';

export function drawTraits(random: Random): Traits {
  const drawn = Object.entries(CHOICES).map(([name, weights]) => [name, weighted<string>(random, weights)]);
  const traits = Object.fromEntries(drawn) as Traits;
  // Only what cannot go together is tied.
  if (hasWordKeys(traits) && traits.reading.endsWith('char')) traits.reading = 'word';
  if (!traits.glyphs.endsWith('emoji')) traits.whiteWall = 'no';
  if (traits.strategy === 'typed') traits.enemyCollects = 'yes';
  if (traits.enemies === '0') traits.asksEnemies = 'no';
  return traits;
}

export function weighted<Key extends string>(random: Random, weights: Record<Key, number>): Key {
  const entries = Object.entries(weights) as [Key, number][];
  let rest = random.fraction() * sum(entries, ([, weight]) => weight);
  for (const [key, weight] of entries) {
    rest -= weight;
    if (rest < 0) return key;
  }
  throw new Error('There is nothing to choose from.');
}
