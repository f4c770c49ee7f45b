import { countBy, isEqual, maxBy, mean, range, sortBy, sumBy, uniq } from 'es-toolkit';
import { TEMPLATE } from '../layout.ts';
import { IDLE, pacmanGame, STEPS, waitingGame } from './moves.ts';
import { type Executable, type Survey, survey } from './survey.ts';
import { LIKELY_VALUES, type Outcome, otherValuesIn, sweep } from './sweep.ts';

/** In the order of DIRECTIONS: the keys, and the initials. */
const LETTERS = ['wsadi', 'WSADI', 'udlri', 'UDLRI'].map((letters) => [...Buffer.from(letters)]);
/** How many of the values that all move Pacman one way are tried on a ghost. */
const MOST_RIVALS = 4;

/**
 * A survey under the values of Direction, or nothing where they cannot be told. Whatever a correct program could do is
 * taken for its enum; what none could do is a fault, in the template's order.
 */
export async function findDirections(executable: Executable): Promise<Survey | undefined> {
  const assumed = await survey(executable, TEMPLATE.directions);
  const stepping = stepsAgree(assumed) ? assumed : await findSteps(executable, assumed);
  if (!stepping) return undefined;
  // The game that shows idle begins with a step.
  const isSettled = stepping === assumed && (assumed.isIdleATurn || !isEqual(assumed.pacman, STEPS));
  if (isSettled) return assumed;
  const steps = stepping.layout.directions.slice(0, IDLE);
  const idle = chooseIdle(steps, await sweep(executable, stepping, waitingGame, LIKELY_VALUES));
  if (idle === undefined) return undefined;
  const found = { ...stepping, layout: { ...stepping.layout, directions: [...steps, idle] } };
  if (stepping === assumed || isUsual(found.layout.directions)) return found;
  // Among scattered values, the true idle may be one that was not tried.
  return (await survey(executable, found.layout.directions)).isIdleATurn ? found : undefined;
}

async function findSteps(executable: Executable, assumed: Survey): Promise<Survey | undefined> {
  const outcomes = await sweep(executable, assumed, pacmanGame, LIKELY_VALUES);
  const valuesFor = (step: number): number[] => outcomes.flatMap(({ value, move }) => (move === step ? [value] : []));
  const fitsTemplate = (step: number): boolean => assumed.pacman[step] === step || assumed.ghosts[step]?.move === step;
  const isUnexplained = (step: number): boolean => valuesFor(step).length === 0 && !fitsTemplate(step);
  // Thousands of crashes would take too long, and an empty function treats every value alike.
  const isWorthSweeping = STEPS.some(isUnexplained) && !outcomes.some(({ isCutShort }) => isCutShort);
  if (isWorthSweeping && !(await executable.stubs()).has('MovePacman'))
    outcomes.push(...(await sweep(executable, assumed, pacmanGame, otherValuesIn(executable.bytes))));

  const rivals = STEPS.map(valuesFor);
  if (rivals.some(({ length }) => length === 0)) {
    const isElsewhere = (step: number): boolean => valuesFor(step).length > 0 && !fitsTemplate(step);
    return STEPS.some(isElsewhere) ? undefined : assumed;
  }
  const found = await chooseAmong(executable, rivals);
  // Where Pacman and the ghosts disagree, one of them is faulty, and the template says which.
  if (agreementOf(found) <= agreementOf(assumed)) return assumed;
  // A ghost may share Pacman's last `else`. Then only the true value turns it round, and that may not have been tried.
  const isUnturned = (step: number): boolean =>
    valuesFor(step).length > MOST_RIVALS && !found.ghosts[step]?.comesBack && found.ghosts.some((one) => one.comesBack);
  const isGuess = (step: number): boolean =>
    valuesFor(step).length > 1 && (!ghostAgrees(found, step) || isUnturned(step));
  return STEPS.some(isGuess) ? undefined : found;
}

/** A last `else`, or a table read past its end, moves Pacman for values that mean nothing. A ghost may know better. */
async function chooseAmong(executable: Executable, rivals: number[][]): Promise<Survey> {
  const sure = rivals.map((values) => (values.length === 1 ? values[0] : undefined));
  const ranked = rivals.map((values, step) => likeliestFirst(values, step, sure).slice(0, MOST_RIVALS));
  const surveyOf = (steps: number[]): Promise<Survey> => survey(executable, [...steps, Math.max(...steps) + 1]);
  const surveys: Survey[] = [];
  for (const rank of range(Math.max(...ranked.map(({ length }) => length))))
    surveys.push(await surveyOf(ranked.map((values) => values[rank] ?? values[0] ?? 0)));
  const best = STEPS.map((step) => {
    const merit = (one: Survey): number =>
      ghostAgrees(one, step) ? 1 + Number(one.ghosts[step]?.comesBack ?? false) : 0;
    return maxBy(surveys, merit)?.layout.directions[step] ?? step;
  });
  return surveys.find(({ layout }) => isEqual(layout.directions.slice(0, IDLE), best)) ?? surveyOf(best);
}

/** Most values mean nothing and are treated alike. One that is treated otherwise is named in the code. */
function chooseIdle(steps: number[], outcomes: Outcome[]): number | undefined {
  const others = outcomes.filter(({ value }) => !steps.includes(value));
  const counts = countBy(others, ({ frame }) => frame);
  const usual = maxBy(others, ({ frame }) => counts[frame] ?? 0);
  const named = others.filter(({ frame }) => frame !== usual?.frame);
  const staying = (group: Outcome[]): number | undefined =>
    likeliestFirst(
      group.flatMap(({ value, move, isCutShort }) => (move === IDLE && !isCutShort ? [value] : [])),
      IDLE,
      steps,
    )[0];
  if (!isEqual(steps, STEPS)) return staying(named) ?? staying(others);
  const given = named.find(({ value }) => value === IDLE);
  if (!given) return staying(named) ?? IDLE;
  // With a table read past its end, either idle was forgotten, or it has another value and never gets that far.
  return given.move !== IDLE && named.length > 1 ? undefined : IDLE;
}

/** By how well each would complete the values known for the other directions. */
function likeliestFirst(values: number[], direction: number, known: (number | undefined)[]): number[] {
  const sure = known.filter((value) => value !== undefined);
  const letters = LETTERS.find(
    (set) => sure.length > 0 && known.every((value, index) => value === undefined || value === set[index]),
  );
  const centre = mean(sure.length > 0 ? sure : TEMPLATE.directions);
  const ranked = values.map((value) => ({
    value,
    isOtherLetter: Number(value !== letters?.[direction]),
    isBelowZero: Number(value < 0 && sure.every((other) => other >= 0)),
    distance: Math.abs(value - centre),
  }));
  return sortBy(ranked, ['isOtherLetter', 'isBelowZero', 'distance']).map(({ value }) => value);
}

function isUsual(directions: number[]): boolean {
  const isRun = Math.max(...directions) - Math.min(...directions) < uniq(directions).length;
  return isRun || LETTERS.some((letters) => isEqual(letters, directions));
}

function ghostAgrees({ ghosts }: Survey, step: number): boolean {
  return ghosts.length === 0 || ghosts[step]?.move === step;
}

function stepsAgree(one: Survey): boolean {
  return STEPS.every((step) => one.pacman[step] === step && ghostAgrees(one, step));
}

function agreementOf({ pacman, ghosts }: Survey): number {
  return sumBy(STEPS, (step) => Number(pacman[step] === step) + Number(ghosts[step]?.move === step));
}
