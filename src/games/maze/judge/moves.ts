import { group } from 'd3-array';
import { DIRECTIONS, type Direction, neighbours, placesOf } from '../../../../reference/maze/index.ts';
import { describeEnding } from '../../../api/ending.ts';
import { listed } from '../../../api/words.ts';
import { commonest, shareOf } from '../../../kit/console/screen/frequency.ts';
import { OPPOSITES } from '../model/keys.ts';
import { glyphsOf, type Model } from '../model/model.ts';
import type { Step } from '../model/position.ts';
import {
  drawingOf,
  hasArrived,
  isConfirmed,
  isJudgeable,
  isPlain,
  isThreatened,
  refutationOf,
} from '../model/steps.ts';
import { kindsOf } from '../model/trace.ts';
import { hasFailed, isProvenFailure } from '../model/turn.ts';
import { at, conclusiveFault, fault, nameOf, type Observation, type PlayRecord, pass, unclear } from './observation.ts';

/** A test for a step whose key hardly ever does as it should. Such a step says nothing about any other rule. */
export function brokenKeyTest(model: Model, steps: Step[]): (step: Step) => boolean {
  const nameFor = ({ role, direction }: Step): string => `${role} ${direction}`;
  const broken = [...group(walksOf(model, steps), nameFor)].filter(
    ([, own]) => own.length > 2 && shareOf(own, hasArrived) < 0.5,
  );
  return (step) => step.input.kind === 'key' && broken.some(([name]) => name === nameFor(step));
}

export function judgeSteps(record: PlayRecord): Observation[] {
  const { model, steps, harms } = record;
  const isBroken = brokenKeyTest(model, steps);
  const judged = walksOf(model, steps).flatMap((step) => {
    const { input, direction, role, outcome, turn, from } = step;
    if (hasArrived(step))
      return [
        leavesTrail(model, step)
          ? fault(
              'move-step',
              `After moving ${direction}, ${nameOf(step)} is still drawn on the square that it left.`,
              at(drawingOf(step), step),
            )
          : pass('move-step', at(step)),
      ];
    if (!from.isDrawn || turn.state !== 'asks-for-move' || isThreatened(model, step, 2)) return [];
    // A hidden trap may stop or carry off the human, and the game then shows something that it otherwise does not.
    if (role === 'human' && !isBroken(step) && (harms.oddLinesOf(step).length > 0 || harms.lowersCount(step)))
      return [];
    const message = `The square ${sideOf(direction)} was free, but "${input.line}" ${outcome === 'stayed' ? `did not move ${nameOf(step)}` : `did not take ${nameOf(step)} there`}.`;
    return [
      isBroken(step) && !model.keys.scheme.isTold
        ? unclear('move-step', 'keys', message, at(step))
        : fault('move-step', message, at(step)),
    ];
  });
  return [...judgeLabels(record), ...judged, ...steps.flatMap((step) => judgeAutomaticTrail(model, step))];
}

export function judgeBlocked(record: PlayRecord): Observation[] {
  const { model, steps, undecided, limits } = record;
  const observations = steps.flatMap((step) => {
    if (step.rule !== 'move-blocked' || !isJudgeable(model, step.from)) return [];
    const { direction, square, turn, input } = step;
    const way = `${direction}, ${square === 'wall' ? 'into a wall' : 'off the board'}`;
    if (turn.state === 'over') {
      const isItsDoing = input.kind === 'key' && isProvenFailure(turn.ending) && failsAlone(model, step);
      return isItsDoing && turn.ending
        ? [fault('move-blocked', `Asked to move ${way}, the program ${describeEnding(turn.ending, limits)}.`, at(step))]
        : [];
    }
    const breach = breachOf(model, step);
    if (breach)
      return [fault('move-blocked', `Asked to move ${way}, ${nameOf(step)} left its square.`, at(breach, step))];
    const hasHeld = step.outcome === 'stayed' || (step.to && (model.drawing === 'every-move' || isConfirmed(step.to)));
    return hasHeld ? [pass('move-blocked', at(step))] : [];
  });
  if (
    glyphsOf(model.legend, 'wall').length === 0 &&
    undecided.length > 0 &&
    observations.every(({ kind }) => kind === 'pass')
  )
    return [
      unclear(
        'move-blocked',
        'glyphs',
        'No glyph stops the human, so there are no walls or they can be walked through.',
        record.starts[0],
      ),
    ];
  const wall = usualWallOf(record);
  return [...observations, ...steps.flatMap((step) => judgeAutomaticWalls(model, step, wall))];
}

