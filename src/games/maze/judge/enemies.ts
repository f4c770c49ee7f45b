// Where enemies start, and what happens when two of them meet.
import { uniq } from 'es-toolkit';
import { currentPlayer, type RuleId, stepsApart } from '../../../../reference/maze/index.ts';
import { shareOf } from '../../../kit/console/screen/frequency.ts';
import { type Board, isSameBoard } from '../../../kit/console/screen/layout.ts';
import { hasLostAnEnemy } from '../model/enemy-moves.ts';
import type { Model } from '../model/model.ts';
import type { Step } from '../model/position.ts';
import { drawingOf, hasArrived, isConfirmed, isJudgeable, isPlain, refutationOf } from '../model/steps.ts';
import { kindsOf } from '../model/trace.ts';
import { isRefused } from './endings.ts';
import {
  at,
  conclusiveFault,
  fault,
  type Observation,
  type PlayRecord,
  pass,
  settledPass,
  unclear,
} from './observation.ts';

export const ENEMY_RULES: RuleId[] = ['enemy-start', 'human-meets-enemy', 'enemy-catches-human', 'enemy-meets-enemy'];
/** Two enemies that wander within reach of each other meet about one time in five. */
const LEAST_CHANCES_TO_MERGE = 25;

export function withoutEnemies({ settings, starts }: PlayRecord): Observation[] {
  const message = 'No enemy was seen to move, and the handout can be read as not asking for any.';
  return ENEMY_RULES.map((rule) => {
    if (settings.withoutEnemies === 'passed') return settledPass(rule, message);
    return settings.withoutEnemies === 'failed'
      ? conclusiveFault(rule, 'No enemy was seen to move, and this course asks for enemies.')
      : unclear(rule, 'enemies', message, starts[0]);
  });
}

export function judgeEnemyStarts({ model, starts, steps }: PlayRecord): Observation[] {
  const hasExit = [...model.legend.values()].includes('exit');
  const onExit = starts.flatMap((start) => {
    const kinds = kindsOf(model, start.board);
    const isOnExit = !kinds.includes('exit') && kinds[hasExit ? (model.exitPlace ?? -1) : kinds.length - 1] === 'enemy';
    return isOnExit ? [fault('enemy-start', 'An enemy starts on the exit.', at(start))] : [];
  });
  // What an enemy starts on shows only when it has left.
  const uncovered = steps.flatMap((step) => {
    const { from, to } = step;
    if (!to?.isDrawn || from.history.humanTurns > 1 || from.history.hasRefusal || step.rule !== 'move-step') return [];
    let opening = from;
    while (opening.arrival) opening = opening.arrival.from;
    const [before, after] = [kindsOf(model, from.board), kindsOf(model, to.board)];
    const left = opening.world.enemies.filter(
      ({ place }) => after[place] !== 'enemy' && (before[place] === 'enemy' || !from.isDrawn),
    );
    return left.map(({ place }) =>
      after[place] === 'wall'
        ? fault('enemy-start', 'An enemy started in a wall, which shows once it has moved.', at(step))
        : pass('enemy-start', at(step)),
    );
  });
  return [...onExit, ...uncovered];
}

