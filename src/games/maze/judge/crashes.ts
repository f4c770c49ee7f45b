import { uniq } from 'es-toolkit';
import { describeEnding } from '../../../api/ending.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import type { Position, Step } from '../model/position.ts';
import { isEnding, isJudgeable } from '../model/steps.ts';
import { isRefusal } from '../model/trace.ts';
import { hasFailed, isProvenFailure, type Turn } from '../model/turn.ts';
import { at, conclusiveFault, type Observation, type PlayRecord, pass } from './observation.ts';

/** Placing enemies by retrying hangs on the rare board that has no free square, which is forgiven. */
const LEAST_HUNG_STARTS = 3;

export function judgeStartUp(failedStarts: Turn[], limits: ProcessLimits): Observation[] {
  return failedStarts.flatMap((turn) => {
    const { ending } = turn;
    if (!isProvenFailure(ending) || (ending.kind !== 'signal' && failedStarts.length < LEAST_HUNG_STARTS)) return [];
    return [
      conclusiveFault('keeps-running', `Before its first prompt the program ${describeEnding(ending, limits)}.`, {
        turn,
      }),
    ];
  });
}

/** Every crash after a legal move counts, also one after the final report. */
export function judgeRunning({ model, steps, limits }: PlayRecord): Observation[] {
  const legal = steps.filter((step) => !isRefusal(step) && step.input.kind === 'key' && !step.from.history.hasRefusal);
  // Where every legal move fails, none can confirm whose turn it is.
  const isLegal = ({ from }: Step): boolean =>
    isJudgeable(model, from) ||
    (from.steps.every((other) => isRefusal(other) || hasFailed(other.turn)) && isTurnKnown(from));
  const failed = legal.filter(
    (step) =>
      isProvenFailure(step.turn.ending) && (isLegal(step) || (step.turn.ending.kind === 'signal' && isEnding(step))),
  );
  const endings = legal.filter((step) => isEnding(step) && step.turn.state === 'over');
  const isEveryEnding =
    uniq(endings.map(({ turn }) => turn.seed)).length > 1 && endings.every(({ turn }) => hasFailed(turn));
  return legal.flatMap((step) => {
    const { ending } = step.turn;
    if (!hasFailed(step.turn)) return [pass('keeps-running', at(step))];
    if (!ending || !failed.includes(step)) return [];
    const when =
      isEveryEnding && isEnding(step) ? 'At the end of every game' : `After the legal move "${step.input.line}"`;
    return [conclusiveFault('keeps-running', `${when} the program ${describeEnding(ending, limits)}.`, at(step))];
  });
}

/** The first round shows the enemies' order, and two that have met may have changed places since. */
function isTurnKnown({ world, history }: Position): boolean {
  return !history.hasForfeit && (world.turn === 0 || world.enemies.length === 1 || history.humanTurns > 1);
}
