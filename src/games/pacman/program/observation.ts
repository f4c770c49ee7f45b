import type { Script } from '../../../../reference/pacman/index.ts';
import type { Observation } from '../../../api/trace.ts';
import type { Symptom, Trial } from '../../../api/trial.ts';
import { firstOwnLine } from '../../../kit/cpp/sanitizers.ts';
import type { Endpoint, Unread } from '../../../kit/model/protocol/endpoint.ts';
import { ForkServer } from '../../../kit/model/protocol/fork-server.ts';
import type { Request } from '../../../kit/model/protocol/wire.ts';
import { gameRequests } from '../../../kit/model/protocol/wire.ts';
import type { DriverObservation } from '../model/trace.ts';
import { setupTexts } from '../script.ts';
import type { Program } from './program.ts';

export interface ObserveOptions {
  /** Leaves MoveGhosts out of each turn. Only the driver can. */
  withoutGhosts?: boolean;
  /** The games from this index on may share a fork of the driver. */
  sharedFrom?: number;
  /** For each game: what fresh memory holds, as native/heap.c reads it. Zeros by default. */
  fills?: (string | undefined)[];
}

/** Plays games again. Those that were skipped, because the program kept dying, are left off the end. */
export async function observe(
  endpoint: Endpoint,
  games: { script: Script; observation?: Observation }[],
  options?: ObserveOptions,
): Promise<DriverObservation[]> {
  const scripts = games.map(({ script }) => script);
  return (await play(endpoint, scripts, options)).map((read, index) => read(games[index]?.observation?.frames));
}

export async function play(
  endpoint: Endpoint,
  scripts: Script[],
  { withoutGhosts, sharedFrom = scripts.length, fills = [] }: ObserveOptions = {},
): Promise<Unread[]> {
  const games = scripts.map((script) => requestsOf(script, withoutGhosts ? 'PacmanTurn' : 'Turn'));
  if (!(endpoint instanceof ForkServer)) return endpoint.play(games);
  for (const [index, [newGame]] of games.entries())
    if (newGame) newGame.line += `${fills[index] ? ` fill ${fills[index]}` : ''}${index < sharedFrom ? '' : ' shared'}`;
  return (await endpoint.play(games)).map((read) => (likely): DriverObservation => {
    const { results, frames, leak, checksLeaks, stderr, fault } = read(likely);
    // The driver's only way to fail NewGame without a crash is to find none, or to get a null pointer from it.
    const isStub = fault?.inside === 'NewGame' && fault.verdict === 'failed';
    return {
      results,
      frames,
      leak,
      checksLeaks,
      stderr,
      fault: isStub ? { ...fault, stub: 'new-game/returns-null' } : fault,
      mendsState: true,
      withoutGhosts,
    };
  });
}

export function requestsOf(script: Script, turn = 'Turn'): Request[] {
  return gameRequests(
    setupTexts(script),
    script.turns.map((direction) => `${turn} ${direction}`),
  );
}

/** The student's own line for a crash, a sanitizer's finding or a leak, from one more play with line numbers on. */
export async function locate(
  { endpoint, plainEndpoint, ownFiles }: Program,
  trial: Trial<Script>,
  symptom: Symptom,
): Promise<string | undefined> {
  if (!plainEndpoint || !(endpoint instanceof ForkServer)) return undefined;
  const isCrash = symptom.kind !== 'play' || symptom.comparison.first?.kind === 'fault';
  const isFilled = symptom.kind === 'fault' && symptom.observation === trial.unset?.observation;
  if (!isCrash || isFilled || (symptom.kind !== 'leak' && !(trial.sanitized ?? trial.observation).fault?.sanitizer))
    return undefined;
  const { withoutGhosts }: DriverObservation = trial.observation;
  const [again] = await observe(endpoint.explaining(), [trial], {
    withoutGhosts: withoutGhosts && symptom.kind === 'play',
  });
  const isOtherFault = symptom.kind === 'leak' && again?.fault;
  return again && !isOtherFault ? firstOwnLine(again.stderr, ownFiles) : undefined;
}
