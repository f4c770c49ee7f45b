import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import { DIRECTIONS } from '../../../../reference/maze/index.ts';
import { describeEnding } from '../../../api/ending.ts';
import { isSameBoard } from '../../../kit/console/screen/layout.ts';
import { enter, type Outcome, returnTo, shows } from '../play/position.ts';
import { hasArrived, type Step, stepsOf } from '../play/situation.ts';
import { isWithinEnemyReach } from './moves.ts';
import { fault, isProvenMishap, kept, type Match, type Observation, traceOf } from './observation.ts';

/** No game gives it a meaning, and it is one character for those that read one at a time. */
const NONSENSE = '%';
const SAMPLES_A_KIND = 1;
/** Early in a game no turn limit can interfere. */
const EARLY = 6;

/** Types wrong things, and right things in other letter cases, before a move that is known to work. */
export async function judgeInputs(match: Match, demanded: Step[]): Promise<Observation[]> {
  const isSafe = (step: Step): boolean =>
    step.rule === 'move-step' &&
    step.square === 'empty' &&
    hasArrived(step) &&
    !step.outcome.isOver &&
    !isWithinEnemyReach(step, match) &&
    !match.reading.isAlarming(step);
  const early = match.steps.filter(
    (step) =>
      isSafe(step) && step.position.inputs.length <= EARLY && stepsOf(step.situation).length === DIRECTIONS.length,
  );
  const kinds = group(
    early,
    (step) => `${step.role} ${step.direction} ${stepsOf(step.situation).some(({ square }) => square === 'wall')}`,
  );
  const chosen = uniq([
    ...[...kinds.values()].flatMap((alike) => alike.slice(0, SAMPLES_A_KIND)),
    ...demanded.filter(isSafe),
  ]);
  const observations: Observation[] = [];
  for (const step of chosen) {
    if (match.game.table.program.isOverBudget() || !(await returnTo(match.game, step.position))) continue;
    observations.push(...(await judgeCase(step, match)));
    const refused = stepsOf(step.situation).filter(
      ({ rule, outcome, position, origin }) =>
        rule === 'move-blocked' &&
        !outcome.isOver &&
        outcome.screen.boards.every(({ cells }) => cells[origin] === position.board.cells[origin]),
    );
    // A move that gets through a wall is the fault of move-blocked alone.
    const illegal = refused.filter((other) => !hasArrived(other)).map(({ outcome }) => [outcome.input]);
    for (const wrong of [[NONSENSE], [NONSENSE, NONSENSE], ...illegal])
      observations.push(...(await judgeRetry(step, wrong, match)));
  }
  return observations;
}

export function tryInputs({ game }: Match, inputs: string[]): Promise<Outcome[]> {
  return game.table.program.inFork(async () => {
    const outcomes: Outcome[] = [];
    for (const input of inputs) if (!outcomes.at(-1)?.isOver) outcomes.push(await enter(game, input));
    return outcomes;
  });
}

async function judgeCase({ position, origin, target, outcome: { input } }: Step, match: Match): Promise<Observation[]> {
  const [lower, upper] = [input.toLowerCase(), input.toUpperCase()];
  if (lower === upper) return [kept('input-case', undefined, 'Moves are typed without letters.')];
  const observations: Observation[] = [];
  for (const variant of uniq([lower, upper, lower.slice(0, 1) + upper.slice(1)]).filter((word) => word !== input)) {
    const [outcome] = (await tryInputs(match, [variant])) as [Outcome];
    const trace = traceOf(position, outcome);
    const works = shows(outcome, position.board.cells[origin], target);
    observations.push(
      works
        ? kept('input-case', trace)
        : fault('input-case', `"${input}" makes the move and "${variant}" does not.`, trace),
    );
  }
  return observations;
}

async function judgeRetry(
  { position, origin, target, outcome: { input } }: Step,
  wrong: string[],
  match: Match,
): Promise<Observation[]> {
  const outcomes = await tryInputs(match, [...wrong, input]);
  const trace = traceOf(position, ...outcomes);
  const typed = `${wrong[0] === NONSENSE ? 'the nonsense' : 'the illegal move'} "${wrong[0]}"${wrong.length > 1 ? ' twice' : ''}`;
  const refusals = outcomes.slice(0, wrong.length);
  const ending = refusals.at(-1)?.ending;
  if (ending) {
    if (ending.kind !== 'exit' && !isProvenMishap(ending)) return [];
    return [fault('input-invalid', `After ${typed} the program ${describeEnding(ending, match.limits)}.`, trace)];
  }
  const retry = outcomes[wrong.length];
  if (refusals.some(({ screen }) => screen.boards.some((board) => !isSameBoard(board, position.board)))) {
    return [fault('input-invalid', `After ${typed} play went on without asking the same player again.`, trace)];
  }
  if (retry && shows(retry, position.board.cells[origin], target)) return [kept('input-invalid', trace)];
  if (!retry || retry.isOver) return [];
  return [
    fault(
      'input-invalid',
      `After ${typed}, the legal move "${input}" no longer takes the same player to its square.`,
      trace,
    ),
  ];
}
