import { range } from 'es-toolkit';
import {
  type AddCall,
  applyCall,
  type Cell,
  type Constants,
  copyWorld,
  createWorld,
  DIRECTIONS,
  type Direction,
  type EngineOptions,
  isEdible,
  neighbour,
  occupant,
  playTurn,
  type Script,
  type World,
  wrapped,
} from '../../../../reference/pacman/index.ts';
import { createRandom, type Random } from '../../../../reference/random.ts';

const HEADINGS = DIRECTIONS.filter((direction) => direction !== 'idle');

/** The game with this number under this seed. It keeps clear of what the handout leaves open. */
export function generateGame(seed: number, index: number, constants: Constants, changes: EngineOptions = {}): Script {
  const random = createRandom(seed, index);
  if (index % 100 === 99) return fullHouse(random, constants);
  const hasFeasts = changes.variants?.doublingGhostScore || changes.addedItems?.length;
  if (index % 100 === 98 && hasFeasts) return feast(random, { ...changes, constants });
  for (;;) {
    const isTiny = random.chance(0.5);
    const shortSide = random.between(1, isTiny ? 3 : 6);
    const longSide = random.between(shortSide === 1 ? 3 : 2, isTiny ? Math.min(8, Math.floor(12 / shortSide)) : 9);
    const [rows, columns] = random.chance(0.6) ? [shortSide, longSide] : [longSide, shortSide];
    const world = createWorld(rows, columns, { ...changes, constants });
    const calls = furnish(world, random, index % 5 === 4);
    if (world.pacman && world.foodCount > 0) return { rows, columns, calls, turns: steer(world, random) };
  }
}

/** As many ghosts as a game takes, which chance would never give. A wall keeps them from Pacman. */
function fullHouse(random: Random, { maxGhosts }: Constants): Script {
  const columns = Math.ceil(Math.sqrt(2 * maxGhosts)) + 1;
  const place = (index: number): Cell => ({ row: 2 + Math.floor(index / columns), column: index % columns });
  const calls: AddCall[] = [
    { name: 'AddPacman', row: 0, column: 0 },
    { name: 'AddFood', row: 0, column: 1 },
    ...Array.from({ length: columns }, (_, column): AddCall => ({ name: 'AddWall', row: 1, column })),
    ...Array.from(
      { length: maxGhosts },
      (_, index): AddCall => ({ name: 'AddGhost', ...place(2 * index), direction: random.pick(HEADINGS) }),
    ),
  ];
  return { rows: place(2 * maxGhosts).row + 1, columns, calls, turns: ['idle', 'idle', 'idle'] };
}

/** What chance would seldom give: an added item under an eaten ghost, and enough ghosts for their worth to stop doubling. */
function feast(random: Random, options: EngineOptions): Script {
  const columns = random.between(9, 11);
  const world = createWorld(1, columns, options);
  const items = world.addedItems.length > 0 ? [random.pick(world.addedItems).call] : [];
  const calls: AddCall[] = [
    { name: 'AddPacman', row: 0, column: 0 },
    { name: 'AddCapsule', row: 0, column: 1 },
    { name: 'AddFood', row: 0, column: columns - 1 },
    ...items.map((name) => ({ name, row: 0, column: 2 })),
    ...range(2, columns - 1)
      .slice(0, world.constants.maxGhosts)
      .map((column): AddCall => ({ name: 'AddGhost', row: 0, column, direction: column < 5 ? 'up' : 'left' })),
  ];
  for (const call of calls) applyCall(world, call);
  const turns: Direction[] = ['right'];
  while (playTurn(world, 'right') && turns.length < columns) turns.push('right');
  return { rows: 1, columns, calls, turns };
}

