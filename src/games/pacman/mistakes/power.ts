import {
  type Ghost,
  type MoveOutcome,
  OPPOSITE,
  type Replacement,
  type Rules,
  type World,
} from '../../../../reference/pacman/index.ts';
import { type CatalogueEntry, mistake, unless } from './mistake.ts';

export const fired = (world: World, rule: string, detail?: string): boolean =>
  world.events.some((event) => event.rule === rule && (detail === undefined || event.details.includes(detail)));

const justExpired = (world: World): boolean => fired(world, 'scared-look', 'ends');

function following(hook: 'grantPower' | 'refreshPower', then: (world: World, before: World) => void): Replacement {
  return (base) => ({
    [hook]: (world: World) => {
      const before = { ...world };
      base[hook](world);
      then(world, before);
    },
  });
}

export function powerLasting(
  name: string,
  moves: (world: World) => number,
  says: CatalogueEntry['says'],
): CatalogueEntry {
  const setPower = (world: World): void => {
    world.power = moves(world);
  };
  return mistake('power-length', name, says, (base) => ({
    ...following('grantPower', setPower)(base),
    ...following('refreshPower', setPower)(base),
  }));
}

function uncountedTurn(
  name: string,
  which: string,
  isSkipped: (world: World, outcome: MoveOutcome) => boolean,
): CatalogueEntry {
  return mistake('power-length', `skips-${name}`, `${which} does not use up power; every turn should.`, (base) => ({
    countDownPower: (world, outcome) => {
      if (!isSkipped(world, outcome)) base.countDownPower(world, outcome);
    },
  }));
}

function staleLook(name: string, when: string, isStale: (world: World, ghost: Ghost) => boolean): CatalogueEntry {
  return mistake(
    'scared-look',
    name,
    (_, { glyphs: g }) =>
      `Ghosts still show as ${g.scaredGhost} when power ends ${when}; they should show as ${g.ghost} in that very turn.`,
    (base) => ({
      ghostGlyph: (world, ghost) =>
        world.power === 0 && justExpired(world) && isStale(world, ghost)
          ? world.glyphs.scaredGhost
          : base.ghostGlyph(world, ghost),
    }),
  );
}

function pace(name: string, says: string, rests: (world: World, base: Rules) => boolean): CatalogueEntry {
  return mistake('scared-pace', name, says, (base) => ({ ghostsRest: (world) => rests(world, base) }));
}

const ON_EVERY_SECOND = "they should move on the capsule's turn and every second turn after it";

const PACE_MISTAKES = [
  pace('full-speed', `Scared ghosts move in every turn; ${ON_EVERY_SECOND}.`, () => false),
  pace('frozen', `Scared ghosts never move; ${ON_EVERY_SECOND}.`, (world) => world.power > 0),
  pace(
    'rests-first',
    `Scared ghosts rest on the capsule's turn; ${ON_EVERY_SECOND}.`,
    (world, base) => world.power > 0 && !base.ghostsRest(world),
  ),
  pace(
    'rests-as-power-ends',
    'Ghosts rest in the turn in which power ends; they are no longer scared then, and should move.',
    (world, base) => base.ghostsRest(world) || justExpired(world),
  ),
  pace(
    'turns-while-resting',
    'A scared ghost reverses at an obstacle in its resting turn; it should do nothing then.',
    (world, base) => {
      const rests = base.ghostsRest(world);
      for (const ghost of rests ? world.ghosts : []) {
        if (base.blocksGhost(world, base.ghostTarget(world, ghost))) ghost.heading = OPPOSITE[ghost.heading];
      }
      return rests;
    },
  ),
  mistake(
    'scared-pace',
    'slow-for-good',
    'Ghosts stay slow after power has ended; they should move in every turn again.',
    () => {
      let slowTurns = 0;
      return { ghostsRest: (world) => (slowTurns > 0 || world.power > 0) && slowTurns++ % 2 === 1 };
    },
  ),
  mistake(
    'scared-pace',
    'follows-turn-number',
    `Scared ghosts move on odd turns of the whole game; ${ON_EVERY_SECOND}.`,
    () => {
      let turn = 0;
      return { ghostsRest: (world) => ++turn % 2 === 0 && world.power > 0 };
    },
  ),
];

const RHYTHM_MISTAKES = [
  mistake(
    'power-refresh',
    'rhythm-restarts',
    "A second capsule restarts the ghosts' rhythm, so they move twice running; the rhythm should go on unbroken.",
    following('refreshPower', (world) => {
      world.ghostsRestNext = false;
    }),
  ),
  mistake(
    'power-refresh',
    'rhythm-carried-over',
    "After power has ended, the next capsule picks up the old rhythm; ghosts should move on that capsule's turn.",
    following('grantPower', (world, before) => {
      world.ghostsRestNext = before.ghostsRestNext;
    }),
  ),
  mistake(
    'power-refresh',
    'rest-outlasts-power',
    'After a second capsule, ghosts rest in the turn in which power ends; they are no longer scared then, and should move.',
    (base) => ({
      ghostsRest: (world) => base.ghostsRest(world) || (justExpired(world) && world.ghostsRestNext),
    }),
  ),
];

