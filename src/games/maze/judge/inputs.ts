import { currentPlayer } from '../../../../reference/maze/index.ts';
import { describeEnding } from '../../../api/ending.ts';
import { isSameBoard } from '../../../kit/console/screen/layout.ts';
import type { Step } from '../model/position.ts';
import { hasArrived, isConfirmed, isJudgeable, isPlain, mayBeAnothers, movesAt, refutationOf } from '../model/steps.ts';
import { isRefusal } from '../model/trace.ts';
import { hasFailed, isProvenFailure } from '../model/turn.ts';
import { breachOf, failsAlone } from './moves.ts';
import { at, fault, type Observation, type PlayRecord, pass, settledPass } from './observation.ts';

export function judgeCase({ model, steps }: PlayRecord): Observation[] {
  const keys = steps.filter(({ input }) => input.kind === 'key');
  if (keys.every(({ input }) => !/^\p{L}/u.test(input.line)))
    return [settledPass('input-case', 'Moves are typed without letters.')];
  return steps.flatMap((step) => {
    const { input, from, direction, outcome, to, turn } = step;
    const control =
      input.kind === 'recased' &&
      from.steps.find((other) => other.input.kind === 'key' && other.direction === direction);
    if (!control || !hasArrived(control) || !isJudgeable(model, from)) return [];
    if (hasArrived(step)) return [pass('input-case', at(step))];
    const shown = outcome === 'undrawn' && turn.state !== 'over' ? to && refutationOf(to) : step;
    return shown
      ? [fault('input-case', `"${control.input.line}" makes the move and "${input.line}" does not.`, at(shown, step))]
      : [];
  });
}

/** After nonsense or an illegal move, nothing may have changed and the same player must be able to move. */
export function judgeRefusals(record: PlayRecord): Observation[] {
  const { model, steps, limits } = record;
  // A move that gets through a wall is the fault of move-blocked alone.
  const breached = new Set(
    steps.flatMap((step) =>
      breachOf(model, step) && isJudgeable(model, step.from) ? [`${step.role} ${step.square}`] : [],
    ),
  );
  return steps.flatMap((step) => {
    if (!isRefusal(step) || (step.direction && breached.has(`${step.role} ${step.square}`))) return [];
    const row = refusalsEndingIn(step);
    if (row.length > 1 && row.some(({ direction }) => direction)) return [];
    const [first = step] = row;
    const { from } = first;
    const worksThere = (later: Step): boolean =>
      from.steps.some(
        (other) => other.direction === later.direction && other.input.kind === 'key' && hasArrived(other),
      );
    // A player who is walled in cannot be asked until a move is legal.
    if (movesAt(from).every(isRefusal)) return [];
    if (!isJudgeable(model, from) || row.slice(0, -1).some((earlier) => hasPassedTurn(earlier))) return [];
    const { turn, input, to } = step;
    const typed = `${input.kind === 'key' ? 'the illegal move' : 'the invalid input'} "${input.line}"${row.length > 1 ? `, typed ${row.length} times` : ''}`;
    const broken = (what: string, last: Step = step): Observation[] => [
      fault('input-invalid', `After ${typed}, ${what}.`, at(last, step)),
    ];
    if (turn.state === 'over') {
      if (hasFailed(turn)) {
        const isItsDoing = input.kind !== 'key' && isProvenFailure(turn.ending) && failsAlone(model, { ...step, from });
        return isItsDoing && turn.ending ? broken(`the program ${describeEnding(turn.ending, limits)}`) : [];
      }
      return from.steps.some((other) => isPlain(other) && other.to) ? broken('the game ended') : [];
    }
    const hasChanged = step.from.isDrawn
      ? model.read(turn).boards.some((board) => !isSameBoard(board, step.from.board))
      : step.outcome === 'elsewhere';
    if (hasChanged)
      return !step.from.isDrawn && mayBeAnothers(model, from)
        ? []
        : broken('play went on without asking the same player again');
    if (!to) return [];
    const moved = to.steps.find((other) => other.rule === 'move-step' && hasArrived(other));
    if (moved && hasPassedTurn(step)) return broken('the turn had passed to the next player', moved);
    if (moved && isConfirmed(to)) return [pass('input-invalid', at(moved, step))];
    const failed = refutationOf(to);
    const [retry] = to.steps.filter(isPlain);
    return failed && retry && worksThere(retry) && failed.turn.state !== 'over'
      ? broken(`the legal move "${retry.input.line}" no longer takes the same player to its square`, failed)
      : [];
  });
}

function hasPassedTurn({ to, origin }: Step): boolean {
  return to !== undefined && currentPlayer(to.world).place !== origin;
}

function refusalsEndingIn(step: Step): Step[] {
  const earlier = step.from.arrival;
  return earlier && isRefusal(earlier) ? [...refusalsEndingIn(earlier), step] : [step];
}