/** The step on whose board a player who was sent into a wall or off the board is seen not to have stayed. */
export function breachOf(model: Model, step: Step): Step | undefined {
  const { outcome, from, role, origin, target, to } = step;
  if (step.rule !== 'move-blocked' || step.input.kind !== 'key' || outcome === 'stayed') return undefined;
  if (outcome !== 'undrawn' && from.isDrawn)
    return outcome === 'vanished' && isThreatened(model, step, 2) ? undefined : step;
  const later = outcome === 'undrawn' ? to && model.drawing !== 'every-move' && refutationOf(to) : step;
  const board = later && model.read(later.turn).boards[0];
  if (!later || !board || later.turn.state === 'over') return undefined;
  const kinds = kindsOf(model, board);
  // By then the player may have made the one move that we typed next.
  const isNear = [origin, ...neighbours(board, origin)].some((place) => place !== target && kinds[place] === role);
  return kinds[target ?? -1] === role || !isNear ? later : undefined;
}

/** A legal move from the same position does not fail, and no enemy could have brought the game to a crashing end. */
export function failsAlone(model: Model, step: Step): boolean {
  const isSound = (other: Step): boolean => isPlain(other) && other.input.kind === 'key' && !hasFailed(other.turn);
  const legal = step.from.steps.filter((other) => isPlain(other) && other.input.kind === 'key');
  return (
    legal.length > 0 && legal.every(isSound) && (step.turn.ending?.kind !== 'signal' || !isThreatened(model, step))
  );
}

function walksOf(model: Model, steps: Step[]): Step[] {
  return steps.filter(
    (step) =>
      isPlain(step) &&
      step.input.kind === 'key' &&
      step.turn.state !== 'over' &&
      isJudgeable(model, step.from) &&
      (step.outcome !== 'undrawn' || hasArrived(step)),
  );
}

/** Keys that lead another way than their names say are one fault. All else is judged by the keys as they work. */
function judgeLabels({ model, steps, starts }: PlayRecord): Observation[] {
  const { names, scheme } = model.keys;
  const shown = DIRECTIONS.flatMap((way) =>
    names[way] === way
      ? []
      : (steps.find(
          (step) => step.role === 'human' && step.direction === way && hasArrived(step) && step.input.kind === 'key',
        ) ?? []),
  );
  const [first] = shown.toSorted((a, b) => a.from.history.humanTurns - b.from.history.humanTurns);
  if (!first || !scheme.isTold) return [];
  // A board that is drawn mirrored is a fault of its corners.
  const { columns, cells } = first.from.board;
  const start = commonest(starts.map(({ board }) => kindsOf(model, board).indexOf('human'))) ?? 0;
  const isMirrored = { down: start >= cells.length - columns, right: start % columns === columns - 1 };
  if ((['down', 'right'] as const).every((way) => names[way] === (isMirrored[way] ? OPPOSITES[way] : way))) return [];
  const effects = shown.map(({ direction }) => `the move for ${names[direction as Direction]} goes ${direction}`);
  return [
    conclusiveFault(
      'move-step',
      `The moves lead the wrong way: ${listed(effects)}. The other rules were judged by the keys as they really work.`,
      at(drawingOf(first), first),
    ),
  ];
}

function leavesTrail(model: Model, step: Step): boolean {
  const { from, role, origin, target = -1 } = step;
  const after = model
    .read(drawingOf(step).turn)
    .boards.map((board) => kindsOf(model, board))
    .find((kinds) => kinds[target] === role);
  const count = (kinds: readonly string[]): number => kinds.filter((kind) => kind === role).length;
  return (
    after?.[origin] === role &&
    count(after) > Math.max(count(kindsOf(model, from.board)), role === 'human' ? 1 : from.history.enemies)
  );
}

function judgeAutomaticTrail(model: Model, step: Step): Observation[] {
  const { from, to } = step;
  if (model.hasTypedEnemies || !to || from.arrival) return [];
  const after = { ...to.board, cells: [...kindsOf(model, to.board)] };
  const hasMultiplied = placesOf(after, 'enemy').length > from.history.enemies;
  return hasMultiplied &&
    from.history.enemies > 0 &&
    from.world.enemies.every(({ place }) => after.cells[place] === 'enemy')
    ? [fault('move-step', 'An enemy has moved, and is still drawn on the square that it left.', at(step))]
    : [];
}

/** A rarer glyph that holds the human back may be no wall. */
export function usualWallOf({ model, starts }: PlayRecord): string | undefined {
  const walls = glyphsOf(model.legend, 'wall');
  return walls.length < 2
    ? walls[0]
    : commonest(starts.flatMap(({ board }) => board.cells.filter((glyph) => walls.includes(glyph))));
}

function judgeAutomaticWalls(model: Model, step: Step, wall: string | undefined): Observation[] {
  if (model.hasTypedEnemies || step.turn.state === 'over' || !isPlain(step)) return [];
  const before = step.from.board.cells;
  const isInWall = model
    .read(step.turn)
    .boards.some((board) => kindsOf(model, board).some((kind, place) => kind === 'enemy' && before[place] === wall));
  return isInWall ? [fault('move-blocked', 'An enemy walked into a wall.', at(step))] : [];
}

function sideOf(direction: Direction | undefined): string {
  return { up: 'above', down: 'below', left: 'to the left', right: 'to the right' }[direction ?? 'up'];
}