export const POWER_MISTAKES: CatalogueEntry[] = [
  mistake(
    'scared-look',
    'never-x',
    (_, { glyphs: g }) => `Scared ghosts still show as ${g.ghost}; they should show as ${g.scaredGhost}.`,
    () => ({
      ghostGlyph: (world) => world.glyphs.ghost,
    }),
  ),
  mistake(
    'scared-look',
    'x-a-turn-late',
    (_, { glyphs: g }) => `Ghosts show as ${g.scaredGhost} a turn late; they should on the capsule's own turn.`,
    (base) => ({
      ghostGlyph: (world, ghost) =>
        fired(world, 'eat-capsule') && !world.refreshed ? world.glyphs.ghost : base.ghostGlyph(world, ghost),
    }),
  ),
  mistake(
    'scared-look',
    'x-for-good',
    (_, { glyphs: g }) =>
      `Ghosts keep showing as ${g.scaredGhost} after power has ended; they should show as ${g.ghost} again.`,
    (base) => {
      let wasScared = false;
      return {
        ghostGlyph: (world, ghost) => {
          wasScared ||= base.ghostGlyph(world, ghost) === world.glyphs.scaredGhost;
          return wasScared ? world.glyphs.scaredGhost : world.glyphs.ghost;
        },
      };
    },
  ),
  mistake(
    'scared-look',
    'at-a-turn-early',
    (_, { glyphs: g }) => `Ghosts show as ${g.ghost} one turn before power ends.`,
    (base) => ({
      ghostGlyph: (world, ghost) => (world.power === 1 ? world.glyphs.ghost : base.ghostGlyph(world, ghost)),
    }),
  ),
  mistake(
    'scared-look',
    'redrawn-only-on-moving',
    "A ghost's look changes only when it moves; one that stands still should change too.",
    (base) => {
      const glyphs = new Map<Ghost, string>();
      return {
        stepGhost: (world, ghost, to) => {
          glyphs.set(ghost, base.ghostGlyph(world, ghost));
          base.stepGhost(world, ghost, to);
        },
        ghostGlyph: (world, ghost) => glyphs.get(ghost) ?? world.glyphs.ghost,
      };
    },
  ),
  staleLook('stale-for-a-turn', 'and for that whole turn', () => true),
  staleLook('stale-after-blocked-move', 'on a blocked move', (world) => fired(world, 'scared-look', 'blocked')),
  staleLook(
    'stale-after-standing',
    'on a blocked or idle move',
    (world) => fired(world, 'scared-look', 'blocked') || fired(world, 'scared-look', 'idle'),
  ),
  staleLook(
    'stale-when-none-moves',
    'and no ghost can move',
    (world) => !fired(world, 'ghost-step') && world.ghosts.every(({ lastMove }) => lastMove === 'boxed-in'),
  ),
  ...PACE_MISTAKES.map((entry) => unless('fastScaredGhosts', entry)),
  powerLasting(
    'one-short',
    (world) => world.constants.capsuleDuration - 1,
    (c) =>
      `Power lasts ${c.capsuleDuration - 1} moves; it should last ${c.capsuleDuration}. The capsule's own turn does not count.`,
  ),
  powerLasting(
    'one-long',
    (world) => world.constants.capsuleDuration + 1,
    (c) => `Power lasts ${c.capsuleDuration + 1} moves; it should last ${c.capsuleDuration}.`,
  ),
  mistake(
    'power-length',
    'never-ends',
    (c) => `Power never ends; it should last ${c.capsuleDuration} moves.`,
    () => ({ countDownPower: () => {} }),
  ),
  mistake(
    'power-length',
    'no-last-bite',
    'Pacman cannot eat a ghost on the last of his powered moves; the count should go down after his move, not before.',
    () => ({
      canEatGhost: (world) => world.power > 1,
    }),
  ),
  mistake(
    'power-length',
    'safe-as-power-ends',
    "A ghost that arrives in the turn in which power ends is eaten; power ends before the ghosts' move, so it should kill.",
    (base) => ({
      reachPacman: (world, ghost) =>
        (justExpired(world) ? world.rules.eatArrivingGhost : base.reachPacman)(world, ghost),
    }),
  ),
  uncountedTurn('blocked', 'A blocked move', (_, outcome) => outcome === 'blocked'),
  uncountedTurn('wall', 'A move into a wall', (world) => fired(world, 'move-blocked', 'wall')),
  unless(
    'wrapAround',
    uncountedTurn('boundary', 'A move into the boundary', (world) => fired(world, 'move-blocked', 'boundary')),
  ),
  uncountedTurn('idle', 'An idle turn', (_, outcome) => outcome === 'idle'),
  uncountedTurn('standing', 'A blocked or idle turn', (_, outcome) => outcome === 'blocked' || outcome === 'idle'),
  uncountedTurn('food', 'A turn that eats food', (_, outcome) => outcome === 'food'),
  uncountedTurn('ghost', 'A turn that eats a ghost', (world) => fired(world, 'eat-ghost')),
  mistake(
    'power-length',
    'ends-with-a-ghost',
    'Power ends when Pacman eats a ghost; it should run its full length.',
    (base) => ({
      countDownPower: (world, outcome) => {
        if (fired(world, 'eat-ghost') && outcome !== 'capsule') world.power = 1;
        base.countDownPower(world, outcome);
      },
    }),
  ),
  ...[0, 1].map((spent) =>
    mistake(
      'power-refresh',
      spent ? 'stacks-after-counting' : 'stacks',
      (c) => `A second capsule adds to the turns that are left; it should reset the count to ${c.capsuleDuration}.`,
      following('refreshPower', (world, before) => {
        world.power += before.power - spent;
      }),
    ),
  ),
  mistake(
    'power-refresh',
    'ignored',
    (c) => `A second capsule does not extend the power; it should reset the count to ${c.capsuleDuration}.`,
    following('refreshPower', (world, before) => {
      world.power = before.power - 1;
    }),
  ),
  mistake(
    'power-refresh',
    'one-short',
    (c) => `After a second capsule, power lasts a move less than after the first; it should last ${c.capsuleDuration}.`,
    following('refreshPower', (world) => {
      world.power--;
    }),
  ),
  ...RHYTHM_MISTAKES.map((entry) => unless('fastScaredGhosts', entry)),
];
