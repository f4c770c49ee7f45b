// Finds the human's points on a screen with no help from its words: they are the number that rises with treasure.
import { group } from 'd3-array';
import { differenceBy, maxBy, uniq, uniqBy } from 'es-toolkit';
import type { RuleId } from '../../../../reference/maze/index.ts';
import { commonest, shareOf } from '../../../kit/console/screen/frequency.ts';
import { textLinesOf } from '../../../kit/console/screen/layout.ts';
import { type Counter, countersIn, isTally, LEAST_AGREEMENT, likeliestOf, type Sample, worthOf } from './counters.ts';
import { isTreasure } from './history.ts';
import type { Model } from './model.ts';
import { type Figure, figuresIn, slotsOf } from './numbers.ts';
import type { Position, Step } from './position.ts';
import { hasArrived, isEnding, isThreatened, type Trace } from './steps.ts';
import { hasFailed, type Turn } from './turn.ts';

/** A game that was played to the exit or to the human's destruction, with nothing unexplained on the way. */
export interface Finish extends Sample {
  step: Step;
  rule: RuleId;
  /** The numbers that rise with the human's treasure. */
  human: Figure[];
  /** Those of them that rise by its worth, and so are points and no count of treasures. */
  points: Figure[];
  /** The numbers in lines that only an ending brings, other than those in names. */
  reported: Figure[];
}

export interface Scores {
  finishes: Finish[];
  /** Whether a number was found that rises with treasure, on last screens and on those before. */
  hasCounter: { final: boolean; running: boolean };
  /** What each treasure was seen to pay: by a last screen, else by a running score, else as announced. */
  worths: Map<string, number>;
}

/** Of games with the same treasures and ending, how many are compared. */
const MOST_ALIKE = 10;
export function learnScores(model: Model, trace: Trace, hinted?: RegExp): Scores {
  const figuresOf = (turn: Turn): Figure[] => figuresIn(textLinesOf(model.read(turn)), hinted);
  const sampleOf = (turn: Turn, position: Position): Sample => {
    const figures = figuresOf(turn);
    return { turn, took: tookBy(position), figures, slots: slotsOf(figures) };
  };
  const ended = endingsOf(model, trace).map(({ step, rule }) => ({ ...sampleOf(step.turn, step.from), step, rule }));
  const byEnding = group(
    ended.filter(({ step }) => isSimple(step.from)),
    ({ rule }) => rule,
  );
  const final = new Map([...group(ended, ({ rule }) => rule)].map(([rule, alike]) => [rule, finalCountersIn(alike)]));
  const goingOn = trace.positions.filter(({ arrival }) => arrival);
  const humanTurns = goingOn.filter((position) => position.world.turn === 0 && isSimple(position));
  const running = countersIn(
    someOfEach(
      humanTurns,
      (position) => tookBy(position).join(),
      (position) => position,
    ).map((position) => sampleOf(position.turn, position)),
  );
  const { treasurePoints } = model.constants;
  const allFinal = [...final.values()].flat();
  const best = likeliestOf(allFinal.length > 0 ? allFinal : running, treasurePoints);
  // Another ending may have seen a treasure that this one has not.
  const agreeing = [...running, ...allFinal].filter(({ worths }) => {
    const shared = [...worths].filter(([glyph]) => best?.worths.has(glyph));
    return shared.length > 0 && shared.every(([glyph, worth]) => best?.worths.get(glyph) === worth);
  });
  const worths = new Map([
    ...announcedWorths(trace, figuresOf, treasurePoints),
    ...[...agreeing, ...(best ? [best] : [])].flatMap((counter) => [...counter.worths]),
  ]);
  const runningLines = new Set(goingOn.flatMap(({ turn }) => textLinesOf(model.read(turn))));
  const runningLabels = new Set(figuresIn([...runningLines], hinted).map(({ label }) => label));
  const figuresBy = (counters: Counter[], { slots }: Sample): Figure[] =>
    counters.flatMap(({ slot }) => slots.get(slot) ?? []);
  const agreeingFinal = agreeing.filter((counter) => allFinal.includes(counter));
  const isPoints = (counter: Counter): boolean =>
    agreeing.includes(counter) || agreeingFinal.some(({ slot }) => slot === counter.slot);
  // An ending that was seldom reached is read as most ways of reading the others would have it, if that adds up.
  const borrowings = [
    (sample: Sample) => commonest(figuresBy(agreeingFinal, sample)),
    (sample: Sample) => commonest(figuresBy(running, sample).filter(({ label }) => runningLabels.has(label))),
  ];
  const finishes = ended.map((finish): Finish => {
    const own = (final.get(finish.rule) ?? []).filter((counter) => isPoints(counter) || isTally(counter));
    const addsUp = (borrow: (typeof borrowings)[number]): boolean =>
      uniq(
        (byEnding.get(finish.rule) ?? [])
          .map((one) => (borrow(one)?.value ?? 0) - worthOf(one.took, worths))
          .filter(Number.isFinite),
      ).length < 2;
    const borrowed = own.length > 0 ? [] : borrowings.filter(addsUp).flatMap((borrow) => borrow(finish) ?? []);
    return {
      ...finish,
      // Bare digits that every screen has number the board's columns.
      figures: finish.figures.filter(({ label }) => !(label.startsWith(' ') && runningLabels.has(label))),
      human: uniq([...figuresBy(own, finish), ...borrowed]),
      points: uniq([...figuresBy(own.filter(isPoints), finish), ...borrowed]),
      reported: finish.figures.filter(({ label, isInName }) => !isInName && !runningLabels.has(label)),
    };
  });
  return { finishes, worths, hasCounter: { final: allFinal.length > 0, running: running.length > 0 } };
}

