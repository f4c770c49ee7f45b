import { createRandom } from '../random.ts';
import { automaticMove } from './enemies.ts';
import { generateBoard } from './generate.ts';
import { DIRECTIONS, type Direction, type Grid, placesOf } from './grid.ts';
import { legalMoves, move } from './moves.ts';
import {
  CHOICES,
  type Constants,
  currentPlayer,
  type EnemyKind,
  type Feature,
  GLYPHS,
  type Player,
  type RuleId,
  type Square,
  squaresOf,
  type World,
} from './world.ts';

export interface Script {
  /** Drawn with `GLYPHS`. Without it the board comes from the seed. */
  board?: string[];
  seed: number;
  enemies: EnemyKind;
  feature?: Feature;
  /** A typed line each. */
  inputs: string[];
}

export interface Moment {
  world: World;
  rules: RuleId[];
}

const GENERATED_RULES: RuleId[] = ['board-corners', 'board-varies', 'wall-rate', 'treasure-rate', 'enemy-start'];

/** The start, then a moment for each input until the game ends. */
export function replay(script: Script, constants: Constants): Moment[] {
  const random = createRandom(script.seed);
  const world = worldOf(script.board ? readSquares(script.board) : generateBoard(random, constants, script.feature));
  const opening: RuleId[] = script.board ? [] : [...GENERATED_RULES];
  if (!script.board && script.feature === 'always-solvable') opening.push('step-2-feature');
  const moments: Moment[] = [{ world: structuredClone(world), rules: [...opening, 'moves-listed'] }];
  for (const input of script.inputs) {
    if (world.state !== 'playing') break;
    const rules = takeTypedTurn(world, input, script, constants);
    while (script.enemies !== 'typed' && world.state === 'playing' && world.turn > 0) {
      const places = { enemy: currentPlayer(world).place, human: world.human.place };
      rules.push(
        ...takeTurn(world, automaticMove(script.enemies, squaresOf(world), places, random), script, constants),
      );
    }
    rules.push(
      ...(world.state === 'playing' ? (['moves-listed', 'keeps-running'] as const) : (['final-report'] as const)),
    );
    moments.push({ world: structuredClone(world), rules: [...new Set(rules)] });
  }
  return moments;
}

export function movesOffered(world: World): Direction[] {
  return world.state === 'playing' ? legalMoves(squaresOf(world), currentPlayer(world).place) : [];
}

function takeTypedTurn(world: World, input: string, script: Script, constants: Constants): RuleId[] {
  const word = input.trim();
  const direction = DIRECTIONS.find((name) => name === word.toLowerCase());
  if (!direction) return ['input-invalid'];
  if (!movesOffered(world).includes(direction)) return ['move-blocked', 'input-invalid'];
  return [...(word === direction ? [] : ['input-case' as const]), ...takeTurn(world, direction, script, constants)];
}

function takeTurn(world: World, direction: Direction, { feature }: Script, constants: Constants): RuleId[] {
  const player = currentPlayer(world);
  const rules = move(world, player, direction, constants);
  if (feature === 'turn-limit' && player.role === 'human') world.turnsLeft -= 1;
  if (world.turnsLeft === 0 && world.state === 'playing') {
    world.state = 'out-of-turns';
    rules.push('step-2-feature');
  }
  passTurn(world);
  return rules;
}

/** An enemy that is walled in has no answer to give, so it is not asked. */
export function passTurn(world: World): void {
  do world.turn = (world.turn + 1) % (world.enemies.length + 1);
  while (world.turn > 0 && movesOffered(world).length === 0);
}

function readSquares(rows: string[]): Grid<Square> {
  const names = Object.keys(GLYPHS) as Square[];
  const cells = [...rows.join('')].map((glyph) => names.find((name) => GLYPHS[name] === glyph) ?? 'empty');
  return { columns: rows[0]?.length ?? 0, cells };
}

/** A world at its start. Under each player the ground is empty. */
export function worldOf(squares: Grid<Square>): World {
  const playerAt = (role: Player['role'], place: number): Player => ({ role, place, points: 0 });
  const cells = squares.cells.map((square) => (square === 'human' || square === 'enemy' ? 'empty' : square));
  return {
    ground: { columns: squares.columns, cells },
    human: playerAt('human', squares.cells.indexOf('human')),
    enemies: placesOf(squares, 'enemy').map((place) => playerAt('enemy', place)),
    turn: 0,
    lives: CHOICES.lives,
    turnsLeft: CHOICES.turns,
    state: 'playing',
  };
}
