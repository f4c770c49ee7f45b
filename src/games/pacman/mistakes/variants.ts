import {
  type Cell,
  type Direction,
  EMPTY,
  type GameRuleId,
  isOnBoard,
  itemAt,
  MOST_GHOST_FACTOR,
  neighbour,
  OPPOSITE,
  putItem,
  type Rules,
  sameCell,
  type Variants,
  WALL,
  type World,
  wrapped,
} from '../../../../reference/pacman/index.ts';
import { type CatalogueEntry, mistake, onlyIf, otherLab } from './mistake.ts';
import { freeTurn } from './pacman.ts';
import { fired } from './power.ts';

function under(variant: keyof Variants, entries: CatalogueEntry[]): CatalogueEntry[] {
  return entries.map((entry) => onlyIf(({ variants }) => variants[variant], entry));
}

function playedWith(
  variants: Variants,
  rule: GameRuleId,
  name: string,
  says: string | CatalogueEntry['says'],
): CatalogueEntry {
  return otherLab(rule, name, says, (lab) => ({ ...lab, variants: { ...lab.variants, ...variants } }));
}

/** The edges at which a half-written wrap still stops, by the name of the mistake. */
const CLOSED_EDGES: Record<string, [Direction[], string]> = {
  'only-sideways': [['up', 'down'], 'the top and bottom edges'],
  'only-up-and-down': [['left', 'right'], 'the left and right edges'],
  'not-below-zero': [['up', 'left'], 'the top and left edges'],
  'only-below-zero': [['down', 'right'], 'the bottom and right edges'],
};

const WRAP_AROUND = [
  playedWith(
    { wrapAround: false },
    'move-blocked',
    'does-not-wrap',
    'The edge of the board stops Pacman; he should leave by it and enter at the opposite one.',
  ),
  ...Object.entries(CLOSED_EDGES).map(([name, [directions, edges]]) =>
    mistake(
      'move-blocked',
      `wraps-${name}`,
      `Pacman stops at ${edges}; he should wrap around at all four.`,
      (base) => ({
        pacmanTarget: (world, from, direction) =>
          directions.includes(direction) ? neighbour(from, direction) : base.pacmanTarget(world, from, direction),
      }),
    ),
  ),
  mistake(
    'move-blocked',
    'wraps-into-walls',
    'Pacman wraps around into a wall; a wall across the edge should leave him in place.',
    (base) => ({
      tryPacmanMove(world, direction) {
        const ahead = world.pacman && neighbour(world.pacman, direction);
        const across = ahead && !isOnBoard(world, ahead) && wrapped(world, ahead);
        if (across && itemAt(world, across) === WALL) putItem(world, across, EMPTY);
        return base.tryPacmanMove(world, direction);
      },
    }),
  ),
  freeTurn('wrapping', 'A move across the edge', (world) => fired(world, 'move-blocked', 'boundary')),
  mistake(
    'move-blocked',
    'vanishes-on-one-line',
    'On a board of one row or column, Pacman vanishes when he wraps around onto his own cell; he should stay there.',
    (base) => {
      let isGone = false;
      return {
        tryPacmanMove(world, direction) {
          const from = world.pacman;
          const outcome = base.tryPacmanMove(world, direction);
          if (outcome !== 'idle' && outcome !== 'blocked') isGone = sameCell(from, world.pacman as Cell);
          return outcome;
        },
        draw: (world) => base.draw(isGone ? { ...world, pacman: undefined } : world),
      };
    },
  ),
];

const GHOSTS_WRAP = [
  playedWith(
    { ghostsWrap: false },
    'ghost-bounce',
    'does-not-wrap',
    'A ghost turns at the edge of the board; it should leave by it and enter at the opposite one.',
  ),
  ...Object.entries(CLOSED_EDGES).map(([name, [headings, edges]]) =>
    mistake(
      'ghost-bounce',
      `wraps-${name}`,
      `A ghost turns at ${edges}; it should wrap around at all four.`,
      (base) => ({
        ghostTarget: (world, ghost) =>
          headings.includes(ghost.heading) ? neighbour(ghost.at, ghost.heading) : base.ghostTarget(world, ghost),
      }),
    ),
  ),
  mistake(
    'ghost-bounce',
    'no-wrap-after-reversing',
    'A ghost that has just reversed is stopped by the edge; it should wrap around then too.',
    (base) => {
      let bouncing: Cell | undefined;
      return {
        bounce(world, ghost, obstacle) {
          bouncing = neighbour(ghost.at, OPPOSITE[ghost.heading]);
          base.bounce(world, ghost, obstacle);
        },
        blocksRetreat: (world, cell) => base.blocksRetreat(world, cell) || !sameCell(bouncing, cell),
      };
    },
  ),
];

