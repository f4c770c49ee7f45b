// Names the glyphs that are neither floor, player nor exit by what they do, never by how they look.
import { group } from 'd3-array';
import { maxBy, uniq } from 'es-toolkit';
import type { Square } from '../../../../reference/maze/index.ts';
import { commonest, shareOf, tally } from '../../../kit/console/screen/frequency.ts';
import { type Hints, hintedGlyphs } from '../hints.ts';
import type { Harms } from './harm.ts';
import { listExamplesOf } from './list-examples.ts';
import { glyphsOf, type Legend, type Model } from './model.ts';
import { learnMoveList } from './move-list.ts';
import type { Step } from './position.ts';
import { endsCleanly, hasArrived, isJudgeable, isThreatened, movesAt, refutationOf, type Trace } from './steps.ts';
import { UNJUDGED } from './trace.ts';
import { hasFailed, type Start } from './turn.ts';

export interface Items {
  legend: Legend;
  /** Glyphs that can be walked on and that neither paid nor harmed, as far as could be seen. */
  undecided: string[];
}

/** By a step onto it: what blocks is a wall, and what can be walked on may be treasure. */
export function legendByTouch(model: Model, { steps }: Trace, starts: Start[]): Legend {
  const rolled = new Set(starts.flatMap(({ board }) => board.cells));
  const touches = steps.filter(
    (step) => step.role === 'human' && step.square === UNJUDGED && isJudgeable(model, step.from),
  );
  const kinds = [...group(touches, ({ glyph }) => glyph ?? '')].flatMap(([glyph, all]) => {
    const quiet = all.filter((step) => !isThreatened(model, step));
    const kind = commonest((quiet.length > 0 ? quiet : all).flatMap((step) => kindShownBy(step) ?? []));
    return kind && rolled.has(glyph) ? [[glyph, kind] as const] : [];
  });
  return new Map([...kinds, ...model.legend]);
}

/** By what it pays, whether it harms, and whether the game offers the move onto it. */
export function sortItems(
  model: Model,
  {
    trace,
    starts,
    worths,
    harms,
    hints,
  }: { trace: Trace; starts: Start[]; worths: Map<string, number>; harms(): Harms; hints: Hints },
): Items {
  const hinted = new Map(hintedGlyphs(hints));
  const legend = new Map(model.legend);
  const counts = tally(starts.flatMap(({ board }) => board.cells));
  const commonestOf = (glyphs: string[]): string | undefined => maxBy(glyphs, (glyph) => counts.get(glyph) ?? 0);
  const learnt = (kind: Square): string[] => glyphsOf(legend, kind).filter((glyph) => !hinted.has(glyph));
  const pays = (glyph: string): boolean => (worths.get(glyph) ?? 0) > 0;
  const isAnyPaying = [...worths.keys()].some(pays);

  const unpaid = learnt('treasure').filter((glyph) => !pays(glyph));
  const harmsByGlyph = unpaid.length > 0 ? harms().byGlyph : undefined;
  for (const glyph of unpaid) {
    const games = uniq((harmsByGlyph?.get(glyph) ?? []).map(({ step }) => step.turn.seed));
    if (games.length > 1 || (worths.get(glyph) ?? 0) < 0) legend.set(glyph, 'trap');
  }
  const walls = glyphsOf(legend, 'wall');
  const idle = learnt('treasure').filter((glyph) => !pays(glyph));
  const isOffered = walls.length === 1 ? undefined : offerTest(model, trace);
  // A trap may throw the human back, and a faulty game may let the human walk through walls.
  if (walls.length > 1 && walls.some((glyph) => isOffered?.(glyph) === false))
    for (const glyph of learnt('wall')) if (isOffered?.(glyph)) legend.set(glyph, 'trap');
  const unlisted = idle.filter((glyph) => isOffered?.(glyph) === false);
  const wall =
    walls.length === 0 &&
    (commonestOf(unlisted) ?? (isAnyPaying ? commonestOf(idle.filter((glyph) => worths.has(glyph))) : undefined));
  if (typeof wall === 'string') legend.set(wall, 'wall');

  const items = glyphsOf(legend, 'treasure');
  const usual = items.filter((glyph) => worths.get(glyph) === model.constants.treasurePoints);
  const basic = usual.length > 0 ? usual : [commonestOf(items)];
  for (const glyph of items.filter((one) => !basic.includes(one)))
    legend.set(glyph, worths.get(glyph) === 0 && !hinted.has(glyph) ? 'trap' : 'gem');
  const undecided = items.length > 1 ? items.filter((glyph) => !pays(glyph) && !hinted.has(glyph)) : [];
  return { legend, undecided: usual.length > 0 ? undecided.filter((glyph) => !worths.has(glyph)) : undecided };
}

function kindShownBy(step: Step): Square | undefined {
  if (step.input.kind === 'unoffered') return 'wall';
  if (hasFailed(step.turn)) return undefined;
  if (endsCleanly(step)) return 'trap';
  if (hasArrived(step)) return 'treasure';
  if (step.outcome === 'undrawn') return step.to && refutationOf(step.to) ? 'wall' : undefined;
  return step.outcome === 'stayed' ? 'wall' : 'trap';
}

/** Whether the list of moves mostly offers the step onto a glyph. Nothing if that is not known. */
function offerTest(model: Model, { positions }: Trace): (glyph: string) => boolean | undefined {
  const withoutWalls = listExamplesOf(model, positions).map((example) => {
    const sure = movesAt(example.position).filter(({ square }) => square === undefined || square === 'empty');
    return {
      ...example,
      legal: Object.fromEntries(sure.map(({ direction, square }) => [direction, square === 'empty'])),
    };
  });
  const list = learnMoveList(withoutWalls, model);
  return (wanted) => {
    const offers = withoutWalls.flatMap((example) => {
      const moves = movesAt(example.position).filter(({ glyph, role }) => glyph === wanted && role === 'human');
      const listing = moves.length > 0 ? list?.(example) : undefined;
      return listing?.isSure ? moves.map(({ direction }) => direction && listing.offered.includes(direction)) : [];
    });
    return offers.length > 0 ? shareOf(offers, Boolean) > 0.5 : undefined;
  };
}