function furnish(world: World, random: Random, isPartA: boolean): AddCall[] {
  const cells = world.rows * world.columns;
  const some = (name: AddCall['name'], least: number, most: number): AddCall['name'][] =>
    new Array(random.between(least, Math.max(least, Math.round(most)))).fill(name);
  const ghosts = random.chance(0.1) ? cells / 2 : Math.min(4, cells / 4);
  const names = [
    ...some('AddWall', 0, cells / 4),
    ...some('AddFood', 1, cells / 3),
    ...some('AddPacman', 1, 1 + Number(random.chance(0.2))),
    ...(isPartA
      ? []
      : [...some('AddCapsule', Number(random.chance(0.85)), Math.min(4, cells / 3)), ...some('AddGhost', 1, ghosts)]),
    // Some games go without, so that a program which lacks an item can still show the other rules.
    ...world.addedItems.flatMap(({ call }) =>
      isPartA || random.chance(0.5) ? [] : some(call, 1, Math.min(3, cells / 4)),
    ),
  ];
  const shuffled = names.map((name) => ({ name, place: random.fraction() })).sort((a, b) => a.place - b.place);
  return shuffled.flatMap(({ name }) => {
    if (name === 'AddGhost' && world.ghosts.length >= world.constants.maxGhosts) return [];
    const triesItems = name === 'AddGhost' || world.addedItems.some(({ call }) => call === name);
    const cell = chooseCell(world, random, triesItems && random.chance(0.35));
    const call: AddCall = name === 'AddGhost' ? { name, ...cell, direction: random.pick(HEADINGS) } : { name, ...cell };
    applyCall(world, call);
    return [call];
  });
}

/** Mostly a free cell; now and then a taken one, or one just off the board. */
function chooseCell(world: World, random: Random, onItem: boolean): Cell {
  const margin = Number(random.chance(0.06));
  const anyCell = (): Cell => ({
    row: random.between(-margin, world.rows - 1 + margin),
    column: random.between(-margin, world.columns - 1 + margin),
  });
  const suits = (cell: Cell): boolean => (onItem ? isEdible(world, cell) : occupant(world, cell) === 'empty');
  let cell = anyCell();
  for (let tries = margin || random.chance(0.15) ? 0 : 6; tries > 0 && !suits(cell); tries--) cell = anyCell();
  return cell;
}

/** Leans to rare events, and away from ending the game until its time is nearly up. */
function steer(start: World, random: Random): Direction[] {
  const { capsuleDuration } = start.constants;
  const length = random.between(3, start.ghosts.length > 0 ? Math.min(3 * capsuleDuration + 5, 200) : 12);
  const sparesGhosts = random.chance(start.variants.doublingGhostScore ? 0.3 : 0.6);
  const isCareless = random.chance(0.3);
  const turns: Direction[] = [];
  let world = start;
  while (turns.length < length && world.state === 'onGoing') {
    const mayEnd = turns.length >= length - 2 || (world.power === 1 && random.chance(0.5));
    const isUnwelcome = (next: World): boolean =>
      (next.state !== 'onGoing' && !mayEnd && !(isCareless && next.state === 'losing')) ||
      (sparesGhosts && world.power > 1 && next.ghosts.length < world.ghosts.length);
    const ranked = DIRECTIONS.map((direction) => ({
      direction,
      appeal: random.fraction() + appealOf(world, direction, mayEnd),
    })).sort((a, b) => b.appeal - a.appeal);
    for (const [rank, { direction }] of ranked.entries()) {
      const next = copyWorld(world);
      playTurn(next, direction);
      if (rank < ranked.length - 1 && isUnwelcome(next)) continue;
      turns.push(direction);
      world = next;
      break;
    }
  }
  return turns;
}

/** Chance alone would seldom refresh the power, or eat a ghost on its last turn. */
function appealOf(world: World, direction: Direction, mayEnd: boolean): number {
  const { pacman, variants, addedItems } = world;
  const next = pacman && neighbour(pacman, direction);
  const ahead = next && occupant(world, variants.wrapAround ? wrapped(world, next) : next);
  if (addedItems.some(({ name }) => name === ahead)) return 0.4;
  if (ahead === 'ghost' && world.power > 1 && variants.doublingGhostScore) return 1;
  if (ahead === 'capsule') return world.power > 0 ? 0.8 : 0.5;
  if (ahead === 'ghost') return world.power === 1 ? 3 : mayEnd ? 0.5 : world.power > 0 ? 0.1 : -1;
  if (ahead === 'food') return world.foodCount > 1 ? 0 : mayEnd ? 0.5 : -1;
  return ahead === 'wall' || ahead === 'boundary' ? -0.25 : 0;
}