/** Nothing but the human's first step onto each treasure can have changed anyone's points. */
export function isSimple({ history }: Position): boolean {
  return history.isAccountedFor && !history.hasRefusal && !history.revisit && history.enemiesTook.length === 0;
}

function endingsOf(model: Model, { steps }: Trace): { step: Step; rule: RuleId }[] {
  const ended = steps.flatMap((step) => {
    const rule = endingRuleOf(model, step);
    const { history } = step.from;
    const isClear = history.isAccountedFor && !history.hasRefusal && (isEnding(step) || step.square === 'empty');
    return rule && isClear && step.input.kind === 'key' ? [{ step, rule }] : [];
  });
  const kindOf = ({ step, rule }: (typeof ended)[number]): string => {
    const { enemiesTook, revisit, enemies } = step.from.history;
    return `${rule} ${tookBy(step.from)} ${enemiesTook.length} ${revisit !== undefined} ${enemies}`;
  };
  return someOfEach(ended, kindOf, ({ step }) => step.from);
}

/** The rule under which a step has ended the game, if one has. */
export function endingRuleOf(model: Model, step: Step): RuleId | undefined {
  const { turn, rule, from } = step;
  if (turn.state !== 'over' || (turn.ending && turn.ending.kind !== 'exit' && turn.ending.kind !== 'signal'))
    return undefined;
  if (isEnding(step)) return rule;
  const isCaught =
    rule === 'move-step' && isThreatened(model, step) && from.world.enemies.length >= from.history.enemies;
  return isCaught ? 'enemy-catches-human' : undefined;
}

function tookBy({ history }: Position): string[] {
  return history.humanTook.map(({ glyph }) => glyph).sort();
}

/** Games of different lengths come first, so that a count of turns cannot pass for the points. */
function someOfEach<Item>(items: Item[], kindOf: (item: Item) => string, positionOf: (item: Item) => Position): Item[] {
  return [...group(items, kindOf).values()].flatMap((alike) =>
    uniq([...uniqBy(alike, (item) => positionOf(item).history.humanTurns), ...alike]).slice(0, MOST_ALIKE),
  );
}

/** A crash may cut a report short and an enemy's treasure may change a ranking, so such games are a last resort. */
function finalCountersIn(ended: (Sample & { step: Step })[]): Counter[] {
  const whole = ended.filter(({ turn }) => !hasFailed(turn));
  const own = (whole.length > 0 ? whole : ended).filter(({ step }) => !step.from.history.revisit);
  const counters = countersIn(
    own.filter(({ step }) => isSimple(step.from)),
    own,
  );
  if (counters.length > 0) return counters;
  const ofEnemies = countersIn(
    own.map((one) => ({ ...one, took: one.step.from.history.enemiesTook.map(({ glyph }) => glyph).sort() })),
  );
  return differenceBy(countersIn(own), ofEnemies, ({ slot }) => slot);
}

/** A number that comes with a game's first treasure and not with a step onto floor, as in "+100". */
function announcedWorths({ steps }: Trace, figuresOf: (turn: Turn) => Figure[], usual: number): [string, number][] {
  const first = steps.filter(
    (step) =>
      step.role === 'human' &&
      hasArrived(step) &&
      step.from.history.humanTook.length + step.from.history.enemiesTook.length === 0,
  );
  const valuesOf = (own: Step[]): number[][] =>
    own.slice(0, 60).map(({ turn }) => figuresOf(turn).map(({ value }) => value));
  const onFloor = valuesOf(first.filter(({ square }) => square === 'empty'));
  return [
    ...group(
      first.filter(({ square }) => isTreasure(square)),
      ({ glyph }) => glyph ?? '',
    ),
  ].flatMap(([glyph, own]) => {
    const shown = valuesOf(own);
    const isAnnounced = (value: number): boolean =>
      shown.every((values) => values.includes(value)) &&
      shareOf(onFloor, (values) => values.includes(value)) < 1 - LEAST_AGREEMENT;
    const values = (shown[0] ?? []).filter(isAnnounced);
    // A small number is as likely to count treasures or lives.
    const worth = values.includes(usual)
      ? usual
      : maxBy(
          values.filter((value) => value >= 10),
          (value) => value,
        );
    return worth === undefined || shown.length < 2 ? [] : [[glyph, worth] as [string, number]];
  });
}
