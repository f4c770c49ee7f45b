import {
  CAPSULE,
  type Cell,
  EMPTY,
  FOOD,
  type GameRuleId,
  isOnBoard,
  itemAt,
  type Occupant,
  occupant,
  putItem,
  type Replacement,
  type Rules,
  type World,
} from '../../../../reference/pacman/index.ts';
import { type CatalogueEntry, mistake, stub } from './mistake.ts';

type Thing = 'Wall' | 'Food' | 'Pacman' | 'Capsule' | 'Ghost';

const THINGS: Thing[] = ['Wall', 'Food', 'Pacman', 'Capsule', 'Ghost'];
export const PLACES: Record<Occupant, string> = {
  empty: 'an empty cell',
  wall: 'a wall',
  food: 'food',
  capsule: 'a capsule',
  ghost: "a ghost's cell",
  pacman: "Pacman's cell",
  boundary: 'a cell off the board',
};

const ruleOf = (thing: Thing): GameRuleId => `add-${thing.toLowerCase()}` as GameRuleId;

function accepting(thing: Thing, decide: (world: World, cell: Cell, usual: boolean) => boolean): Replacement {
  const hook = `accepts${thing}` as const;
  return (base) => ({ [hook]: (world: World, cell: Cell) => decide(world, cell, base[hook](world, cell)) });
}

function hasNoSecondPacman(thing: Thing, world: World): boolean {
  return thing !== 'Pacman' || !world.pacman;
}

function acceptsAlso(thing: Thing, place: Occupant): CatalogueEntry {
  // Where a program looks only under the ghost, a ghost over food is still refused as food would be.
  const looksFree = (world: World, cell: Cell): boolean =>
    place !== 'ghost' ||
    thing === 'Ghost' ||
    itemAt(world, cell) === EMPTY ||
    (thing === 'Capsule' && itemAt(world, cell) === FOOD);
  return mistake(
    ruleOf(thing),
    `accepts-${place}`,
    `Add${thing} accepts ${PLACES[place]}; it should return false and change nothing.`,
    (base) => ({
      ...accepting(
        thing,
        (world, cell, usual) =>
          usual || (occupant(world, cell) === place && looksFree(world, cell) && hasNoSecondPacman(thing, world)),
      )(base),
      ...(thing === 'Pacman' ? { addPacman: addPacmanOverItem(base) } : {}),
    }),
  );
}

function addPacmanOverItem(base: Rules): Rules['addPacman'] {
  return (world, cell) => {
    const added = base.addPacman(world, cell);
    if (added) putItem(world, cell, EMPTY);
    return added;
  };
}

function refuses(thing: Thing, place: Occupant): CatalogueEntry {
  const says = `Add${thing} refuses ${PLACES[place]}; it should accept it and return true.`;
  return mistake(
    ruleOf(thing),
    `refuses-${place}`,
    says,
    accepting(thing, (world, cell, usual) => usual && occupant(world, cell) !== place),
  );
}

function mistakesOfAny(thing: Thing): CatalogueEntry[] {
  const [rule, name, hook] = [ruleOf(thing), `Add${thing}`, `add${thing}` as const];
  const returning =
    (result: (added: boolean) => boolean): Replacement =>
    (base) => ({
      [hook]: (...values: Parameters<Rules['addGhost']>) => result((base[hook] as Rules['addGhost'])(...values)),
    });
  const refusing = (isRefused: (world: World, cell: Cell) => boolean): Replacement =>
    accepting(thing, (world, cell, usual) => usual && !isRefused(world, cell));
  return [
    stub(name, rule, 'does-nothing', `${name} adds nothing.`, () => ({ [hook]: () => false })),
    stub(name, rule, 'only-returns-true', `${name} returns true but adds nothing.`, () => ({ [hook]: () => true })),
    mistake(
      rule,
      'always-true',
      `${name} returns true even when it refuses; it should return false then.`,
      returning(() => true),
    ),
    mistake(
      rule,
      'always-false',
      `${name} returns false even when it succeeds; it should return true then.`,
      returning(() => false),
    ),
    mistake(
      rule,
      'refuses-first-line',
      `${name} refuses row 0 and column 0, which are on the board.`,
      refusing((_, { row, column }) => row === 0 || column === 0),
    ),
    mistake(
      rule,
      'refuses-last-line',
      `${name} refuses the last row and column, which are on the board.`,
      refusing((world, { row, column }) => row === world.rows - 1 || column === world.columns - 1),
    ),
    acceptsAlso(thing, 'boundary'),
  ];
}

/** With a wrong count, how a program decides that it has won begins to show. */
export function withEachWinTest(wrongCount: CatalogueEntry): CatalogueEntry[] {
  const variant = (name: string, hasWon: (world: World) => boolean): CatalogueEntry => ({
    ...wrongCount,
    id: `${wrongCount.id}-${name}`,
    replace: (base) => ({
      ...wrongCount.replace(base),
      checkWin: (world, eaten) => {
        const { foodCount } = world;
        world.foodCount = hasWon(world) ? 0 : 1;
        base.checkWin(world, eaten);
        world.foodCount = foodCount;
      },
    }),
  });
  return [
    wrongCount,
    variant('wins-below-zero', (world) => world.foodCount <= 0),
    variant('wins-by-looking', (world) => !world.items.some((item) => item === FOOD || item === CAPSULE)),
  ];
}

