// What the opening screens show of a game whose human could not be moved.
import { uniq } from 'es-toolkit';
import { DIRECTIONS, neighbour, placesOf } from '../../../../reference/maze/index.ts';
import { commonest, shareOf } from '../../../kit/console/screen/frequency.ts';
import { type Hints, hintedGlyphs, patternOf } from '../hints.ts';
import { glyphsOf, type Legend, type Model } from '../model/model.ts';
import { type ListExample, learnMoveList } from '../model/move-list.ts';
import type { Start, Survey } from '../model/turn.ts';
import { judgeCorners, judgeVariety } from './boards.ts';
import { type Observation, settledPass } from './observation.ts';
import { judgeRates } from './rates.ts';

type Known = Pick<Model, 'read' | 'wording' | 'constants'>;

/** Without play the legend is a guess, unless it is hinted. A guess can earn points, and can lose none. */
export function judgeUnsteered(
  survey: Survey,
  known: Known,
  hints: Hints,
): { observations: Observation[]; legend: Legend } {
  const { starts } = survey;
  const { legend, others } = guessLegend(starts, hints);
  const isHinted = hints.legend?.wall !== undefined && hints.legend.treasure !== undefined;
  const listed = [...glyphsOf(legend, 'wall'), ...others].find((wall) =>
    listsOpenings(starts, known, hints, new Map([...legend, [wall, 'wall']])),
  );
  const readings =
    (listed ?? glyphsOf(legend, 'wall')[0]) === undefined
      ? others
      : [listed ?? (glyphsOf(legend, 'wall')[0] as string)];
  const rates = readings.map((wall) => {
    const items = others.filter((glyph) => glyph !== wall);
    const own: Legend = new Map([...items.map((glyph) => [glyph, 'treasure'] as const), ...legend, [wall, 'wall']]);
    return judgeRates({ starts, legend: own, undecided: isHinted ? [] : items, constants: known.constants });
  });
  const fitting = rates.find(([wall]) => listed !== undefined || isHinted || wall?.kind === 'pass') ?? [];
  const hasEnemies = glyphsOf(legend, 'enemy').length > 0;
  const showsExit = starts.every(({ board }) => legend.get(board.cells.at(-1) ?? '') === 'exit');
  const observations = [
    ...judgeVariety(survey, known.read),
    ...judgeCorners(starts, legend).filter(({ kind }) => showsExit && kind === 'pass'),
    ...fitting.filter(({ kind }) => isHinted || kind === 'pass'),
    ...(hasEnemies && showsExit ? [settledPass('enemy-start', 'No enemy covers the exit on any opening board.')] : []),
    ...(listed === undefined ? [] : [settledPass('moves-listed', 'The first list of moves is right on every board.')]),
  ];
  return { observations, legend };
}

/** The corners hold the human and the exit, floor is commonest, and every board has as many enemies. */
function guessLegend(starts: Start[], hints: Hints): { legend: Legend; others: string[] } {
  const boards = starts.map(({ board }) => board);
  const legend: Legend = new Map();
  const all = boards.flatMap(({ cells }) => cells);
  const countsOf = (glyph: string): number[] => uniq(boards.map((board) => placesOf(board, glyph).length));
  for (const [end, kind] of [
    [0, 'human'],
    [-1, 'exit'],
  ] as const) {
    const glyph = commonest(boards.map(({ cells }) => cells.at(end) ?? '')) ?? '';
    if (shareOf(boards, (board) => placesOf(board, glyph).length === 1) > 0.5) legend.set(glyph, kind);
  }
  legend.set(commonest(all) ?? '', 'empty');
  const varies = uniq(boards.map(({ cells }) => cells.join())).length > 1;
  for (const glyph of uniq(all))
    if (varies && !legend.has(glyph) && countsOf(glyph).length === 1) legend.set(glyph, 'enemy');
  for (const [glyph, kind] of hintedGlyphs(hints)) legend.set(glyph, kind);
  return { legend, others: uniq(all).filter((glyph) => !legend.has(glyph)) };
}

function listsOpenings(starts: Start[], { read, wording }: Known, hints: Hints, legend: Legend): boolean {
  const examples = starts.flatMap(({ turn, board }): ListExample[] => {
    const place = board.cells.findIndex((glyph) => legend.get(glyph) === 'human');
    const isLegal = (target: number | undefined): boolean =>
      target !== undefined && legend.get(board.cells[target] ?? '') !== 'wall';
    const legal = Object.fromEntries(
      DIRECTIONS.map((direction) => [direction, isLegal(neighbour(board, place, direction))]),
    );
    const hasMove = place >= 0 && Object.values(legal).includes(true) && turn.state !== 'over';
    return hasMove ? [{ screen: read(turn), board, place, seed: turn.seed, isOpening: true, legal }] : [];
  });
  const list = learnMoveList(examples, { wording, hinted: patternOf(hints, 'moves') });
  const isRight = (example: ListExample): boolean => {
    const offered = list?.(example)?.offered;
    return DIRECTIONS.every((direction) => offered?.includes(direction) === example.legal[direction]);
  };
  return examples.some((example) => list?.(example)?.isSure) && examples.every(isRight);
}
