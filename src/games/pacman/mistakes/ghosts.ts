import {
  CAPSULE,
  EMPTY,
  FOOD,
  type Ghost,
  ghostAt,
  ghostStep,
  isEdible,
  isOnBoard,
  itemAt,
  itemGlyph,
  neighbour,
  type Occupant,
  OPPOSITE,
  occupant,
  putItem,
  sameCell,
  WALL,
  type World,
} from '../../../../reference/pacman/index.ts';
import { aGlyph } from '../glyphs.ts';
import { type CatalogueEntry, mistake, stub, unless } from './mistake.ts';
import { ghostUnscored } from './pacman.ts';

function reverse(ghost: Ghost): void {
  ghost.heading = OPPOSITE[ghost.heading];
}

function waits(name: string, where: string, applies: (world: World, obstacle: Occupant) => boolean): CatalogueEntry {
  return mistake(
    'ghost-bounce',
    `waits-${name}`,
    `A ghost that ${where} reverses but waits a turn; it should step in the same turn.`,
    (base) => ({
      bounce: (world, ghost, obstacle) => {
        const isBoxedIn = world.rules.blocksRetreat(world, ghostStep(world, ghost.at, OPPOSITE[ghost.heading]));
        if (!isBoxedIn && applies(world, occupant(world, obstacle))) reverse(ghost);
        else base.bounce(world, ghost, obstacle);
      },
    }),
  );
}

function losesItem(name: string, says: string, applies: (world: World, ghost: Ghost) => boolean): CatalogueEntry {
  return mistake('ghost-covers', name, `${says}; it should show again when the ghost leaves.`, (base) => ({
    uncover: (world, ghost) => {
      if (applies(world, ghost)) putItem(world, ghost.at, EMPTY);
      base.uncover(world, ghost);
    },
  }));
}

function ordered(name: string, how: string, order: (ghosts: Ghost[]) => Ghost[]): CatalogueEntry {
  return mistake('ghost-order', name, `Ghosts move ${how}; they should move in the order they were added.`, () => ({
    ghostOrder: (world) => order([...world.ghosts]),
  }));
}

function backsInto(obstacle: 'wall' | 'ghost' | 'boundary'): CatalogueEntry {
  return mistake(
    'ghost-boxed-in',
    `backs-into-${obstacle}`,
    `After reversing, a ghost does not look for ${obstacle === 'boundary' ? 'the' : 'a'} ${obstacle}; blocked both ways, it should stay.`,
    (base) => ({
      blocksRetreat: (world, cell) => base.blocksRetreat(world, cell) && occupant(world, cell) !== obstacle,
    }),
  );
}