function miscounts(
  thing: 'Food' | 'Capsule',
  name: string,
  says: string,
  error: (added: boolean, was: Occupant) => number,
): CatalogueEntry[] {
  const hook = `add${thing}` as const;
  return withEachWinTest(
    mistake(ruleOf(thing), name, says, (base) => ({
      [hook]: (world: World, cell: Cell) => {
        const was = occupant(world, cell);
        const added = base[hook](world, cell);
        world.foodCount += error(added, was);
        return added;
      },
    })),
  );
}

function startsAs(
  state: 'winning' | 'losing',
  name: string,
  mendedBy?: (world: World, thing: Thing) => boolean,
): CatalogueEntry {
  return mistake('new-game', name, `A new game starts as ${state}; it should start as onGoing.`, (base) => {
    const mending = (thing: 'Food' | 'Capsule') => (world: World, cell: Cell) => {
      const added = base[`add${thing}`](world, cell);
      if (added && mendedBy?.(world, thing)) world.state = 'onGoing';
      return added;
    };
    return {
      newGame: (world) => {
        base.newGame(world);
        world.state = state;
      },
      addFood: mending('Food'),
      addCapsule: mending('Capsule'),
    };
  });
}

export function ghostLimitOf(
  name: string,
  limit: (world: World) => number,
  says: CatalogueEntry['says'],
): CatalogueEntry {
  return mistake('ghost-limit', name, says, () => ({ hasRoomForGhost: (world) => world.ghosts.length < limit(world) }));
}

const WRONGLY_ACCEPTED: Record<Thing, Occupant[]> = {
  Wall: ['wall', 'food', 'capsule', 'ghost', 'pacman'],
  Food: ['wall', 'food', 'capsule', 'ghost', 'pacman'],
  Pacman: ['wall', 'food', 'capsule', 'ghost'],
  Capsule: ['wall', 'capsule', 'ghost', 'pacman'],
  Ghost: ['wall', 'ghost', 'pacman'],
};

export const SETUP_MISTAKES: CatalogueEntry[] = [
  startsAs('winning', 'starts-winning'),
  startsAs('winning', 'winning-until-any-item', () => true),
  startsAs('winning', 'winning-until-any-food', (_, thing) => thing === 'Food'),
  startsAs('winning', 'winning-unless-food-comes-first', (world, thing) => thing === 'Food' && world.foodCount === 1),
  startsAs('losing', 'starts-losing'),
  ...THINGS.flatMap(mistakesOfAny),
  ...THINGS.flatMap((thing) => WRONGLY_ACCEPTED[thing].map((place) => acceptsAlso(thing, place))),
  ...(['Wall', 'Food'] as const).map((thing) =>
    mistake(
      ruleOf(thing),
      'accepts-any-cell',
      `Add${thing} never looks whether the cell is empty.`,
      accepting(thing, (world, cell) => isOnBoard(world, cell)),
    ),
  ),
  refuses('Capsule', 'food'),
  refuses('Capsule', 'empty'),
  refuses('Ghost', 'food'),
  refuses('Ghost', 'capsule'),
  mistake(
    'add-ghost',
    'only-empty-cells',
    'AddGhost takes only empty cells; it should also accept food and capsules.',
    accepting('Ghost', (world, cell) => occupant(world, cell) === 'empty'),
  ),
  mistake(
    'add-pacman',
    'moves-the-first',
    'AddPacman accepts a second Pacman; it should return false.',
    accepting('Pacman', (world, cell) => occupant(world, cell) === 'empty'),
  ),
  ...miscounts('Food', 'not-counted', 'AddFood does not add 1 to foodCount.', (added) => -Number(added)),
  ...miscounts('Food', 'counts-refusals', 'AddFood adds 1 to foodCount even when it refuses.', (added, was) =>
    Number(!added && was !== 'boundary'),
  ),
  ...miscounts(
    'Capsule',
    'not-counted',
    'A capsule on an empty cell does not add 1 to foodCount; capsules count as food.',
    (added, was) => -Number(added && was === 'empty'),
  ),
  ...miscounts(
    'Capsule',
    'counts-upgrade',
    'A capsule on food adds 1 to foodCount; the count should stay, since the food is replaced.',
    (added, was) => Number(added && was === 'food'),
  ),
  mistake(
    'ghost-covers',
    'lost-when-added',
    'A ghost added on food or a capsule wipes it out; it should show again when the ghost leaves.',
    (base) => ({
      addGhost: (world, cell, heading) => {
        const added = base.addGhost(world, cell, heading);
        if (added) putItem(world, cell, EMPTY);
        return added;
      },
    }),
  ),
  ghostLimitOf(
    'one-short',
    (world) => world.constants.maxGhosts - 1,
    (c) => `Only ${c.maxGhosts - 1} ghosts can be added; a game takes ${c.maxGhosts}.`,
  ),
];
