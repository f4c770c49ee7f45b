// The faults that can be planted, and where each can be seen by playing. Each is a macro, such as FAULT_TRAIL.
import { featureOf, hasNumberKeys, type Traits } from './traits.ts';

export interface Fault {
  /** Any one of these is a right charge. */
  rules: string[];
  /** How often it is drawn, where 1 is usual. */
  weight?: number;
  /** What the game must be like for the fault to show, and to have one reading. */
  needs?: Need[];
  /** Faults, or all the faults of a rule, that it is never planted with, because one would hide the other. */
  apartFrom?: string[];
  /** The only faults or rules that it is planted with. */
  onlyWith?: string[];
}

type Need = (traits: Traits) => boolean;

const enemies: Need = (game) => game.enemies !== '0';
const twoEnemies: Need = (game) => Number(game.enemies) >= 2;
const typed: Need = (game) => game.strategy === 'typed';
const small: Need = (game) => game.size === '4x4';
/** From fixed squares, parity can decide for good who is able to step on whom. */
const scattered: Need = (game) => game.placing !== 'fixed';
/** An index can only name what is listed. */
const freeKeys: Need = (game) => game.keys !== 'index';
const letterKeys: Need = (game) => !hasNumberKeys(game);
const runningScore: Need = (game) => game.runningScore !== 'none';
const oneKind: Need = (game) => featureOf(game) !== 'treasure-kinds';
/** Without a report, nothing else would show what the kinds of treasure are worth. */
const worthShows: Need = (game) => oneKind(game) || runningScore(game);
const oneWallRate: Need = (game) => game.asksDifficulty !== 'walls' && game.improvement !== 'carving';
const wallsAsRolled: Need = (game) => oneWallRate(game) && game.improvement !== 'reroll';
const unhunted: Need = (game) => !enemies(game) || !['greedy', 'shortest-path'].includes(game.strategy);
/** Chasers can close every way to the exit, unless some boards start them badly. */
const canWin: Need = (game) => unhunted(game) || (small(game) && scattered(game) && game.enemies !== '3');
/** Without a list, nothing else may tell the player the keys. */
const keysKnown: Need = (game) => game.keys === 'words' || game.helpLine === 'yes';
const oneBoardWillDo: Need = (game) =>
  game.seeding !== 'each-enemy-move' &&
  (game.improvement === 'none' || (featureOf(game) === 'turn-limit' && unhunted(game)));

const POINTS = ['treasure-points', 'exit-point'];
const MEETINGS = ['human-meets-enemy', 'enemy-catches-human'];
const SEEN_ON_ANY_BOARD = [
  'input-case',
  'lists-all-four',
  'lists-nothing',
  'report-is-fixed-text',
  'report-without-enemies',
  'crash-before-report',
  'crash-after-report',
];