export function judgeEnemyMeetings(record: PlayRecord): Observation[] {
  const { model, positions, steps } = record;
  if (positions.every(({ history }) => history.enemies < 2))
    return [settledPass('enemy-meets-enemy', 'There is only one enemy, so two never meet.')];
  if (!model.hasTypedEnemies) return judgeAutomaticMeetings(record);
  const onEnemy = steps.filter(({ rule, from }) => rule === 'human-meets-enemy' && isJudgeable(model, from));
  const refusesEveryone = onEnemy.length > 0 && onEnemy.every((step) => isRefused(record, step));
  const areToldApart = keepTheirGlyphs(model, steps);
  const asKnown = (board: Board): Board => (areToldApart ? board : { ...board, cells: [...kindsOf(model, board)] });
  const judged = steps.flatMap((step) => {
    const { rule, from, turn, to, origin } = step;
    if (rule !== 'enemy-meets-enemy' || step.input.kind === 'recased' || !isJudgeable(model, from)) return [];
    const broken = (what: string, last: Step = step): Observation[] => [
      fault(rule, `An enemy was sent onto another, and ${what}.`, at(last, step)),
    ];
    if (turn.state === 'over')
      return turn.ending?.kind === 'exit' && from.steps.some((other) => isPlain(other) && other.to)
        ? broken('the game ended')
        : [];
    const hasChanged = from.isDrawn
      ? model.read(turn).boards.some((board) => !isSameBoard(asKnown(board), asKnown(from.board)))
      : step.outcome === 'elsewhere';
    if (hasChanged) return broken('the board changed');
    const drawing = drawingOf(step);
    const [standing, stood] = [model.read(drawing.turn).boards[0], from.board].map((board) => board?.cells[origin]);
    if (areToldApart && standing !== stood && model.legend.get(standing ?? '') === 'enemy')
      return broken('they changed places', drawing);
    const isRoundOpen = model.drawing === 'before-human' && step.outcome === 'stayed' && standing === undefined;
    const next = to?.steps.find((other) => other.rule === 'move-step' && hasArrived(other));
    const refuted = to && model.drawing !== 'every-move' ? refutationOf(to) : undefined;
    const keptTurn = to && next && currentPlayer(to.world).place === origin ? next : undefined;
    if ((keptTurn || refuted || isRoundOpen || step.input.kind === 'unoffered') && refusesEveryone)
      return [
        {
          ...pass(rule, at(step)),
          message: "Nobody can step onto an enemy's square, which is charged once, to human-meets-enemy.",
        },
      ];
    if (isRoundOpen) return broken('the round did not end; it should lose its turn');
    if (keptTurn) return broken('the next move came from its square again; it should lose its turn', keptTurn);
    if (refuted) return broken('the next board is not as it would be had both stayed and the turn been lost', refuted);
    return to && isConfirmed(to) ? [pass(rule, at(step))] : [];
  });
  // Where moves are not drawn the enemies' order is inferred, and may be wrong in a few games.
  const isMostlyRight = model.drawing !== 'every-move' && shareOf(judged, ({ kind }) => kind === 'pass') > 0.5;
  return judged.map((one) =>
    isMostlyRight && one.kind === 'fault' ? unclear(one.rule, 'once', one.message, one.where) : one,
  );
}

/** A game may give a glyph of its own to the enemy whose turn it is. Then no glyph says which enemy is which. */
function keepTheirGlyphs(model: Model, steps: Step[]): boolean {
  const walks = steps.filter((step) => isPlain(step) && step.outcome === 'arrived' && step.from.isDrawn && step.to);
  const changesAnother = ({ from, to, origin }: Step): boolean =>
    from.world.enemies.some(({ place }) => {
      const after = to?.board.cells[place] ?? '';
      return place !== origin && after !== from.board.cells[place] && model.legend.get(after) === 'enemy';
    });
  return shareOf(walks, changesAnother) < 0.1;
}

/** Automatic enemies cannot be steered into each other, so this checks that two close ones never become one. */
function judgeAutomaticMeetings({ model, steps, positions }: PlayRecord): Observation[] {
  const areClose = ({ world, board }: Step['from']): boolean =>
    world.enemies.some((a) => world.enemies.some((b) => a.place < b.place && stepsApart(board, a.place, b.place) <= 2));
  const chances = steps.filter(
    (step) =>
      isPlain(step) && step.to && step.from.world.enemies.length === step.from.history.enemies && areClose(step.from),
  );
  const merged = chances.filter((step) => hasLostAnEnemy(model, step));
  if (merged.length > 0) return merged.map((step) => fault('enemy-meets-enemy', 'Two enemies became one.', at(step)));
  if (chances.length >= LEAST_CHANCES_TO_MERGE) return chances.map((step) => pass('enemy-meets-enemy', at(step)));
  const games = uniq(positions.filter(({ history }) => history.humanTurns > 2).map(({ turn }) => turn.seed));
  return games.length >= LEAST_CHANCES_TO_MERGE && !positions.some(areClose)
    ? [settledPass('enemy-meets-enemy', `In ${games.length} games the enemies never came within reach of each other.`)]
    : [];
}
