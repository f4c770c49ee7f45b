import { uniq } from 'es-toolkit';
import { type Direction, neighbour, placesOf, stepsApart } from '../../../../reference/maze/index.ts';
import { createRandom } from '../../../../reference/random.ts';
import { isSameBoard } from '../../../kit/console/screen/layout.ts';
import type { Hints } from '../hints.ts';
import { chooseMove, costOf, type Errand, expectedActor } from './errands.ts';
import { glyphsOf, learnLegend } from './legend.ts';
import { firstPosition, nextPosition, type Playable, type Position, probe, shows, triesAt } from './position.ts';
import {
  createReading,
  lootOf,
  type Move,
  movesOf,
  type Reading,
  type Situation,
  type Step,
  stepsOf,
} from './situation.ts';
import type { Start } from './survey.ts';

const WANDERS = 12;
const WANDER_STEPS = 7;
const MOST_POSITIONS = 3000;
const MOST_POSITIONS_AN_ERRAND = 150;
const MOST_GLYPHS_FETCHED = 8;

/** Wanders to learn the legend, then runs an errand for each situation that a rule needs. */
export async function explore(
  game: Playable,
  starts: Start[],
  hints: Hints,
): Promise<{ positions: Position[]; reading: Reading }> {
  const random = createRandom(1);
  const positions: Position[] = [];
  const boards = starts.map(({ board }) => board);
  const relearn = (): Reading => createReading(learnLegend(game, boards, positions, hints), positions);
  const play = async (
    seed: number,
    mostSteps: number,
    choose: (position: Position) => Promise<Direction | undefined>,
  ): Promise<void> => {
    let position = game.table.program.isOverBudget() ? undefined : await firstPosition(game, seed);
    while (position) {
      positions.push(position);
      const direction = await choose(position);
      if (!direction || position.inputs.length >= mostSteps || game.table.program.isOverBudget()) return;
      position = await nextPosition(game, position, direction);
    }
  };
  const anyChange = async (position: Position): Promise<Direction | undefined> => {
    await probe(game, position);
    const open = triesAt(position).filter(({ outcome }) => !outcome.isOver && outcome.screen.boards.length > 0);
    const changing = open.filter(
      ({ outcome }) => !isSameBoard(outcome.screen.boards[0] ?? position.board, position.board),
    );
    const walking = open.filter(({ outcome, direction }) =>
      shows(outcome, game.controls.human, neighbour(position.board, position.human, direction)),
    );
    return random.pick([walking, changing].find((tries) => tries.length > 0) ?? open)?.direction;
  };

  for (const { seed } of starts.slice(0, WANDERS)) await play(seed, WANDER_STEPS, anyChange);
  let reading = relearn();

  const run = async (errand: Errand, wanted: number, attempts: number): Promise<void> => {
    const ranked = (errand.fetch.length > 0 || reading.isAutomatic ? starts : starts.slice(0, starts.length / 3)).map(
      ({ seed, board }) => ({ seed, board, cost: costOf(errand, board, reading) }),
    );
    const limit = Math.min(MOST_POSITIONS, positions.length + MOST_POSITIONS_AN_ERRAND);
    let achieved = 0;
    for (const { seed, board, cost } of ranked
      .filter(({ cost }) => Number.isFinite(cost))
      .sort((a, b) => a.cost - b.cost)
      .slice(0, attempts)) {
      if (achieved >= wanted || (positions.length > limit && (achieved > 1 || positions.length > MOST_POSITIONS)))
        return;
      const players = reading.isAutomatic ? 1 : 1 + placesOf(reading.squaresOf(board), 'enemy').length;
      await play(seed, (Math.min(cost % 1000, board.columns * 4) + 4) * players, async (position) => {
        const situation = await lookAround(game, position, reading);
        if (!situation.history) return undefined;
        if (!stepsOf(situation).some(errand.achieves))
          return chooseMove(errand, situation, reading, random.fraction)?.direction ?? anyChange(position);
        await probe(game, position);
        achieved += 1;
        return undefined;
      });
    }
  };
  const ends =
    (count: number) =>
    (step: Step): boolean =>
      step.rule === 'exit-ends' &&
      (step.situation.history?.filter(({ role, square }) => role === 'human' && square !== 'empty').length ?? -1) ===
        count;
  const isCatch = ({ rule, role, target, situation, outcome }: Step): boolean =>
    rule === 'enemy-catches-human' ||
    (reading.isAutomatic &&
      role === 'human' &&
      rule === 'move-step' &&
      outcome.screen.boards.some((board) => !board.cells.includes(game.controls.human))) ||
    (reading.isAutomatic &&
      rule === 'move-step' &&
      outcome.isOver &&
      placesOf(situation.squares, 'enemy').some((enemy) => stepsApart(situation.squares, enemy, target ?? 0) === 1));
  const isCrowded = ({ position, situation: { squares } }: Step): boolean => {
    const enemies = placesOf(squares, 'enemy');
    return (
      position.inputs.length > 2 && enemies.some((a) => enemies.some((b) => a < b && stepsApart(squares, a, b) <= 2))
    );
  };
  const isDeath = (step: Step): boolean => step.rule === 'human-meets-enemy' || isCatch(step);

  const glyphs = uniq(boards.flatMap(({ cells }) => cells));
  const strange = glyphs.filter((glyph) => !reading.legend.has(glyph)).slice(0, MOST_GLYPHS_FETCHED);
  for (const glyph of strange) {
    const touches = ({ role, position, target }: Step): boolean =>
      role === 'human' && position.board.cells[target ?? -1] === glyph && position.inputs.length > 0;
    await run({ fetch: [glyph], goal: 'exit', achieves: touches }, 4, 8);
  }
  reading = relearn();

  await run({ fetch: [], goal: 'exit', achieves: ends(0) }, 3, 30);
  const treasures = glyphsOf(reading.legend, 'treasure').slice(0, MOST_GLYPHS_FETCHED);
  for (const glyph of treasures) {
    await run({ fetch: [glyph], goal: 'exit', achieves: ends(1) }, 2, 12);
    const diesRich = (step: Step): boolean =>
      isDeath(step) && lootOf(step.situation.history ?? [], 'human').length === 1;
    await run({ fetch: [glyph], goal: 'enemy', lure: 'human', achieves: diesRich }, 2, 5);
  }
  for (const glyph of treasures.slice(0, 3))
    await run({ fetch: [glyph, glyph], goal: 'exit', achieves: ends(2) }, 2, 5);
  await run(
    { fetch: [], goal: 'enemy', lure: 'human', striker: 'human', achieves: ({ rule }) => rule === 'human-meets-enemy' },
    3,
    12,
  );
  await run({ fetch: [], goal: 'enemy', lure: 'human', striker: 'enemy', achieves: isCatch }, 3, 16);
  if (reading.isAutomatic) await run({ fetch: [], goal: 'exit', lure: 'enemy', achieves: isCrowded }, 8, 16);
  else {
    await run({ fetch: [], goal: 'enemy', lure: 'enemy', achieves: ({ rule }) => rule === 'enemy-meets-enemy' }, 4, 12);
    const endsRobbed = (step: Step): boolean =>
      isDeath(step) && lootOf(step.situation.history ?? [], 'enemy').length > 0;
    await run({ fetch: [], goal: 'enemy', lure: 'treasure', achieves: endsRobbed }, 3, 6);
  }
  return { positions, reading: relearn() };
}

