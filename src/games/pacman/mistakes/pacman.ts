import {
  CAPSULE,
  EMPTY,
  FOOD,
  type GameRuleId,
  ghostAt,
  isOnBoard,
  itemAt,
  type MoveOutcome,
  neighbour,
  OPPOSITE,
  putItem,
  type Replacement,
  WALL,
  type World,
  wrapped,
} from '../../../../reference/pacman/index.ts';
import { aGlyph } from '../glyphs.ts';
import { type CatalogueEntry, mistake, stub, unless } from './mistake.ts';
import { withEachWinTest } from './setup.ts';

type EatingHook =
  'eatFood' | 'eatCapsule' | 'eatGhost' | 'eatArrivingGhost' | 'dieOnGhost' | 'catchPacman' | 'chargeTurn';

/** The rule as it stands, and then something more. */
export function after(hook: EatingHook, then: (world: World) => void): Replacement {
  return (base) => ({
    [hook]: (world: World, subject: never) => {
      const result = base[hook](world, subject);
      then(world);
      return result;
    },
  });
}

export function scoring(hook: EatingHook, extra: (world: World) => number): Replacement {
  return after(hook, (world) => {
    world.score += extra(world);
  });
}

/** Takes back what the ghost was worth, which a variant may have raised. */
export function ghostUnscored(hook: 'eatGhost' | 'eatArrivingGhost'): Replacement {
  return (base) => {
    let worth = 0;
    return {
      ...scoring(hook, () => -worth)(base),
      scoreFor(world, eaten) {
        const points = base.scoreFor(world, eaten);
        if (eaten === 'ghost') worth = points;
        return points;
      },
    };
  };
}

export function freeTurn(
  name: string,
  which: string,
  isFree: (world: World, outcome: MoveOutcome) => boolean,
): CatalogueEntry {
  return mistake(
    'turn-cost',
    `free-${name}`,
    (c) => `${which} costs nothing; every turn should cost ${c.turnCost}.`,
    (base) => ({
      chargeTurn: (world, outcome) => {
        if (!isFree(world, outcome)) base.chargeTurn(world, outcome);
      },
    }),
  );
}

function doubleTurn(
  name: string,
  which: string,
  isDouble: (world: World, outcome: MoveOutcome) => boolean,
): CatalogueEntry {
  return mistake(
    'turn-cost',
    `twice-${name}`,
    (c) => `${which} is charged twice; every turn should cost ${c.turnCost}.`,
    (base) => ({
      chargeTurn: (world, outcome) => {
        base.chargeTurn(world, outcome);
        if (isDouble(world, outcome)) base.chargeTurn(world, outcome);
      },
    }),
  );
}

function freeWhenBlockedBy(obstacle: 'wall' | 'boundary'): CatalogueEntry {
  const wasBlocked = (world: World): boolean =>
    world.events.some(({ rule, details }) => rule === 'move-blocked' && details.includes(obstacle));
  return freeTurn(`at-${obstacle}`, `A move into ${obstacle === 'wall' ? 'a wall' : 'the boundary'}`, wasBlocked);
}

function noWin(name: string, says: string, isMissed: (world: World, eaten: string) => boolean): CatalogueEntry {
  return mistake('win', name, says, (base) => ({
    checkWin: (world, eaten) => {
      if (!isMissed(world, eaten)) base.checkWin(world, eaten);
    },
  }));
}

function earlyWin(name: string, says: string, hasWon: (world: World) => boolean): CatalogueEntry {
  return mistake('win', name, says, (base) => ({
    checkWin: (world, eaten) => {
      base.checkWin(world, eaten);
      if (hasWon(world)) world.state = 'winning';
    },
  }));
}

function uncounted(rule: GameRuleId, hook: EatingHook, what: string): CatalogueEntry[] {
  const restoreCount = (world: World): void => {
    world.foodCount++;
  };
  return withEachWinTest(
    mistake(rule, 'count-stays', `Eating ${what} does not take 1 off foodCount.`, after(hook, restoreCount)),
  ).filter(({ id }) => !id.endsWith('below-zero'));
}

