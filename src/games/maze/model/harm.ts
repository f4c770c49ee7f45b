// Finds the squares that harm the human, by what follows a step and not by what is said of it.
import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import { shareOf, tally } from '../../../kit/console/screen/frequency.ts';
import { textLinesOf } from '../../../kit/console/screen/layout.ts';
import { memoized } from '../../../kit/console/screen/memoized.ts';
import type { Model } from './model.ts';
import { figuresIn } from './numbers.ts';
import type { Position, Step } from './position.ts';
import { endsCleanly, hasArrived, isPlain, isRefusedOrPlain, isThreatened, type Trace } from './steps.ts';
import type { Turn } from './turn.ts';
import { patternFor } from './wording.ts';

/** A step of the human's that ended the game where another would not have, or lowered a count such as of lives. */
export interface Harm {
  step: Step;
  fall?: { from: number; to: number };
}

export interface Harms {
  /** By glyph. Those of the floor are hidden traps. */
  byGlyph: Map<string, Harm[]>;
  /** The lines of a step's reply that follow hardly any plain or refused step. */
  oddLinesOf(step: Step): string[];
  /** Whether a count that plain steps leave alone is lower in the step's reply. */
  lowersCount(step: Step): boolean;
}

/** A line or a fall that follows more of the steps on floor than this belongs to every turn, and not to a trap. */
const RARE_SHARE = 0.3;
/** Moves may be listed by their initials. */
const LETTERS = /(?<![\p{L}\d])\p{L}(?![\p{L}\d])/gu;
/** A row of like symbols, such as hearts, is a count too. */
const SYMBOLS = /(\p{So}\ufe0f?)(?: ?\1)*/gu;

export function learnHarms(model: Model, trace: Trace): Harms {
  const counts = createCounts(model);
  const rounds = trace.positions.flatMap((position) => {
    const step = position.world.turn === 0 && !position.history.hasRefusal ? lastHumanStep(position) : undefined;
    const isQuiet =
      step &&
      !isThreatened(model, step) &&
      position.history.enemiesTook.length === step.from.history.enemiesTook.length;
    return isQuiet ? [{ step, changes: changesBetween(counts.at(step.from), counts.at(position)) }] : [];
  });
  const onFloor = rounds.filter(({ step }) => step.square === 'empty');
  const changes = rounds.flatMap(({ step, changes: own }) => own.map((change) => ({ step, ...change })));
  const floorChanges = tally(changes.flatMap(({ step, label }) => (step.square === 'empty' ? [label] : [])));
  const isSteady = (label: string): boolean => (floorChanges.get(label) ?? 0) < onFloor.length * RARE_SHARE;
  const rising = new Set(
    trace.positions.flatMap((position) =>
      position.arrival
        ? changesBetween(counts.at(position.arrival.from), counts.at(position)).flatMap(({ label, from, to }) =>
            to > from ? [label] : [],
          )
        : [],
    ),
  );
  // Lives start from one number in every game, which a row or a distance does not.
  const startsAlike = (label: string): boolean => {
    const firstSeen = trace.positions.filter(
      (position) =>
        counts.at(position).has(label) && !(position.arrival && counts.at(position.arrival.from).has(label)),
    );
    const games = uniq(firstSeen.map(({ turn }) => turn.seed));
    return games.length > 1 && uniq(firstSeen.map((position) => counts.at(position).get(label))).length === 1;
  };
  const falls = [...group(changes, ({ label }) => label)].flatMap(([label, own]) => {
    // What falls on a schedule, such as every fifth turn, falls in every game that gets so far.
    const isOnSchedule = ({ step }: (typeof own)[number]): boolean => {
      const alike = onFloor.filter((round) => round.step.from.history.humanTurns === step.from.history.humanTurns);
      return shareOf(alike, (round) => round.changes.some((change) => change.label === label)) > 1 - RARE_SHARE;
    };
    const onlyFalls = !rising.has(label) && own.every(({ to }) => to >= 0);
    const isStock = onlyFalls && isSteady(label) && startsAlike(label);
    return isStock ? own.filter((change) => !isOnSchedule(change)) : [];
  });
  const harms: Harm[] = [
    ...deathsIn(model, trace).map((step) => ({ step })),
    ...falls.map(({ step, from, to }) => ({ step, fall: { from, to } })),
  ];

  const shapesOf = (step: Step): string[] => uniq(textLinesOf(model.read(step.turn)).map(model.wording.shapeOf));
  const usual = trace.steps.filter(
    (step) => step.role === 'human' && isRefusedOrPlain(step) && step.turn.state !== 'over',
  );
  const said = [usual.filter(hasArrived), usual.filter((step) => !isPlain(step))].map((own) => ({
    size: own.length,
    shapes: tally(own.flatMap(shapesOf)),
  }));
  const isOdd = (line: string): boolean =>
    said.every(({ size, shapes }) => (shapes.get(model.wording.shapeOf(line)) ?? 0) <= (size * RARE_SHARE) / 2);
  return {
    byGlyph: group(harms, ({ step }) => step.glyph ?? ''),
    oddLinesOf: (step) => textLinesOf(model.read(step.turn)).filter(isOdd),
    lowersCount: (step) =>
      changesBetween(counts.at(step.from), counts.in(step.turn)).some(
        ({ label, from, to }) => to < from && isSteady(label),
      ),
  };
}

