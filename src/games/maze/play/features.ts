// Play that looks for a Step 2 feature: traps, a limit on turns, or one on time.
import { group } from 'd3-array';
import { uniq, uniqBy } from 'es-toolkit';
import { createRecorder, pathTo } from '../../../kit/console/recorder.ts';
import { isSameBoard } from '../../../kit/console/screen/layout.ts';
import type { Harms } from '../model/harm.ts';
import { isPlain, isThreatened, type Trace } from '../model/steps.ts';
import { type Input, type Start, type Turn, turnsUnder } from '../model/turn.ts';
import type { Explorer } from './explore.ts';
import { type Controls, dialogueFor } from './find-keys.ts';
import type { Goal } from './goals.ts';
import { wander } from './wander.ts';

/** Fewer could end alike by chance. */
const LEAST_LATE_GAMES = 3;
const A_DAY_MS = 86_400_000;
const LATE_GAMES = 5;
/** A game may look at the clock only once a round. */
const LATE_INPUTS = 8;
/** More than a game gives lives. */
const STEPS_ON_A_TRAP = 7;
const DEATHS_WANTED = 3;
const MOST_SUSPECT_SQUARES = 18;
const MOST_STALLING_INPUTS = 640;
const STALLED_GAMES = 10;

/** Plays recorded moves again, a day late. With a time limit every such game ends, and at the same move. */
export async function endWhenLate(controls: Controls): Promise<Turn[]> {
  const { dialogue, read, isBlind } = controls;
  const pathsIn = (game: Turn): Turn[][] => {
    const goingOn = turnsUnder(game)
      .filter(({ state }) => state !== 'over')
      .map(pathTo);
    const hasMoved = (turn: Turn): boolean =>
      read(turn).boards.some((board) => !read(game).boards.some((first) => isSameBoard(first, board)));
    return goingOn.filter((path) => path.length <= LATE_INPUTS + 1 && path.some(hasMoved)).slice(-1);
  };
  let paths = dialogue.games().flatMap(pathsIn);
  for (let seed = 1; seed < 3 * LATE_GAMES && paths.length < LEAST_LATE_GAMES; seed++) {
    await wander(controls, seed, 2);
    paths = dialogue.games().flatMap(pathsIn);
  }
  const endings: Turn[] = [];
  for (const [opening, ...turns] of paths.sort((a, b) => b.length - a.length).slice(0, LATE_GAMES)) {
    const { program, conditions } = dialogue.recorder;
    const { depth, seed } = dialogue.exchangeOf(opening as Turn);
    const delayMs = (lines: number): number => (lines < depth ? conditions.delayMs(lines) : A_DAY_MS);
    const late = dialogueFor(controls, { ...dialogue, recorder: createRecorder(program, { ...conditions, delayMs }) });
    let turn = await late.begin(seed);
    for (const { input } of turns) if (turn.state !== 'over') turn = await late.enter(turn, input as Input);
    if (turn.state !== 'over' || turn.ending?.kind === 'limit') return [];
    endings.push(turn);
  }
  // Enemies that roll by the clock may also end a game, but not always at one move. Typed ones roll nothing.
  const isAtOneMove = uniq(endings.map((turn) => pathTo(turn).length)).length === 1;
  return endings.length >= LEAST_LATE_GAMES && (isAtOneMove || isBlind) ? endings : [];
}

/** Steps again and again on glyphs that pay nothing. */
export async function treadOn({ play, ranked }: Explorer, glyphs: string[]): Promise<void> {
  for (const glyph of glyphs) {
    const goal: Goal = { destination: 'glyph', glyph, treadsOnGlyph: true, humanTurns: 3 * STEPS_ON_A_TRAP };
    // A trap that goes once it is sprung can kill only on a board that has several.
    const rich = [4, 3, 2].flatMap((traps) => ranked({ ...goal, collect: Array(traps).fill(glyph) }, 40).slice(0, 4));
    let deaths = 0;
    for (const start of uniq([...ranked(goal, 40).slice(0, 3), ...rich])) {
      const { last } = await play(goal, start);
      if (last?.steps.some((step) => step.glyph === glyph && step.turn.state === 'over')) deaths += 1;
      if (deaths === DEATHS_WANTED) break;
    }
  }
}

/** Goes back to squares that look free and brought something unusual, to see whether they do harm. */
export async function revisitOddSquares(
  { play, player: { model } }: Explorer,
  { steps }: Trace,
  harms: Harms,
  starts: Start[],
): Promise<void> {
  const odd = steps.flatMap((step) => {
    if (step.role !== 'human' || !isPlain(step) || step.square !== 'empty' || !step.to || isThreatened(model, step))
      return [];
    return harms
      .oddLinesOf(step)
      .map((line) => ({ step, shape: model.wording.shapeOf(line), hasNumber: /\d/.test(line) }));
  });
  const byLine = [
    ...group(
      odd.sort((a, b) => Number(b.hasNumber) - Number(a.hasNumber)),
      ({ shape }) => shape,
    ).values(),
  ];
  const suspects = byLine.flatMap((alike) => uniqBy(alike, ({ step }) => step.turn.seed).slice(0, 3));
  for (const { step } of suspects.slice(0, MOST_SUSPECT_SQUARES)) {
    const start = starts.find(({ turn }) => turn.seed === step.turn.seed);
    const humanTurns = (step.from.history.humanTurns + 2) * STEPS_ON_A_TRAP;
    if (start) await play({ destination: 'place', place: step.target, humanTurns: Math.min(humanTurns, 40) }, start);
  }
}

/** Keeps out of harm's way until a game outlasts any likely limit, or enough have ended by themselves. */
export async function stall({ play, ranked, player: { model } }: Explorer, wanted: number): Promise<void> {
  let endings = 0;
  for (const start of ranked({ destination: 'nowhere' }).slice(0, STALLED_GAMES)) {
    const enemies = model.hasTypedEnemies
      ? start.board.cells.filter((glyph) => model.legend.get(glyph) === 'enemy').length
      : 0;
    const { last, isReached } = await play(
      { destination: 'nowhere', humanTurns: MOST_STALLING_INPUTS / (enemies + 1) },
      start,
    );
    if (last?.steps.some((step) => isPlain(step) && step.turn.state === 'over' && !isThreatened(model, step)))
      endings += 1;
    if (isReached || endings === wanted) return;
  }
}