const TABLE = {
  'exit-in-other-corner': { rules: ['board-corners'] },
  'start-in-other-corner': { rules: ['board-corners'] },

  'never-seeded': { rules: ['board-varies'], weight: 2, needs: [oneBoardWillDo], onlyWith: SEEN_ON_ANY_BOARD },
  'constant-seed': { rules: ['board-varies'], needs: [oneBoardWillDo], onlyWith: SEEN_ON_ANY_BOARD },

  'many-walls': { rules: ['wall-rate'], needs: [oneWallRate] },
  'few-walls': { rules: ['wall-rate'], needs: [wallsAsRolled] },
  'counted-walls': { rules: ['wall-rate'], needs: [oneWallRate] },
  'first-column-unwalled': { rules: ['wall-rate'], weight: 0.6, needs: [wallsAsRolled] },

  'much-treasure': { rules: ['treasure-rate'], needs: [oneKind] },
  'crowded-with-treasure': { rules: ['treasure-rate'], weight: 0.6, needs: [oneKind] },
  'little-treasure': { rules: ['treasure-rate'], needs: [oneKind], apartFrom: ['treasure-sets-score'] },
  'counted-treasure': { rules: ['treasure-rate'], needs: [oneKind], apartFrom: ['treasure-sets-score'] },
  'wrong-kind-at-ten-percent': {
    rules: ['treasure-rate'],
    needs: [(game) => game.improvement === 'kinds-besides'],
    apartFrom: ['treasure-points'],
  },

  'enemy-always-on-exit': {
    rules: ['enemy-start'],
    needs: [enemies],
    apartFrom: ['board-corners', 'exit-ends', 'exit-point', 'report-only-after-win', ...MEETINGS],
  },
  'enemy-sometimes-on-exit': { rules: ['enemy-start'], needs: [enemies, scattered, small] },
  'enemy-in-wall': { rules: ['enemy-start'], needs: [enemies], apartFrom: [...MEETINGS, 'enemy-meets-enemy'] },

  'lists-all-four': { rules: ['moves-listed'], needs: [freeKeys] },
  'lists-nothing': { rules: ['moves-listed'], weight: 0.6, needs: [freeKeys, keysKnown] },
  'lists-walls': { rules: ['moves-listed'], needs: [freeKeys], apartFrom: ['through-walls'] },
  'list-omits-treasure': { rules: ['moves-listed'], needs: [freeKeys] },
  'list-omits-way-back-to-top': { rules: ['moves-listed'], needs: [freeKeys] },
  'list-lags-a-move': { rules: ['moves-listed'], needs: [freeKeys] },

  'swapped-axes': { rules: ['move-step'] },
  'left-and-right-swapped': { rules: ['move-step'] },
  'up-and-down-swapped': { rules: ['move-step'], weight: 0.6 },
  trail: { rules: ['move-step'], apartFrom: ['treasure-vanishes'] },

  'through-walls': { rules: ['move-blocked'], weight: 1.5, needs: [freeKeys] },
  'wraps-at-edge': { rules: ['move-blocked'], needs: [freeKeys] },
  'crash-at-edge': { rules: ['move-blocked', 'keeps-running', 'input-invalid'], needs: [freeKeys] },

  'lower-case-only': { rules: ['input-case'], weight: 2, needs: [letterKeys] },
  'upper-case-only': { rules: ['input-case'], needs: [letterKeys] },

  'invalid-costs-turn': { rules: ['input-invalid'], weight: 3, needs: [enemies] },
  'blocked-costs-turn': { rules: ['input-invalid'], needs: [enemies, freeKeys] },
  'crash-on-non-number': { rules: ['input-invalid', 'keeps-running'], weight: 0.6, needs: [hasNumberKeys] },

  'treasure-pays-ten': { rules: ['treasure-points'] },
  'treasure-pays-nothing': { rules: ['treasure-points'], needs: [oneKind], apartFrom: ['no-exit-point'] },
  'treasure-sets-score': { rules: ['treasure-points'], needs: [oneKind, canWin] },
  'enemy-treasure-pays-human': { rules: ['treasure-points'], weight: 0.6, needs: [enemies, typed] },
  'treasure-stays': { rules: ['treasure-vanishes'], weight: 1.5 },
  'treasure-stays-drawn': { rules: ['treasure-vanishes'], apartFrom: ['treasure-points'] },

  'enemy-square-refused': { rules: ['human-meets-enemy'], weight: 3, needs: [enemies, scattered] },
  'human-survives-enemy': { rules: ['human-meets-enemy'], needs: [enemies, scattered] },
  'enemy-does-not-kill': { rules: ['enemy-catches-human'], weight: 1.5, needs: [enemies, scattered] },
  'enemy-bounces-off-human': { rules: ['enemy-catches-human'], needs: [enemies, scattered, typed] },

  'enemies-merge': {
    rules: ['enemy-meets-enemy'],
    needs: [twoEnemies, scattered, (game) => typed(game) || small(game)],
  },
  'enemies-swap': { rules: ['enemy-meets-enemy'], needs: [twoEnemies, typed, (game) => game.enemyGlyphs === 'each'] },
  'enemy-asked-again': {
    rules: ['enemy-meets-enemy'],
    needs: [twoEnemies, scattered, typed],
    apartFrom: ['invalid-costs-turn', 'blocked-costs-turn', 'enemy-square-refused'],
  },

  'exit-does-not-end': {
    rules: ['exit-ends'],
    weight: 1.5,
    needs: [canWin, worthShows],
    apartFrom: [...POINTS, 'final-report', 'crash-after-report', 'wrong-kind-at-ten-percent'],
  },
  'exit-wants-all-treasure': {
    rules: ['exit-ends'],
    needs: [canWin, small],
    apartFrom: ['treasure-vanishes', 'treasure-points', 'treasure-rate'],
  },

  'no-exit-point': { rules: ['exit-point'], weight: 6, needs: [canWin] },
  'exit-pays-hundred': { rules: ['exit-point'], needs: [canWin] },

  'report-is-fixed-text': { rules: ['final-report'], weight: 1.5, needs: [worthShows], apartFrom: POINTS },
  'report-of-zeros': { rules: ['final-report'], needs: [runningScore], apartFrom: POINTS },
  'report-without-enemies': {
    rules: ['final-report'],
    weight: 1.5,
    needs: [enemies, (game) => game.enemyCollects === 'yes'],
  },
  'report-only-after-win': { rules: ['final-report'], needs: [enemies, scattered, canWin], apartFrom: MEETINGS },

  'crash-before-report': { rules: ['final-report', 'keeps-running'], needs: [worthShows], apartFrom: POINTS },
  'crash-after-report': { rules: ['keeps-running'], apartFrom: ['report-without-enemies', 'report-only-after-win'] },
  'crash-on-some-boards': { rules: ['keeps-running'] },
  'crash-going-back-to-top': { rules: ['keeps-running'], apartFrom: ['start-in-other-corner'] },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof TABLE;
export const FAULTS: Record<FaultName, Fault> = TABLE;
export const FAULT_NAMES = Object.keys(FAULTS) as FaultName[];

export function showsIn(traits: Traits, name: FaultName): boolean {
  return (FAULTS[name].needs ?? []).every((need) => need(traits));
}

export function goTogether(one: FaultName, other: FaultName): boolean {
  return tolerates(one, other) && tolerates(other, one);
}

function tolerates(one: FaultName, other: FaultName): boolean {
  const { rules, apartFrom = [], onlyWith } = FAULTS[one];
  const isAmong = (names: string[]) => [other, ...FAULTS[other].rules].some((name) => names.includes(name));
  return !isAmong([...rules, ...apartFrom]) && (!onlyWith || isAmong(onlyWith));
}
