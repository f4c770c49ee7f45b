import { uniq } from 'es-toolkit';
import { type Direction, neighbour, placesOf, stepsApart } from '../../../../reference/maze/index.ts';
import { createRandom } from '../../../../reference/random.ts';
import { isSameBoard } from '../../../kit/console/screen/layout.ts';
import type { Hints } from '../hints.ts';
import { chooseMove, costOf, expectedActor, type Goal } from './goals.ts';
import { glyphsOf, learnLegend } from './legend.ts';
import { firstPosition, nextPosition, type Playable, type Position, probe, shows, triesAt } from './position.ts';
import {
  createInterpretation,
  type Interpretation,
  type Move,
  movesOf,
  type Situation,
  type Step,
  stepsOf,
  treasuresTaken,
} from './situation.ts';
import type { Start } from './survey.ts';

const RANDOM_WALKS = 12;
const RANDOM_WALK_STEPS = 7;
const MOST_POSITIONS = 3000;
const MOST_POSITIONS_PER_GOAL = 150;
const MOST_GLYPHS_COLLECTED = 8;

/** Walks at random to learn the legend, then pursues a goal for each situation that a rule needs. */
export async function explore(
  game: Playable,
  starts: Start[],
  hints: Hints,
): Promise<{ positions: Position[]; interpretation: Interpretation }> {
  const random = createRandom(1);
  const positions: Position[] = [];
  const boards = starts.map(({ board }) => board);
  const relearn = (): Interpretation => createInterpretation(learnLegend(game, boards, positions, hints), positions);
  const play = async (
    seed: number,
    mostSteps: number,
    choose: (position: Position) => Promise<Direction | undefined>,
  ): Promise<void> => {
    let position = game.dialogue.program.isOverBudget() ? undefined : await firstPosition(game, seed);
    while (position) {
      positions.push(position);
      const direction = await choose(position);
      if (!direction || position.inputs.length >= mostSteps || game.dialogue.program.isOverBudget()) return;
      position = await nextPosition(game, position, direction);
    }
  };
  const randomDirection = async (position: Position): Promise<Direction | undefined> => {
    await probe(game, position);
    const open = triesAt(position).filter(({ result }) => !result.isOver && result.screen.boards.length > 0);
    const changing = open.filter(
      ({ result }) => !isSameBoard(result.screen.boards[0] ?? position.board, position.board),
    );
    const walking = open.filter(({ result, direction }) =>
      shows(result, game.controls.human, neighbour(position.board, position.human, direction)),
    );
    return random.pick([walking, changing].find((tries) => tries.length > 0) ?? open)?.direction;
  };

  for (const { seed } of starts.slice(0, RANDOM_WALKS)) await play(seed, RANDOM_WALK_STEPS, randomDirection);
  let interpretation = relearn();

  /** Plays at most `attempts` boards, the cheapest first, until the goal is reached `wanted` times. */
  const pursue = async (goal: Goal, wanted: number, attempts: number): Promise<void> => {
    const candidates =
      goal.collect.length > 0 || interpretation.isAutomatic ? starts : starts.slice(0, starts.length / 3);
    const ranked = candidates
      .flatMap(({ seed, board }) => {
        const cost = costOf(goal, board, interpretation);
        return cost ? [{ seed, board, ...cost }] : [];
      })
      .sort((a, b) => a.rank - b.rank);
    const limit = Math.min(MOST_POSITIONS, positions.length + MOST_POSITIONS_PER_GOAL);
    let achieved = 0;
    for (const { seed, board, steps } of ranked.slice(0, attempts)) {
      if (achieved >= wanted || (positions.length > limit && (achieved > 1 || positions.length > MOST_POSITIONS)))
        return;
      const players = interpretation.isAutomatic ? 1 : 1 + placesOf(interpretation.squaresOf(board), 'enemy').length;
      await play(seed, (Math.min(steps, board.columns * 4) + 4) * players, async (position) => {
        const situation = await probeWhatMatters(game, position, interpretation);
        if (!situation.history) return undefined;
        if (!stepsOf(situation).some(goal.isReachedBy))
          return chooseMove(goal, situation, interpretation, random.fraction)?.direction ?? randomDirection(position);
        await probe(game, position);
        achieved += 1;
        return undefined;
      });
    }
  };
  const exitsAfterCollecting =
    (count: number) =>
    (step: Step): boolean =>
      step.rule === 'exit-ends' &&
      (step.situation.history?.filter(({ role, square }) => role === 'human' && square !== 'empty').length ?? -1) ===
        count;
  const isCatch = ({ rule, role, target, situation, result }: Step): boolean =>
    rule === 'enemy-catches-human' ||
    (interpretation.isAutomatic &&
      role === 'human' &&
      rule === 'move-step' &&
      result.screen.boards.some((board) => !board.cells.includes(game.controls.human))) ||
    (interpretation.isAutomatic &&
      rule === 'move-step' &&
      result.isOver &&
      placesOf(situation.squares, 'enemy').some((enemy) => stepsApart(situation.squares, enemy, target ?? 0) === 1));
  const isCrowded = ({ position, situation: { squares } }: Step): boolean => {
    const enemies = placesOf(squares, 'enemy');
    return (
      position.inputs.length > 2 && enemies.some((a) => enemies.some((b) => a < b && stepsApart(squares, a, b) <= 2))
    );
  };
  const isDeath = (step: Step): boolean => step.rule === 'human-meets-enemy' || isCatch(step);

  const glyphs = uniq(boards.flatMap(({ cells }) => cells));
  const unknownGlyphs = glyphs.filter((glyph) => !interpretation.legend.has(glyph)).slice(0, MOST_GLYPHS_COLLECTED);
  for (const glyph of unknownGlyphs) {
    const touches = ({ role, position, target }: Step): boolean =>
      role === 'human' && position.board.cells[target ?? -1] === glyph && position.inputs.length > 0;
    await pursue({ collect: [glyph], destination: 'exit', isReachedBy: touches }, 4, 8);
  }
  interpretation = relearn();

  await pursue({ collect: [], destination: 'exit', isReachedBy: exitsAfterCollecting(0) }, 3, 30);
  const treasures = glyphsOf(interpretation.legend, 'treasure').slice(0, MOST_GLYPHS_COLLECTED);
  for (const glyph of treasures) {
    await pursue({ collect: [glyph], destination: 'exit', isReachedBy: exitsAfterCollecting(1) }, 2, 12);
    const diesWithOneTreasure = (step: Step): boolean =>
      isDeath(step) && treasuresTaken(step.situation.history ?? [], 'human').length === 1;
    await pursue(
      { collect: [glyph], destination: 'enemy', enemyTarget: 'human', isReachedBy: diesWithOneTreasure },
      2,
      5,
    );
  }
  for (const glyph of treasures.slice(0, 3))
    await pursue({ collect: [glyph, glyph], destination: 'exit', isReachedBy: exitsAfterCollecting(2) }, 2, 5);
  await pursue(
    {
      collect: [],
      destination: 'enemy',
      enemyTarget: 'human',
      attacker: 'human',
      isReachedBy: ({ rule }) => rule === 'human-meets-enemy',
    },
    3,
    12,
  );
  await pursue(
    { collect: [], destination: 'enemy', enemyTarget: 'human', attacker: 'enemy', isReachedBy: isCatch },
    3,
    16,
  );
  if (interpretation.isAutomatic)
    await pursue({ collect: [], destination: 'exit', enemyTarget: 'enemy', isReachedBy: isCrowded }, 8, 16);
  else {
    await pursue(
      {
        collect: [],
        destination: 'enemy',
        enemyTarget: 'enemy',
        isReachedBy: ({ rule }) => rule === 'enemy-meets-enemy',
      },
      4,
      12,
    );
    const diesAfterEnemyTookTreasure = (step: Step): boolean =>
      isDeath(step) && treasuresTaken(step.situation.history ?? [], 'enemy').length > 0;
    await pursue(
      { collect: [], destination: 'enemy', enemyTarget: 'treasure', isReachedBy: diesAfterEnemyTookTreasure },
      3,
      6,
    );
  }
  return { positions, interpretation: relearn() };
}

/** Forking the game costs far more than a move, so only moves onto something, or next to a threat, are tried. */
async function probeWhatMatters(
  game: Playable,
  position: Position,
  interpretation: Interpretation,
): Promise<Situation> {
  const before = interpretation.situationSoFar(position);
  const actor = expectedActor(before, interpretation);
  const threats = interpretation.isAutomatic ? placesOf(before.squares, 'enemy') : [];
  const matters = ({ rule, square, target = 0 }: Move): boolean =>
    rule !== 'move-blocked' &&
    (square !== 'empty' || threats.some((enemy) => stepsApart(before.squares, enemy, target) <= 1));
  const directions =
    actor &&
    movesOf(before.squares, actor)
      .filter(matters)
      .map(({ direction }) => direction);
  await probe(game, position, directions);
  const after = interpretation.situationSoFar(position);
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
    const meant = triesAt(position).find(({ direction, result }) =>
      [direction, result.input.toLowerCase()].includes(input?.toLowerCase() ?? ''),
    );
    position = meant && (await nextPosition(game, position, meant.direction));
  }
  return positions;
}