const ghostsAmong = (eaten: readonly string[]): number => eaten.filter((one) => one === 'ghost').length;
const sinceCapsule = ({ eaten }: World): number => ghostsAmong(eaten.slice(eaten.lastIndexOf('capsule') + 1));
const doubled = (times: number): number => Math.min(2 ** times, MOST_GHOST_FACTOR);

function ghostsWorth(name: string, says: CatalogueEntry['says'], ghostFactor: Rules['ghostFactor']): CatalogueEntry {
  return mistake('eat-ghost', name, says, () => ({ ghostFactor }));
}

const DOUBLING = [
  playedWith(
    { doublingGhostScore: false },
    'eat-ghost',
    'does-not-double',
    'Every ghost adds the same; each further one since the last capsule should add twice as much.',
  ),
  ghostsWorth(
    'doubles-for-good',
    (c) => `Ghosts go on doubling after another capsule; the first one after it should add ${c.ghostScore} again.`,
    ({ eaten }) => doubled(ghostsAmong(eaten)),
  ),
  mistake(
    'eat-ghost',
    'doubles-past-a-refresh',
    (c) =>
      `Ghosts go on doubling after a capsule that is eaten under power; the first one after any capsule should add ${c.ghostScore}.`,
    (base) => {
      let eatenBefore = 0;
      return {
        grantPower(world) {
          eatenBefore = world.eaten.length;
          base.grantPower(world);
        },
        ghostFactor: ({ eaten }) => doubled(ghostsAmong(eaten.slice(eatenBefore))),
      };
    },
  ),
  ghostsWorth(
    'doubles-the-first',
    (c) => `The first ghost after a capsule is doubled already; it should add ${c.ghostScore}.`,
    (world) => doubled(sinceCapsule(world) + 1),
  ),
  ghostsWorth(
    'grows-by-steps',
    (c) =>
      `The third ghost after a capsule adds three times the first; it should add twice the second, ${4 * c.ghostScore}.`,
    (world) => Math.min(sinceCapsule(world) + 1, MOST_GHOST_FACTOR),
  ),
  ghostsWorth(
    'doubles-without-limit',
    (c) => `Ghosts double without limit; none should add more than ${MOST_GHOST_FACTOR * c.ghostScore}.`,
    (world) => 2 ** sinceCapsule(world),
  ),
  mistake(
    'scared-ghost-arrives',
    'does-not-double',
    'A ghost that steps on Pacman always adds the same; it should double as one that he steps on does.',
    (base) => ({ ghostFactor: (world) => (fired(world, 'turn-cost') ? 1 : base.ghostFactor(world)) }),
  ),
];

export const VARIANT_MISTAKES: CatalogueEntry[] = [
  ...under('wrapAround', WRAP_AROUND),
  ...under('ghostsWrap', GHOSTS_WRAP),
  ...under('doublingGhostScore', DOUBLING),
  onlyIf(
    ({ variants }) => variants.wrapAround && !variants.ghostsWrap,
    playedWith(
      { ghostsWrap: true },
      'ghost-bounce',
      'wraps-too',
      'Ghosts wrap around as Pacman does; they should turn at the edge.',
    ),
  ),
  ...under('fastScaredGhosts', [
    playedWith(
      { fastScaredGhosts: false },
      'scared-pace',
      'half-speed',
      'Scared ghosts rest in every second turn; they should move in every turn.',
    ),
    mistake('scared-pace', 'stand-still', 'Scared ghosts never move; they should move in every turn.', () => ({
      ghostsRest: (world) => world.power > 0,
    })),
  ]),
];
