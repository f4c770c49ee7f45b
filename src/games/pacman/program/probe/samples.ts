import type { Constants } from '../../../../../reference/pacman/index.ts';
import type { Exchange } from '../../../../kit/model/protocol/reader.ts';
import type { Member } from '../layout.ts';
import { type Dump, dumpsIn, redrawnDump } from './dump.ts';
import type { Reading } from './reading.ts';

export type NumberMember = Exclude<Member, 'grid'>;

/** A request, and what a correct game holds after it: food count, food eaten, state, and the cells that are not empty. */
type ProbeStep = [request: string, foodCount: number, eaten: number, state: number, cells: Record<number, string>];

export const [LOSING, ON_GOING, WINNING] = [0, 1, 2];

// Coordinates are above 2 and moves go right (3), so that no position or heading passes for a state. Each game closes
// with MoveGhosts, since a program may notice the end only there.
const PROBES: { rows: number; columns: number; steps: ProbeStep[] }[] = [
  {
    rows: 7,
    columns: 13,
    steps: [
      ['NewGame 7 13', 0, 0, ON_GOING, {}],
      ['AddFood 4 6', 1, 0, ON_GOING, { 58: '.' }],
      ['AddFood 4 8', 2, 0, ON_GOING, { 58: '.', 60: '.' }],
      ['AddFood 4 9', 3, 0, ON_GOING, { 61: '.' }],
      ['AddWall 3 3', 3, 0, ON_GOING, { 42: '#' }],
      ['AddPacman 4 5', 3, 0, ON_GOING, { 57: 'C' }],
      ['MovePacman right', 2, 1, ON_GOING, { 57: ' ', 58: 'C' }],
      ['MovePacman right', 2, 1, ON_GOING, { 59: 'C' }],
      ['MovePacman right', 1, 2, ON_GOING, { 60: 'C' }],
      ['MovePacman right', 0, 3, WINNING, { 61: 'C' }],
      ['MoveGhosts', 0, 3, WINNING, {}],
    ],
  },
  {
    rows: 11,
    columns: 9,
    steps: [
      ['NewGame 11 9', 0, 0, ON_GOING, {}],
      ['AddFood 5 5', 1, 0, ON_GOING, { 50: '.' }],
      ['AddCapsule 6 6', 2, 0, ON_GOING, { 60: 'o' }],
      ['AddPacman 5 4', 2, 0, ON_GOING, { 49: 'C' }],
      ['AddGhost 5 5 right', 2, 0, ON_GOING, { 50: '@' }],
      ['MovePacman right', 2, 0, LOSING, {}],
      ['MoveGhosts', 2, 0, LOSING, {}],
    ],
  },
];

export interface Sample {
  dump: Dump;
  /** The sample before it in the same game. */
  previous: Sample | undefined;
  expected: Record<NumberMember, number>;
  cells: Record<number, string>;
}

/** A game that is won and one that is lost, with the struct dumped after each request. */
export const SAMPLE_GAMES = PROBES.map(({ steps }) => steps.flatMap(([request]) => [request, 'Dump']));

export function samplesIn(exchanges: Exchange[], { foodScore, turnCost }: Constants, reading: Reading): Sample[] {
  return PROBES.flatMap(({ rows, columns, steps }, game) => {
    let previous: Sample | undefined;
    return dumpsIn(exchanges[game]).map((dump, index) => {
      const [, foodCount = 0, eaten = 0, state = 0, cells = {}] = steps[index] ?? [];
      const moves = steps.slice(0, index + 1).filter(([request]) => request.startsWith('MovePacman')).length;
      const score = eaten * foodScore - moves * turnCost;
      previous = {
        dump: redrawnDump(dump, reading),
        previous,
        expected: { rows, columns, foodCount, score, state },
        cells,
      };
      return previous;
    });
  });
}
