import type { Grid } from './grid.ts';

export const RULE_IDS = [
  'board-corners',
  'board-varies',
  'wall-rate',
  'treasure-rate',
  'enemy-start',
  'moves-listed',
  'move-step',
  'move-blocked',
  'input-case',
  'input-invalid',
  'treasure-points',
  'treasure-vanishes',
  'human-meets-enemy',
  'enemy-catches-human',
  'enemy-meets-enemy',
  'exit-ends',
  'exit-point',
  'final-report',
  'keeps-running',
  'step-2-feature',
] as const;
export type RuleId = (typeof RULE_IDS)[number];

export const FEATURES = ['always-solvable', 'treasure-kinds', 'traps', 'turn-limit'] as const;
export type Feature = (typeof FEATURES)[number];

export const ENEMY_KINDS = ['typed', 'random', 'shortest-path'] as const;
export type EnemyKind = (typeof ENEMY_KINDS)[number];

export const STATES = ['playing', 'escaped', 'destroyed', 'out-of-turns'] as const;

export interface Constants {
  wallPercent: number;
  treasurePercent: number;
  treasurePoints: number;
  exitPoints: number;
}

export const HANDOUT_CONSTANTS: Constants = {
  wallPercent: 20,
  treasurePercent: 10,
  treasurePoints: 100,
  exitPoints: 1,
};

/** The reference's own choices where the handout leaves them to the student. */
export const CHOICES = { side: 4, enemies: 2, lives: 2, turns: 12, trapPercent: 8, gemWorth: 2, crownWorth: 5 };

export type Ground = 'empty' | 'wall' | 'exit' | 'treasure' | 'gem' | 'crown' | 'trap';
/** What is seen of a place: a player hides the ground. */
export type Square = Ground | 'human' | 'enemy';

export const GLYPHS: Record<Square, string> = {
  empty: ' ',
  wall: '#',
  exit: 'X',
  treasure: '$',
  gem: '*',
  crown: '&',
  trap: '^',
  human: 'H',
  enemy: 'E',
};

export interface Player {
  role: 'human' | 'enemy';
  place: number;
  points: number;
}

export interface World {
  ground: Grid<Ground>;
  human: Player;
  enemies: Player[];
  /** 0 is the human, and each enemy follows in order. */
  turn: number;
  lives: number;
  turnsLeft: number;
  state: (typeof STATES)[number];
}

export function squaresOf({ ground, human, enemies, state }: World): Grid<Square> {
  const cells: Square[] = [...ground.cells];
  if (state !== 'destroyed') cells[human.place] = 'human';
  for (const enemy of enemies) cells[enemy.place] = 'enemy';
  return { columns: ground.columns, cells };
}

export function currentPlayer(world: World): Player {
  return world.enemies[world.turn - 1] ?? world.human;
}
