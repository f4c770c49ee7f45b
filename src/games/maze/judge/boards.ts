import { uniq } from 'es-toolkit';
import { isWalkedOn } from '../model/keys.ts';
import { glyphsOf, type Legend } from '../model/model.ts';
import { kindsOf } from '../model/trace.ts';
import type { Reader, Start, Survey } from '../model/turn.ts';
import { at, conclusiveFault, fault, type Observation, pass, settledPass, unclear } from './observation.ts';

export function judgeCorners(starts: Start[], legend: Legend): Observation[] {
  const boards = starts.map((start) => ({ start, kinds: kindsOf({ legend }, start.board) }));
  const { columns = 1, cells = [] } = starts[0]?.board ?? {};
  const edges = [
    (place: number) => place < columns,
    (place: number) => place % columns === 0,
    (place: number) => place >= cells.length - columns,
    (place: number) => place % columns === columns - 1,
  ];
  // An edge that never has floor may be a border that was taken for squares.
  const isWholeBoard = edges.every((isOnEdge) =>
    boards.some(({ kinds }) => kinds.some((kind, place) => kind === 'empty' && isOnEdge(place))),
  );
  const knowsExit = glyphsOf(legend, 'exit').length > 0;
  return boards.flatMap(({ start, kinds }) => {
    const [first, last] = [kinds[0], kinds.at(-1)];
    // An enemy on the exit has a rule of its own.
    if (first === 'human' && (last === 'exit' || (last === 'enemy' && !kinds.includes('exit'))))
      return [pass('board-corners', at(start))];
    if (!isWholeBoard || (first === 'human' && !knowsExit))
      return [
        unclear('board-corners', 'glyphs', 'The exit or the corners of the board could not be made out.', at(start)),
      ];
    const message =
      first === 'human' ? 'The bottom right square is not the exit.' : 'The top left square does not hold the human.';
    return [fault('board-corners', message, at(start))];
  });
}

/** Without a legend, any difference between launches counts. */
export function judgeVariety(
  { launches, starts, otherModes, asksFor }: Survey,
  read: Reader,
  legend?: Legend,
): Observation[] {
  const [first, second] = launches;
  if (!first || !second) return [];
  const groundOf = (glyph: string | undefined): string | undefined =>
    legend?.get(glyph ?? '') === 'enemy' ? undefined : glyph;
  const differ = (own: Start[]): boolean =>
    (own[0]?.board.cells ?? []).some(
      (_, place) => uniq(own.flatMap(({ board }) => groundOf(board.cells[place]) ?? [])).length > 1,
    );
  if (differ(launches)) return [settledPass('board-varies')];
  const canVary = differ(starts);
  // A picture that never varies and on which nobody moves may be a banner and not a board.
  if (!legend && !canVary && !starts.some(({ turn }) => isWalkedOn(turn, read))) return [];
  const where = { turn: second.turn, beside: first.turn };
  if (
    !canVary &&
    asksFor.mode &&
    (otherModes.length === 0 || otherModes.some((mode) => mode.length === 0 || differ(mode)))
  )
    return [
      unclear('board-varies', 'start', 'The board is always the same, but a start-up answer may have fixed it.', where),
    ];
  const advice = canVary ? ' Seed rand with the time, by srand, before the board is made.' : '';
  const message = `${launches.length} launches at different times all had the same walls and treasure.${advice}`;
  const needsNoModel = launches.every(({ turn }) => turn.text === first.turn.text);
  return [{ ...conclusiveFault('board-varies', message, where), needsNoModel }];
}