export const GHOST_MISTAKES: CatalogueEntry[] = [
  stub('MoveGhosts', 'ghost-step', 'does-nothing', 'No ghost ever moves.', () => ({
    moveGhosts: () => {},
  })),
  mistake('ghost-step', 'up-down-swapped', "A ghost's up and down are swapped; up makes the row smaller.", () => ({
    ghostTarget: (world, { at, heading }) =>
      ghostStep(world, at, heading === 'up' || heading === 'down' ? OPPOSITE[heading] : heading),
  })),
  mistake(
    'ghost-step',
    'left-right-swapped',
    "A ghost's left and right are swapped; left makes the column smaller.",
    () => ({
      ghostTarget: (world, { at, heading }) =>
        ghostStep(world, at, heading === 'left' || heading === 'right' ? OPPOSITE[heading] : heading),
    }),
  ),
  mistake('ghost-step', 'only-first-moves', 'Only the first ghost moves; all of them should.', (base) => ({
    ghostOrder: (world) => base.ghostOrder(world).slice(0, 1),
  })),
  mistake('ghost-step', 'last-stays', 'The last ghost never moves; all of them should.', (base) => ({
    ghostOrder: (world) => base.ghostOrder(world).slice(0, -1),
  })),
  mistake('ghost-step', 'first-stays', 'The first ghost never moves; all of them should.', (base) => ({
    ghostOrder: (world) => base.ghostOrder(world).slice(1),
  })),
  losesItem('wipes-all', 'A ghost wipes out the food or capsule that it passes over', () => true),
  losesItem(
    'wipes-capsule',
    'A ghost wipes out a capsule that it passes over',
    (world, ghost) => itemAt(world, ghost.at) === CAPSULE,
  ),
  losesItem('wipes-when-scared', 'A scared ghost wipes out what it passes over', (world) => world.power > 0),
  losesItem(
    'wipes-on-bounce',
    'A ghost wipes out what it stood on when it bounces',
    (_, ghost) => ghost.lastMove === 'bounce',
  ),
  ...(['up', 'down', 'left', 'right'] as const).map((heading) =>
    losesItem(
      `wipes-going-${heading}`,
      `A ghost going ${heading} wipes out what it stood on`,
      (_, ghost) => ghost.heading === heading,
    ),
  ),
  mistake(
    'ghost-covers',
    'capsule-becomes-food',
    'A capsule comes back as plain food after a ghost has passed; it should stay a capsule.',
    (base) => ({
      uncover: (world, ghost) => {
        if (itemAt(world, ghost.at) === CAPSULE) putItem(world, ghost.at, FOOD);
        base.uncover(world, ghost);
      },
    }),
  ),
  mistake('ghost-covers', 'blocked-by-items', 'Food and capsules stop a ghost; it should pass over them.', (base) => ({
    blocksGhost: (world, cell) => base.blocksGhost(world, cell) || isEdible(world, cell),
  })),
  mistake('ghost-covers', 'blocked-by-capsules', 'A capsule stops a ghost; it should pass over it.', (base) => ({
    blocksGhost: (world, cell) => base.blocksGhost(world, cell) || itemAt(world, cell) === CAPSULE,
  })),
  mistake(
    'ghost-covers',
    'item-drawn-on-top',
    'Food or a capsule hides the ghost on it; the ghost should show.',
    (base) => ({
      draw: (world) =>
        base.draw(world).map((glyph, index) => {
          const item = world.items[index];
          return item === FOOD || item === CAPSULE ? itemGlyph(world, item) : glyph;
        }),
    }),
  ),
  ordered('reversed', 'from the last to the first', (ghosts) => ghosts.reverse()),
  ordered('reading-order', 'in the order they stand on the grid', (ghosts) =>
    ghosts.sort((a, b) => a.at.row - b.at.row || a.at.column - b.at.column),
  ),
  mistake(
    'ghost-order',
    'last-takes-eaten-place',
    "The last ghost takes an eaten ghost's place in the order; the others should keep the order they were added in.",
    () => ({
      removeGhost: (world, ghost) => {
        const last = world.ghosts.at(-1) ?? ghost;
        world.ghosts = world.ghosts.slice(0, -1).map((other) => (other === ghost ? last : other));
      },
    }),
  ),
  mistake(
    'ghost-order',
    'sees-old-places',
    'A ghost is stopped by one that has already moved away in this turn; each should see the moves before its own.',
    (base) => {
      let before: Ghost[] = [];
      return {
        ghostOrder: (world) => {
          before = world.ghosts.map((ghost) => ({ ...ghost }));
          return base.ghostOrder(world);
        },
        blocksGhost: (world, cell) => base.blocksGhost(world, cell) || before.some(({ at }) => sameCell(at, cell)),
      };
    },
  ),
  waits('always', 'is blocked', () => true),
  waits('at-wall', 'meets a wall', (_, obstacle) => obstacle === 'wall'),
  unless(
    'ghostsWrap',
    waits('at-boundary', 'meets the boundary', (_, obstacle) => obstacle === 'boundary'),
  ),
  waits('at-ghost', 'meets another ghost', (_, obstacle) => obstacle === 'ghost'),
  waits('when-scared', 'is blocked while scared', (world) => world.power > 0),
  mistake('ghost-bounce', 'never-reverses', 'A blocked ghost stops; it should reverse and step the other way.', () => ({
    bounce: () => {},
  })),
  mistake(
    'ghost-bounce',
    'forgets-reversal',
    'A ghost steps back but keeps its old heading; the reversal should last.',
    (base) => ({
      bounce: (world, ghost, obstacle) => {
        const { heading } = ghost;
        base.bounce(world, ghost, obstacle);
        ghost.heading = heading;
      },
    }),
  ),
  mistake(
    'ghost-bounce',
    'through-ghosts',
    'Ghosts pass through each other; a ghost should turn at another as at a wall.',
    () => ({
      blocksGhost: (world, cell) => !isOnBoard(world, cell) || itemAt(world, cell) === WALL,
    }),
  ),
  mistake(
    'ghost-bounce',
    'through-scared-ghosts',
    (_, { glyphs: g }) =>
      `Scared ghosts pass through each other; ${aGlyph(g.scaredGhost)} blocks a ghost as ${aGlyph(g.ghost)} does.`,
    (base) => ({
      blocksGhost: (world, cell) => base.blocksGhost(world, cell) && !(world.power > 0 && ghostAt(world, cell)),
    }),
  ),
  mistake('ghost-bounce', 'through-walls', 'Ghosts pass through walls; they should turn there.', (base) => ({
    blocksGhost: (world, cell) =>
      base.blocksGhost(world, cell) && (itemAt(world, cell) !== WALL || ghostAt(world, cell) !== undefined),
  })),
  mistake(
    'ghost-bounce',
    'turns-before-first-line',
    'A ghost turns before row 0 or column 0, which are on the board.',
    (base) => ({
      ghostTarget: (world, ghost) => {
        const target = base.ghostTarget(world, ghost);
        const entersFirstLine =
          (ghost.heading === 'up' && target.row === 0) || (ghost.heading === 'left' && target.column === 0);
        return entersFirstLine ? neighbour(target, ghost.heading) : target;
      },
    }),
  ),
  mistake(
    'ghost-boxed-in',
    'reversed-twice',
    'A ghost that is blocked both ways ends up with its old heading; it should stay reversed once.',
    (base) => ({
      stayBoxedIn: (world, ghost) => {
        base.stayBoxedIn(world, ghost);
        reverse(ghost);
      },
    }),
  ),
  mistake(
    'ghost-boxed-in',
    'stuck-for-good',
    'A ghost that was once blocked both ways never moves again; it should try in every turn.',
    (base) => ({
      moveGhost: (world, ghost) => {
        if (ghost.lastMove !== 'boxed-in') base.moveGhost(world, ghost);
      },
    }),
  ),
  mistake(
    'ghost-boxed-in',
    'stops-the-others',
    'The ghosts after one that is blocked both ways do not move; they should.',
    (base) => ({
      moveGhost: (world, ghost) => {
        if (!world.events.some(({ rule, details }) => rule === 'ghost-boxed-in' && details[0] !== 'afterwards'))
          base.moveGhost(world, ghost);
      },
    }),
  ),
  backsInto('wall'),
  backsInto('ghost'),
  unless('ghostsWrap', backsInto('boundary')),
  mistake(
    'ghost-catches-pacman',
    'harmless',
    'A ghost that steps on Pacman does not end the game; the state should become losing.',
    () => ({ catchPacman: () => {} }),
  ),
  mistake(
    'ghost-catches-pacman',
    'harmless-on-bounce',
    'A ghost that reverses onto Pacman does not end the game; it should.',
    (base) => ({
      catchPacman: (world, ghost) => {
        if (ghost.lastMove !== 'bounce') base.catchPacman(world, ghost);
      },
    }),
  ),
  mistake(
    'ghost-catches-pacman',
    'turns-at-pacman',
    'A ghost turns at Pacman as at a wall; it should step on him.',
    (base) => ({
      blocksGhost: (world, cell) => base.blocksGhost(world, cell) || sameCell(world.pacman, cell),
    }),
  ),
  mistake(
    'ghost-catches-pacman',
    'kills-from-beside',
    'A ghost kills Pacman without moving; it should step onto his cell.',
    (base) => ({
      catchPacman: (world, ghost) => {
        base.catchPacman(world, ghost);
        ghost.at = ghostStep(world, ghost.at, OPPOSITE[ghost.heading]);
      },
    }),
  ),
  mistake(
    'ghost-catches-pacman',
    'undone-by-next-ghost',
    'The next ghost to move sets the state back to onGoing; once Pacman is caught, it should stay losing.',
    (base) => ({
      moveGhost: (world, ghost) => {
        if (world.state === 'losing') world.state = 'onGoing';
        base.moveGhost(world, ghost);
      },
    }),
  ),
  mistake(
    'scared-ghost-arrives',
    'kills',
    'A scared ghost that steps on Pacman kills him; it should be eaten.',
    (base) => ({ eatArrivingGhost: base.catchPacman }),
  ),
  mistake(
    'scared-ghost-arrives',
    'kills-on-bounce',
    'A scared ghost that reverses onto Pacman kills him; it should be eaten.',
    (base) => ({
      eatArrivingGhost: (world, ghost) =>
        (ghost.lastMove === 'bounce' ? base.catchPacman : base.eatArrivingGhost)(world, ghost),
    }),
  ),
  mistake(
    'scared-ghost-arrives',
    'passes-over',
    'A scared ghost walks over Pacman unharmed; it should be eaten.',
    () => ({ eatArrivingGhost: () => {} }),
  ),
  mistake(
    'scared-ghost-arrives',
    'turns-at-pacman',
    'A scared ghost turns at Pacman; it should step on him and be eaten.',
    (base) => ({
      blocksGhost: (world, cell) => base.blocksGhost(world, cell) || (world.power > 0 && sameCell(world.pacman, cell)),
    }),
  ),
  mistake(
    'scared-ghost-arrives',
    'no-points',
    (c) => `A scared ghost that steps on Pacman adds nothing; it should add ${c.ghostScore}.`,
    ghostUnscored('eatArrivingGhost'),
  ),
  mistake(
    'scared-ghost-arrives',
    'eats-what-it-left',
    'Pacman also eats the food on the cell that an arriving ghost left; that food should stay.',
    (base) => ({
      eatArrivingGhost: (world, ghost) => {
        base.eatArrivingGhost(world, ghost);
        world.rules.eatItem(world, ghostStep(world, ghost.at, OPPOSITE[ghost.heading]));
      },
    }),
  ),
  mistake(
    'scared-ghost-arrives',
    'next-ghost-skipped',
    'When a ghost is eaten on arriving, the next ghost misses its move; erasing from the list shifts the rest.',
    (base) => {
      let skipped: Ghost | undefined;
      return {
        eatArrivingGhost: (world, ghost) => {
          skipped = world.ghosts[world.ghosts.indexOf(ghost) + 1];
          base.eatArrivingGhost(world, ghost);
        },
        moveGhost: (world, ghost) => {
          if (ghost === skipped) skipped = undefined;
          else base.moveGhost(world, ghost);
        },
      };
    },
  ),
  mistake(
    'scared-ghost-arrives',
    'stops-the-others',
    'When a ghost is eaten on arriving, the ghosts after it do not move; they should.',
    (base) => ({
      moveGhost: (world, ghost) => {
        if (!world.events.some(({ rule }) => rule === 'scared-ghost-arrives')) base.moveGhost(world, ghost);
      },
    }),
  ),
];
