import { DIRECTIONS, distancesFrom, neighbour, placesOf } from '../../../../reference/maze/index.ts';
import { createRandom } from '../../../../reference/random.ts';
import { type Screen, wordsOf } from '../../../kit/console/screen/layout.ts';
import { enter, returnTo } from '../play/position.ts';
import { hasArrived } from '../play/situation.ts';
import type { Start } from '../play/survey.ts';
import { isMishap } from '../play/table.ts';
import { spelledOut } from '../screen/wording.ts';
import { isWithinEnemyReach } from './moves.ts';
import type { Match } from './observation.ts';

const LONGEST_DAWDLE = 640;
const DAWDLES = 6;
const UNEXPLAINED_ENDINGS = 3;
const A_DAY = 86_400;
const RAN_OUT =
  /(?=.*\b(turns?|moves|steps|time)\b).*(out of|no more|limit|max|too (many|long|slow)|is up|'s up|exceed|ran out)/i;
const COUNTDOWN =
  /\b(?:turns?|moves?|steps?) (?:left|remaining)\W*(\d+)|(\d+) (?:turns?|moves?|steps?) (?:left|remain)/i;

/** The evidence for a limit on time or turns, if there is any. */
export async function findLimit(match: Match): Promise<string | undefined> {
  return (await timeLimit(match)) ?? (await turnLimit(match));
}

async function timeLimit(match: Match): Promise<string | undefined> {
  const { game } = match;
  const step = match.steps.find(
    (one) =>
      one.role === 'human' &&
      one.square === 'empty' &&
      hasArrived(one) &&
      !one.outcome.isOver &&
      !isWithinEnemyReach(one, match, 3) &&
      !one.position.previous,
  );
  if (!step || game.table.program.isOverBudget() || !(await returnTo(game, step.position))) return undefined;
  game.table.program.advanceClock(A_DAY);
  const { isOver, ending } = await enter(game, step.outcome.input);
  return isOver && !isMishap(ending)
    ? `a first move that is harmless at once ends the game when it comes a day late (seed ${step.position.seed}).`
    : undefined;
}

async function turnLimit(match: Match): Promise<string | undefined> {
  const isRoomy = ({ board }: Start): boolean =>
    DIRECTIONS.some(
      (direction) => match.reading.legend.get(board.cells[neighbour(board, 0, direction) ?? -1] ?? '\0') === 'empty',
    );
  const safety = ({ board }: Start): number => {
    const squares = match.reading.squaresOf(board);
    const distances = distancesFrom(squares, placesOf(squares, 'human'), (square) => square !== 'wall');
    const enemies = placesOf(squares, 'enemy');
    // A typed enemy that cannot move would stall the game.
    const isStuck = enemies.some(
      (enemy) => !DIRECTIONS.some((direction) => squares.cells[neighbour(squares, enemy, direction) ?? -1] === 'empty'),
    );
    return isStuck ? -1 : Math.min(99, ...enemies.map((enemy) => distances[enemy] as number));
  };
  const safest = match.starts
    .filter(isRoomy)
    .map((start) => ({ seed: start.seed, safety: safety(start) }))
    .sort((a, b) => b.safety - a.safety);
  let endings = 0;
  for (const { seed } of safest.slice(0, DAWDLES)) {
    const result = await dawdle(match, seed);
    if (result === 'endless') return undefined;
    if (!result) continue;
    endings += 1;
    if (result.line || endings === UNEXPLAINED_ENDINGS) {
      return `with nobody caught and the exit not reached, the game ends after ${result.inputs} inputs${result.line ? `, saying "${result.line}"` : ''} (seed ${seed}).`;
    }
  }
  return countdown(match);
}

/** Enemies that chase well may end every game before its limit does. */
function countdown({ steps }: Match): string | undefined {
  const left = (screen: Screen): number => Number(COUNTDOWN.exec(wordsOf(screen).join('\n'))?.slice(1).find(Boolean));
  const step = steps.find(({ position, outcome }) => left(outcome.screen) < left(position.screen));
  return (
    step &&
    `the game counts down the turns that are left, from ${left(step.position.screen)}; no game lasted to the end of the count.`
  );
}

/** Plays moves that are harmless whoever has the turn, until the game ends by itself. */
async function dawdle(
  { game, reading }: Match,
  seed: number,
): Promise<{ inputs: number; line?: string } | 'endless' | undefined> {
  const random = createRandom(seed);
  let screen = game.read((await game.table.begin(seed)).text);
  let board = screen.boards.at(-1);
  for (let inputs = 1; inputs <= LONGEST_DAWDLE; inputs++) {
    if (!board || game.table.program.isOverBudget()) return undefined;
    const squares = reading.squaresOf(board);
    const [human = 0] = placesOf(squares, 'human');
    const enemies = placesOf(squares, 'enemy');
    const threats = distancesFrom(squares, enemies, (square) => square !== 'wall');
    const harmless = DIRECTIONS.filter((direction) => {
      const target = neighbour(squares, human, direction) ?? human;
      const isSafe = ['empty', 'wall', 'human', 'treasure'].includes(squares.cells[target] ?? '');
      const end = squares.cells[target] === 'wall' ? human : target;
      return (
        isSafe &&
        (reading.isAutomatic
          ? (threats[end] as number) > 1
          : !enemies.some((enemy) => neighbour(squares, enemy, direction) === human))
      );
    });
    const prompt = { screen, board, human };
    // Some games go astray after an illegal move, so the game's own list is respected where it is plain to read.
    const offered = spelledOut(
      screen.passages
        .at(-1)
        ?.map(({ text }) => text)
        .join(' ') ?? '',
    );
    const legal = harmless.filter((direction) => offered.includes(direction));
    const words = (legal.length > 0 ? legal : harmless).flatMap(
      (direction) => game.controls.wordFor(direction, prompt) ?? [],
    );
    const isCornered = !DIRECTIONS.some(
      (direction) => squares.cells[neighbour(squares, human, direction) ?? -1] === 'empty',
    );
    if (words.length === 0 || isCornered) return undefined;
    const outcome = await enter(game, random.pick(words));
    if (isMishap(outcome.ending) && outcome.ending.kind !== 'signal') return undefined;
    if (outcome.isOver) {
      const earlier = wordsOf(screen);
      const line = wordsOf(outcome.screen).find((text) => RAN_OUT.test(text) && !earlier.includes(text));
      return isMishap(outcome.ending) && !line ? undefined : { inputs, line: line?.trim().slice(0, 100) };
    }
    if (outcome.screen.boards.length > 0) screen = outcome.screen;
    board = screen.boards.at(-1);
  }
  return 'endless';
}
