import { DIRECTIONS } from '../../../../../reference/pacman/index.ts';
import type { Endpoint } from '../../../../kit/model/protocol/endpoint.ts';
import type { Settings } from '../../settings.ts';
import type { Binding } from '../api.ts';
import { type Layout, TEMPLATE } from '../layout.ts';
import { type Dump, dumpsIn, probeRequests, wordAt } from './dump.ts';
import { findMembers } from './members.ts';
import { ghostGame, IDLE, type Move, moveIn, pacmanGame, STEPS, waitingGame } from './moves.ts';
import { SAMPLE_GAMES, type Sample, samplesIn } from './samples.ts';

export interface Executable {
  bytes: Buffer;
  bindings: Binding[];
  settings: Settings;
  endpointWith: (layout: Layout, functions?: Binding[]) => Endpoint;
}

/** How an executable plays when given certain values for the directions. */
export interface Survey {
  /** With those values, and the template's for the states. */
  layout: Layout;
  samples: Sample[];
  /** By step. */
  pacman: Move[];
  /** By step; empty where no ghost could be added. */
  ghosts: { move: Move; comesBack: boolean }[];
  isIdleATurn: boolean;
}

const STEP_NAMES = STEPS.map((step) => DIRECTIONS[step] ?? '');
const GAMES = [
  SAMPLE_GAMES,
  STEP_NAMES.map((name) => pacmanGame(`MovePacman ${name}`, 'Dump')),
  STEP_NAMES.map((name) => ghostGame(name, 'Dump')),
  [waitingGame('MovePacman idle', 'Dump')],
];

/** Takes one launch. */
export async function survey({ endpointWith }: Executable, directions: number[]): Promise<Survey> {
  const exchanges = await endpointWith({ ...TEMPLATE, directions }).converse(GAMES.flat().map(probeRequests));
  const [sampled = [], walked = [], haunted = [], [waited] = []] = GAMES.map(({ length }) =>
    exchanges.splice(0, length),
  );
  const samples = samplesIn(sampled);
  const offsets = findMembers(samples);
  const cellsIn = (dump: Dump | undefined): string => dump?.grids.get(offsets.grid) ?? '';
  const ghosts = haunted.map((exchange) => dumpsIn(exchange).map((dump) => moveIn(cellsIn(dump), '@')));
  const [before, after] = dumpsIn(waited);
  return {
    layout: { ...TEMPLATE, offsets, directions },
    samples,
    pacman: walked.map((exchange) => moveIn(cellsIn(dumpsIn(exchange).at(-1)), 'C')),
    ghosts: ghosts.some(([added]) => added === IDLE)
      ? ghosts.map(([, move, later]) => ({ move, comesBack: later === move }))
      : [],
    isIdleATurn:
      before !== undefined &&
      after !== undefined &&
      moveIn(cellsIn(after), 'C') === IDLE &&
      !cellsIn(after).includes('X') &&
      wordAt(after, offsets.score) < wordAt(before, offsets.score),
  };
}