/** A copy of the game costs far more than a move, so on an errand only the moves that may matter are tried. */
async function lookAround(game: Playable, position: Position, reading: Reading): Promise<Situation> {
  const before = reading.situationSoFar(position);
  const actor = expectedActor(before, reading);
  const threats = reading.isAutomatic ? placesOf(before.squares, 'enemy') : [];
  const matters = ({ rule, square, target = 0 }: Move): boolean =>
    rule !== 'move-blocked' &&
    (square !== 'empty' || threats.some((enemy) => stepsApart(before.squares, enemy, target) <= 1));
  const telling =
    actor &&
    movesOf(before.squares, actor)
      .filter(matters)
      .map(({ direction }) => direction);
  await probe(game, position, telling);
  const after = reading.situationSoFar(position);
  return { ...after, actor: after.actor ?? actor };
}

/** The positions along a scenario's inputs. A direction's name stands for the game's own word for it. */
export async function follow(game: Playable, seed: number, inputs: string[]): Promise<Position[]> {
  const positions: Position[] = [];
  let position = await firstPosition(game, seed);
  for (const input of [...inputs, undefined]) {
    if (!position) break;
    positions.push(position);
    await probe(game, position);
    const meant = triesAt(position).find(({ direction, outcome }) =>
      [direction, outcome.input.toLowerCase()].includes(input?.toLowerCase() ?? ''),
    );
    position = meant && (await nextPosition(game, position, meant.direction));
  }
  return positions;
}
