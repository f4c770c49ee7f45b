import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import { DIRECTIONS } from '../../../../reference/maze/index.ts';
import { describeEnding } from '../../../api/ending.ts';
import { isSameBoard } from '../../../kit/console/screen/layout.ts';
import { enter, type InputResult, returnTo, shows } from '../play/position.ts';
import { hasArrived, type Step, stepsOf } from '../play/situation.ts';
import { isWithinEnemyReach } from './moves.ts';
import { fault, isProvenCrashOrLimit, type Observation, type PlayRecord, pass, traceOf } from './observation.ts';

/** An input that no game accepts. It is one character, because some games read one at a time. */
const NONSENSE = '%';
const SAMPLES_A_KIND = 1;
/** Early in a game no turn limit can interfere. */
const EARLY = 6;

/** Types wrong things, and right things in other letter cases, before a move that is known to work. */
export async function judgeInputs(record: PlayRecord, scenarioSteps: Step[]): Promise<Observation[]> {
  const isSafe = (step: Step): boolean =>
    step.rule === 'move-step' &&
    step.square === 'empty' &&
    hasArrived(step) &&
    !step.result.isOver &&
    !isWithinEnemyReach(step, record) &&
    !record.interpretation.mentionsDanger(step);
  const early = record.steps.filter(
    (step) =>
      isSafe(step) && step.position.inputs.length <= EARLY && stepsOf(step.situation).length === DIRECTIONS.length,
  );
  const kinds = group(
    early,
    (step) => `${step.role} ${step.direction} ${stepsOf(step.situation).some(({ square }) => square === 'wall')}`,
  );
  const chosen = uniq([
    ...[...kinds.values()].flatMap((alike) => alike.slice(0, SAMPLES_A_KIND)),
    ...scenarioSteps.filter(isSafe),
  ]);
  const observations: Observation[] = [];
  for (const step of chosen) {
    if (record.game.dialogue.program.isOverBudget() || !(await returnTo(record.game, step.position))) continue;
    observations.push(...(await judgeCase(step, record)));
    const refused = stepsOf(step.situation).filter(
      ({ rule, result, position, origin }) =>
        rule === 'move-blocked' &&
        !result.isOver &&
        result.screen.boards.every(({ cells }) => cells[origin] === position.board.cells[origin]),
    );
    // A move that gets through a wall is the fault of move-blocked alone.
    const illegal = refused.filter((other) => !hasArrived(other)).map(({ result }) => [result.input]);
    for (const wrong of [[NONSENSE], [NONSENSE, NONSENSE], ...illegal])
      observations.push(...(await judgeRetry(step, wrong, record)));
  }
  return observations;
}

export function tryInputs({ game }: PlayRecord, inputs: string[]): Promise<InputResult[]> {
  return game.dialogue.program.inFork(async () => {
    const results: InputResult[] = [];
    for (const input of inputs) if (!results.at(-1)?.isOver) results.push(await enter(game, input));
    return results;
  });
}

async function judgeCase(
  { position, origin, target, result: { input } }: Step,
  record: PlayRecord,
): Promise<Observation[]> {
  const [lower, upper] = [input.toLowerCase(), input.toUpperCase()];
  if (lower === upper) return [pass('input-case', undefined, 'Moves are typed without letters.')];
  const observations: Observation[] = [];
  for (const variant of uniq([lower, upper, lower.slice(0, 1) + upper.slice(1)]).filter((word) => word !== input)) {
    const [result] = (await tryInputs(record, [variant])) as [InputResult];
    const trace = traceOf(position, result);
    const works = shows(result, position.board.cells[origin], target);
    observations.push(
      works
        ? pass('input-case', trace)
        : fault('input-case', `"${input}" makes the move and "${variant}" does not.`, trace),
    );
  }
  return observations;
}

async function judgeRetry(
  { position, origin, target, result: { input } }: Step,
  wrong: string[],
  record: PlayRecord,
): Promise<Observation[]> {
  const results = await tryInputs(record, [...wrong, input]);
  const trace = traceOf(position, ...results);
  const typed = `${wrong[0] === NONSENSE ? 'the nonsense' : 'the illegal move'} "${wrong[0]}"${wrong.length > 1 ? ' twice' : ''}`;
  const refusals = results.slice(0, wrong.length);
  const ending = refusals.at(-1)?.ending;
  if (ending) {
    if (ending.kind !== 'exit' && !isProvenCrashOrLimit(ending)) return [];
    return [fault('input-invalid', `After ${typed} the program ${describeEnding(ending, record.limits)}.`, trace)];
  }
  const retry = results[wrong.length];
  if (refusals.some(({ screen }) => screen.boards.some((board) => !isSameBoard(board, position.board)))) {
    return [fault('input-invalid', `After ${typed} play went on without asking the same player again.`, trace)];
  }
  if (retry && shows(retry, position.board.cells[origin], target)) return [pass('input-invalid', trace)];
  if (!retry || retry.isOver) return [];
  return [
    fault(
      'input-invalid',
      `After ${typed}, the legal move "${input}" no longer takes the same player to its square.`,
      trace,
    ),
  ];
}
