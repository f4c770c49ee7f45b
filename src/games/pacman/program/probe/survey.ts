import { maxBy } from 'es-toolkit';
import { DIRECTIONS } from '../../../../../reference/pacman/index.ts';
import type { Endpoint } from '../../../../kit/model/protocol/endpoint.ts';
import type { Stubs } from '../../../../kit/model/stubs.ts';
import type { Settings } from '../../settings.ts';
import type { Binding } from '../api.ts';
import { type Layout, TEMPLATE } from '../layout.ts';
import { type Dump, dumpsIn, probeRequests, wordAt } from './dump.ts';
import { drawingLikeness, findMembers } from './members.ts';
import { ghostGame, IDLE, type Move, moveIn, outwaitsPower, pacmanGame, STEPS, waitingGame } from './moves.ts';
import { type Reading, readingsOf } from './reading.ts';
import { SAMPLE_GAMES, type Sample, samplesIn } from './samples.ts';

export interface Executable {
  bytes: Buffer;
  bindings: Binding[];
  settings: Settings;
  /** The API's functions that were never written. */
  stubs(): Promise<Stubs>;
  endpointWith: (layout: Layout, functions?: Binding[]) => Endpoint;
}

/** How an executable plays when given certain values for the directions. */
export interface Survey {
  /** With those values, and the template's for the states. */
  layout: Layout;
  reading: Reading;
  samples: Sample[];
  /** By step. */
  pacman: Move[];
  /** By step; empty where no ghost could be added. */
  ghosts: { move: Move; comesBack: boolean }[];
  isIdleATurn: boolean;
}

/** Takes one launch. */
export async function survey({ endpointWith, settings }: Executable, directions: number[]): Promise<Survey> {
  const games = [
    SAMPLE_GAMES,
    STEPS.map((step) => pacmanGame(`MovePacman ${DIRECTIONS[step]}`, 'Dump')),
    STEPS.map((step) => ghostGame(step, 'Dump', settings)),
    [waitingGame('MovePacman idle', 'Dump', settings)],
  ];
  const exchanges = await endpointWith({ ...TEMPLATE, directions }).converse(games.flat().map(probeRequests));
  const [sampled = [], walked = [], haunted = [], [waited] = []] = games.map(({ length }) =>
    exchanges.splice(0, length),
  );
  const samplesBy = (one: Reading): Sample[] => samplesIn(sampled, settings.constants, one);
  const reading = maxBy(readingsOf(settings), (one) => drawingLikeness(samplesBy(one)));
  const samples = samplesBy(reading);
  const offsets = findMembers(samples);
  const cellsIn = (dump: Dump | undefined): string => reading(dump?.grids.get(offsets.grid) ?? '');
  const ghosts = haunted.map((exchange) => dumpsIn(exchange).map((dump) => moveIn(cellsIn(dump), '@')));
  const [before, after] = dumpsIn(waited);
  return {
    layout: { ...TEMPLATE, offsets, directions },
    reading,
    samples,
    pacman: walked.map((exchange) => moveIn(cellsIn(dumpsIn(exchange).at(-1)), 'C')),
    ghosts: ghosts.some(([added]) => added === IDLE)
      ? ghosts.map(([, move, later]) => ({ move, comesBack: later === move }))
      : [],
    isIdleATurn:
      before !== undefined &&
      after !== undefined &&
      moveIn(cellsIn(after), 'C') === IDLE &&
      !(outwaitsPower(settings) && cellsIn(after).includes('X')) &&
      (settings.constants.turnCost === 0 || wordAt(after, offsets.score) < wordAt(before, offsets.score)),
  };
}
