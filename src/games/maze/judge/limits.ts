import { DIRECTIONS, distancesFrom, neighbour, placesOf } from '../../../../reference/maze/index.ts';
import { createRandom } from '../../../../reference/random.ts';
import { type Screen, textLinesOf } from '../../../kit/console/screen/layout.ts';
import { isCrashOrLimit } from '../play/dialogue.ts';
import { enter, returnTo } from '../play/position.ts';
import { hasArrived } from '../play/situation.ts';
import type { Start } from '../play/survey.ts';
import { spelledOut } from '../screen/wording.ts';
import { isWithinEnemyReach } from './moves.ts';
import type { PlayRecord } from './observation.ts';

const MOST_STALLING_INPUTS = 640;
const STALLED_GAMES = 6;
const UNEXPLAINED_ENDINGS = 3;
const A_DAY = 86_400;
const RAN_OUT =
  /(?=.*\b(turns?|moves|steps|time)\b).*(out of|no more|limit|max|too (many|long|slow)|is up|'s up|exceed|ran out)/i;
const COUNTDOWN =
  /\b(?:turns?|moves?|steps?) (?:left|remaining)\W*(\d+)|(\d+) (?:turns?|moves?|steps?) (?:left|remain)/i;

/** The evidence for a limit on time or turns, if there is any. */
export async function findLimit(record: PlayRecord): Promise<string | undefined> {
  return (await timeLimit(record)) ?? (await turnLimit(record));
}

async function timeLimit(record: PlayRecord): Promise<string | undefined> {
  const { game } = record;
  const step = record.steps.find(
    (one) =>
      one.role === 'human' &&
      one.square === 'empty' &&
      hasArrived(one) &&
      !one.result.isOver &&
      !isWithinEnemyReach(one, record, 3) &&
      !one.position.previous,
  );
  if (!step || game.dialogue.program.isOverBudget() || !(await returnTo(game, step.position))) return undefined;
  game.dialogue.program.advanceClock(A_DAY);
  const { isOver, ending } = await enter(game, step.result.input);
  return isOver && !isCrashOrLimit(ending)
    ? `a first move that is harmless at once ends the game when it comes a day late (seed ${step.position.seed}).`
    : undefined;
}

async function turnLimit(record: PlayRecord): Promise<string | undefined> {
  const isRoomy = ({ board }: Start): boolean =>
    DIRECTIONS.some(
      (direction) =>
        record.interpretation.legend.get(board.cells[neighbour(board, 0, direction) ?? -1] ?? '\0') === 'empty',
    );
  const safety = ({ board }: Start): number => {
    const squares = record.interpretation.squaresOf(board);
    const distances = distancesFrom(squares, placesOf(squares, 'human'), (square) => square !== 'wall');
    const enemies = placesOf(squares, 'enemy');
    // A typed enemy that cannot move would stall the game.
    const isStuck = enemies.some(
      (enemy) => !DIRECTIONS.some((direction) => squares.cells[neighbour(squares, enemy, direction) ?? -1] === 'empty'),
    );
    return isStuck ? -1 : Math.min(99, ...enemies.map((enemy) => distances[enemy] as number));
  };
  const safest = record.starts
    .filter(isRoomy)
    .map((start) => ({ seed: start.seed, safety: safety(start) }))
    .sort((a, b) => b.safety - a.safety);
  let endings = 0;
  for (const { seed } of safest.slice(0, STALLED_GAMES)) {
    const stalled = await stallUntilOver(record, seed);
    if (stalled === 'endless') return undefined;
    if (!stalled) continue;
    endings += 1;
    if (stalled.line || endings === UNEXPLAINED_ENDINGS) {
      return `with nobody caught and the exit not reached, the game ends after ${stalled.inputs} inputs${stalled.line ? `, saying "${stalled.line}"` : ''} (seed ${seed}).`;
    }
  }
  return countdown(record);
}

/** Enemies that chase well may end every game before its limit does. */
function countdown({ steps }: PlayRecord): string | undefined {
  const left = (screen: Screen): number =>
    Number(COUNTDOWN.exec(textLinesOf(screen).join('\n'))?.slice(1).find(Boolean));
  const step = steps.find(({ position, result }) => left(result.screen) < left(position.screen));
  return (
    step &&
    `the game counts down the turns that are left, from ${left(step.position.screen)}; no game lasted to the end of the count.`
  );
}

/** Plays moves that are harmless whoever has the turn, until the game ends by itself. */
async function stallUntilOver(
  { game, interpretation }: PlayRecord,
  seed: number,
): Promise<{ inputs: number; line?: string } | 'endless' | undefined> {
  const random = createRandom(seed);
  let screen = game.read((await game.dialogue.begin(seed)).text);
  let board = screen.boards.at(-1);
  for (let inputs = 1; inputs <= MOST_STALLING_INPUTS; inputs++) {
    if (!board || game.dialogue.program.isOverBudget()) return undefined;
    const squares = interpretation.squaresOf(board);
    const [human = 0] = placesOf(squares, 'human');
    const enemies = placesOf(squares, 'enemy');
    const threats = distancesFrom(squares, enemies, (square) => square !== 'wall');
    const harmless = DIRECTIONS.filter((direction) => {
      const target = neighbour(squares, human, direction) ?? human;
      const isSafe = ['empty', 'wall', 'human', 'treasure'].includes(squares.cells[target] ?? '');
      const end = squares.cells[target] === 'wall' ? human : target;
      return (
        isSafe &&
        (interpretation.isAutomatic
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
    const result = await enter(game, random.pick(words));
    if (isCrashOrLimit(result.ending) && result.ending.kind !== 'signal') return undefined;
    if (result.isOver) {
      const earlier = textLinesOf(screen);
      const line = textLinesOf(result.screen).find((text) => RAN_OUT.test(text) && !earlier.includes(text));
      return isCrashOrLimit(result.ending) && !line ? undefined : { inputs, line: line?.trim().slice(0, 100) };
    }
    if (result.screen.boards.length > 0) screen = result.screen;
    board = screen.boards.at(-1);
  }
  return 'endless';
}