function deathsIn(model: Model, { steps }: Trace): Step[] {
  const isHarmless = (place: number | undefined): boolean =>
    steps.some((step) => step.role === 'human' && step.target === place && step.square === 'empty' && step.to);
  return steps.filter(
    (step) =>
      step.role === 'human' &&
      step.rule === 'move-step' &&
      step.input.kind === 'key' &&
      !step.from.history.hasRefusal &&
      endsCleanly(step) &&
      !isThreatened(model, step) &&
      step.from.steps.some((other) => isPlain(other) && other.to && hasArrived(other)) &&
      // A square that ends every game is a misplaced exit.
      (step.square !== 'empty' || isHarmless(step.target)),
  );
}

function lastHumanStep({ arrival }: Position): Step | undefined {
  let step = arrival;
  while (step && step.role !== 'human') step = step.from.arrival;
  return step;
}

/** The value that each number had when it was last shown. */
function createCounts({ read, wording, keys }: Model): {
  at(position: Position): Map<string, number>;
  in(turn: Turn): Map<string, number>;
} {
  const directions = patternFor(wording.names.flat());
  // A digit that shares a line with the name of its move is a key.
  const withoutKeys = (line: string): string =>
    uniq(wording.spelledOut(line)).reduce((rest, name) => {
      const key = keys.scheme.words?.[name] ?? '';
      return /^\d$/.test(key) ? rest.replace(new RegExp(`(?<!\\d)${key}(?!\\d)`), '') : rest;
    }, line);
  const known = new Map<Position, Map<string, number>>();
  const countsIn = memoized((line) => {
    const bare = withoutKeys(line).replace(directions, '').replace(LETTERS, '');
    const figures = figuresIn([bare.replace(SYMBOLS, (row, symbol) => `${symbol} ${row.split(symbol).length - 1}`)]);
    return figures.flatMap(({ label, value, isInName }) => (isInName ? [] : [[label, value] as const]));
  });
  const shownIn = (turn: Turn, earlier?: Map<string, number>): Map<string, number> => {
    const counts = new Map(earlier);
    for (const line of textLinesOf(read(turn))) for (const [label, value] of countsIn(line)) counts.set(label, value);
    return counts;
  };
  const at = (position: Position): Map<string, number> => {
    if (!known.has(position))
      known.set(position, shownIn(position.turn, position.arrival && at(position.arrival.from)));
    return known.get(position) as Map<string, number>;
  };
  return { at, in: shownIn };
}

function changesBetween(
  before: Map<string, number>,
  after: Map<string, number>,
): { label: string; from: number; to: number }[] {
  const changes: ReturnType<typeof changesBetween> = [];
  after.forEach((to, label) => {
    const from = before.get(label) ?? to;
    if (from !== to) changes.push({ label, from, to });
  });
  return changes;
}