const ateGhost = (world: World): boolean => world.events.some(({ rule }) => rule === 'eat-ghost');

export const PACMAN_MISTAKES: CatalogueEntry[] = [
  stub('MovePacman', 'move-step', 'does-nothing', 'MovePacman changes nothing.', () => ({
    movePacman: () => {},
  })),
  mistake(
    'move-step',
    'up-down-swapped',
    'Up and down are swapped; row 0 is the top, so up makes the row smaller.',
    (base) => ({
      pacmanTarget: (world, from, direction) =>
        base.pacmanTarget(world, from, direction === 'up' || direction === 'down' ? OPPOSITE[direction] : direction),
    }),
  ),
  mistake('move-step', 'left-right-swapped', 'Left and right are swapped; left makes the column smaller.', (base) => ({
    pacmanTarget: (world, from, direction) =>
      base.pacmanTarget(world, from, direction === 'left' || direction === 'right' ? OPPOSITE[direction] : direction),
  })),
  mistake(
    'move-step',
    'axes-swapped',
    'Rows and columns are swapped in a move; up and down change the row.',
    (base) => ({
      pacmanTarget: (world, from, direction) =>
        base.pacmanTarget(
          world,
          from,
          ({ up: 'left', down: 'right', left: 'up', right: 'down', idle: 'idle' } as const)[direction],
        ),
    }),
  ),
  mistake('move-step', 'idle-goes-right', 'On idle Pacman moves right; he should stay.', (base) => ({
    tryPacmanMove: (world, direction) => base.tryPacmanMove(world, direction === 'idle' ? 'right' : direction),
  })),
  mistake(
    'move-step',
    'leaves-trail',
    (_, { glyphs }) => `Pacman leaves ${aGlyph(glyphs.pacman)} behind; the cell he left should become empty.`,
    (base) => {
      const trail = new Set<number>();
      return {
        draw: (world) => {
          if (world.pacman) trail.add(world.pacman.row * world.columns + world.pacman.column);
          return base
            .draw(world)
            .map((glyph, index) => (glyph === EMPTY && trail.has(index) ? world.glyphs.pacman : glyph));
        },
      };
    },
  ),
  mistake('move-blocked', 'through-walls', 'Pacman walks into walls; a wall should leave him in place.', (base) => ({
    blocksPacman: (world, cell) => !isOnBoard(world, cell),
    eatItem: (world, cell) => {
      if (itemAt(world, cell) === WALL) putItem(world, cell, EMPTY);
      return base.eatItem(world, cell);
    },
  })),
  unless(
    'wrapAround',
    mistake(
      'move-blocked',
      'wraps-around',
      'Pacman leaves by one edge and enters by the other; the boundary should stop him.',
      () => ({ pacmanTarget: (world, from, direction) => wrapped(world, neighbour(from, direction)) }),
    ),
  ),
  mistake(
    'move-blocked',
    'first-line-closed',
    'Pacman cannot enter row 0 or column 0, which are on the board.',
    (base) => ({
      blocksPacman: (world, cell) =>
        base.blocksPacman(world, cell) ||
        (cell.row === 0 && world.pacman?.row === 1) ||
        (cell.column === 0 && world.pacman?.column === 1),
    }),
  ),
  mistake(
    'move-blocked',
    'columns-held-to-rows',
    "Pacman's column is checked against the number of rows, so he stops early on a wide board.",
    (base) => ({
      blocksPacman: (world, cell) => base.blocksPacman(world, cell) || cell.column >= world.rows,
    }),
  ),
  mistake(
    'eat-food',
    'no-points',
    (c) => `Food adds nothing to the score; it should add ${c.foodScore}.`,
    scoring('eatFood', (world) => -world.constants.foodScore),
  ),
  ...uncounted('eat-food', 'eatFood', 'food'),
  mistake(
    'eat-food',
    'food-returns',
    'Eaten food shows again when Pacman leaves; the cell should stay empty.',
    (base) => ({
      eatFood: (world, cell) => {
        base.eatFood(world, cell);
        putItem(world, cell, FOOD);
      },
    }),
  ),
  freeTurn('always', 'A turn', () => true),
  freeTurn('idle', 'An idle turn', (_, outcome) => outcome === 'idle'),
  freeTurn('blocked', 'A blocked move', (_, outcome) => outcome === 'blocked'),
  freeWhenBlockedBy('wall'),
  unless('wrapAround', freeWhenBlockedBy('boundary')),
  freeTurn('standing', 'A turn in which Pacman stays', (_, outcome) => outcome === 'idle' || outcome === 'blocked'),
  freeTurn('eating', 'A turn that eats food', (_, outcome) => outcome === 'food'),
  freeTurn(
    'eating-anything',
    'A turn that eats food or a capsule',
    (_, outcome) => outcome === 'food' || outcome === 'capsule',
  ),
  freeTurn('capsule', 'A turn that eats a capsule', (_, outcome) => outcome === 'capsule'),
  freeTurn('winning', 'The winning turn', (world) => world.foodCount === 0),
  freeTurn('fatal', 'The turn in which Pacman steps on a ghost and dies', (_, outcome) => outcome === 'killed'),
  freeTurn('eating-ghost', 'A turn that eats a ghost', ateGhost),
  doubleTurn('blocked', 'A blocked move', (_, outcome) => outcome === 'blocked'),
  doubleTurn('eating', 'A turn that eats food', (_, outcome) => outcome === 'food'),
  doubleTurn('eating-ghost', 'A turn that eats a ghost', ateGhost),
  mistake(
    'turn-cost',
    'never-negative',
    'The score stops at 0; it should go below.',
    scoring('chargeTurn', (world) => Math.max(0, -world.score)),
  ),
  mistake('turn-cost', 'ghosts-charge-too', 'MoveGhosts also lowers the score; only MovePacman should.', (base) => ({
    moveGhosts: (world) => {
      world.score -= world.constants.turnCost;
      base.moveGhosts(world);
    },
  })),
  noWin('never', 'Eating the last food does not set the state to winning.', () => true),
  noWin(
    'not-on-capsule',
    'The game is not won when the last item is a capsule; it should be.',
    (_, eaten) => eaten === 'capsule',
  ),
  noWin('not-under-ghost', 'The game is not won when the last item lay under a ghost; it should be.', ateGhost),
  noWin(
    'not-with-ghosts-left',
    'The game is not won while ghosts remain; the food alone decides.',
    (world) => world.ghosts.length > 0,
  ),
  earlyWin('one-early', 'The game is won with one food still left.', (world) => world.foodCount === 1),
  earlyWin(
    'ignores-capsules',
    'The game is won while a capsule remains; capsules count as food.',
    (world) => !world.items.includes(FOOD),
  ),
  earlyWin('ignores-covered-food', 'The game is won while food remains under a ghost.', (world) =>
    world.items.every(
      (item, index) =>
        (item !== FOOD && item !== CAPSULE) ||
        ghostAt(world, { row: Math.floor(index / world.columns), column: index % world.columns }),
    ),
  ),
  mistake(
    'pacman-meets-ghost',
    'blocked',
    'A ghost stops Pacman like a wall; he should step on it and lose.',
    (base) => ({
      blocksPacman: (world, cell) =>
        base.blocksPacman(world, cell) || (world.power === 0 && ghostAt(world, cell) !== undefined),
    }),
  ),
  mistake(
    'pacman-meets-ghost',
    'survives',
    'Pacman survives stepping on a ghost; the state should become losing.',
    () => ({ dieOnGhost: () => 'step' }),
  ),
  mistake(
    'pacman-meets-ghost',
    'dies-in-place',
    "Pacman dies without moving; he should move to the ghost's cell.",
    (base) => ({
      tryPacmanMove: (world, direction) => {
        const from = world.pacman;
        const outcome = base.tryPacmanMove(world, direction);
        if (outcome === 'killed') world.pacman = from;
        return outcome;
      },
    }),
  ),
  mistake(
    'pacman-meets-ghost',
    'eats-while-dying',
    'Pacman eats the food under the ghost that kills him; it should stay uneaten.',
    (base) => ({
      dieOnGhost: (world, ghost) => {
        if (itemAt(world, ghost.at) === FOOD) base.eatFood(world, ghost.at);
        return base.dieOnGhost(world, ghost);
      },
    }),
  ),
  mistake(
    'pacman-meets-ghost',
    'saved-by-capsule',
    'A capsule under a live ghost saves Pacman; he should die and not eat it.',
    (base) => ({
      meetGhost: (world, ghost) =>
        itemAt(world, ghost.at) === CAPSULE ? world.rules.eatGhost(world, ghost) : base.meetGhost(world, ghost),
    }),
  ),
  mistake(
    'eat-capsule',
    'no-points',
    (c) => `A capsule adds nothing to the score; it should add ${c.capsuleScore}.`,
    scoring('eatCapsule', (world) => -world.constants.capsuleScore),
  ),
  mistake(
    'eat-capsule',
    'scores-as-food',
    (c) => `A capsule adds as much as food; it should add ${c.capsuleScore}.`,
    scoring('eatCapsule', ({ constants }) => constants.foodScore - constants.capsuleScore),
  ),
  mistake(
    'eat-capsule',
    'scores-as-both',
    (c) => `A capsule also scores as food; it should add only ${c.capsuleScore}.`,
    scoring('eatCapsule', (world) => world.constants.foodScore),
  ),
  ...uncounted('eat-capsule', 'eatCapsule', 'a capsule'),
  mistake('eat-capsule', 'no-power', 'A capsule gives no power; the ghosts should be scared at once.', () => ({
    grantPower: () => {},
  })),
  mistake('eat-ghost', 'scared-ghost-kills', 'Stepping on a scared ghost kills Pacman; he should eat it.', () => ({
    canEatGhost: () => false,
  })),
  mistake(
    'eat-ghost',
    'no-points',
    (c) => `Eating a ghost adds nothing to the score; it should add ${c.ghostScore}.`,
    ghostUnscored('eatGhost'),
  ),
  mistake('eat-ghost', 'ghost-stays', 'An eaten ghost stays in the game; it should be gone for good.', (base) => ({
    eatGhost: (world, ghost) => {
      const { ghosts } = world;
      const outcome = base.eatGhost(world, ghost);
      world.ghosts = ghosts;
      return outcome;
    },
  })),
  mistake(
    'eat-ghost',
    'leaves-item',
    'Pacman does not eat the food or capsule under a ghost that he eats; he should eat both.',
    () => ({ eatItemUnderGhost: () => 'step' }),
  ),
  mistake(
    'eat-ghost',
    'destroys-item',
    'The food or capsule under an eaten ghost vanishes uncounted; Pacman should eat it too.',
    () => ({
      eatItemUnderGhost: (world, cell) => {
        putItem(world, cell, EMPTY);
        return 'step';
      },
    }),
  ),
  mistake(
    'eat-ghost',
    'leaves-capsule',
    'Pacman does not eat a capsule under a ghost that he eats; he should eat both.',
    (base) => ({
      eatItemUnderGhost: (world, cell) =>
        itemAt(world, cell) === CAPSULE ? 'step' : base.eatItemUnderGhost(world, cell),
    }),
  ),
  mistake(
    'eat-ghost',
    'capsule-as-food',
    'A capsule under an eaten ghost counts as plain food; it should score and give power as a capsule.',
    (base) => ({
      eatItemUnderGhost: (world, cell) => {
        if (itemAt(world, cell) === CAPSULE) putItem(world, cell, FOOD);
        return base.eatItemUnderGhost(world, cell);
      },
    }),
  ),
];
