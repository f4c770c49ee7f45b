import type { Script } from '../../../../reference/pacman/index.ts';
import type { Model } from '../../../api/model.ts';
import type { Scenario } from '../../../api/scenario.ts';
import { isGenerated } from '../../../api/scenario.ts';
import type { Trial } from '../../../api/trial.ts';
import { compare } from '../../../kit/model/compare.ts';
import type { Endpoint } from '../../../kit/model/protocol/endpoint.ts';
import { ForkServer } from '../../../kit/model/protocol/fork-server.ts';
import { smallestFirst, trialOf } from '../../../kit/model/trial.ts';
import { partOf } from '../script.ts';
import { observe } from './observation.ts';
import type { Program } from './program.ts';

const plainEndpoints = new WeakMap<Program, Promise<Endpoint>>();

/** Plays the scenarios. One that is missing from the result was skipped, because the program kept dying. */
export async function runTrials(
  model: Model<Script>,
  program: Program,
  scenarios: Scenario<Script>[],
): Promise<Trial<Script>[]> {
  // Part A goes first, so that it is judged even if the rest is given up on.
  const ordered = scenarios.toSorted((a, b) => rankOf(a) - rankOf(b));
  const scripts = ordered.map(({ script }) => script);
  const sharedFrom = ordered.filter((scenario) => !isGenerated(scenario)).length;
  const first = await observe(program.endpoint, scripts, { sharedFrom });
  const needsPlain = first.some(
    (observation, index) => ordered[index]?.scored && observation?.fault?.sanitizer?.isUnsafe,
  );
  const plain = needsPlain ? await plainEndpointOf(program) : undefined;
  const judged = plain ? await observe(plain, scripts) : first;
  const played = ordered.flatMap((scenario, index) => {
    const observation = judged[index];
    return observation ? [{ ...trialOf(model, scenario, observation), sanitized: plain && first[index] }] : [];
  });
  if (!(program.endpoint instanceof ForkServer)) return played;
  // Only a variable with static storage can carry anything from one game to the next.
  const trials = plain || program.statics?.length === 0 ? played : await confirmAlone(model, program.endpoint, played);
  return sparePartA(model, plain ?? program.endpoint, trials);
}

/** A generated game that differed in a shared fork is played again in a fresh one. */
async function confirmAlone(
  model: Model<Script>,
  endpoint: Endpoint,
  trials: Trial<Script>[],
): Promise<Trial<Script>[]> {
  const doubtful = trials.filter(
    (trial) => isGenerated(trial.scenario) && !trial.observation.fault && compare(model, trial).first,
  );
  const again = await observe(
    endpoint,
    doubtful.map(({ script }) => script),
  );
  const confirmed = new Map(
    doubtful.map((trial, index) => [trial, { ...trial, observation: again[index] ?? trial.observation }]),
  );
  return trials.map((trial) => confirmed.get(trial) ?? trial);
}

function rankOf(scenario: Scenario<Script>): number {
  return Number(isGenerated(scenario)) * 2 + Number(partOf(scenario.script) === 'B');
}

function plainEndpointOf(program: Program): Promise<Endpoint> | undefined {
  const endpoint = plainEndpoints.get(program) ?? program.plainEndpoint?.();
  if (endpoint) plainEndpoints.set(program, endpoint);
  return endpoint;
}

/**
 * A turn includes MoveGhosts even with no ghosts, since a program may redraw there. But Part A must not pay for a
 * fault in it, so Part A's failures get a second try without it; where that helps, the fault is Part B's.
 */
async function sparePartA(model: Model<Script>, endpoint: Endpoint, trials: Trial<Script>[]): Promise<Trial<Script>[]> {
  const reach = (trial: Trial<Script>): number => compare(model, trial).reach;
  const failing = trials.filter((trial) => {
    const { first } = compare(model, trial);
    const crashedIn = first?.kind === 'fault' ? trial.observation.fault?.inside : undefined;
    return trial.part === 'A' && first && first.turn > 0 && crashedIn !== 'MovePacman';
  });
  if (failing.length === 0) return trials;
  const second = await observe(
    endpoint,
    failing.map(({ script }) => script),
    { withoutGhosts: true },
  );
  const spared = new Map<Trial<Script>, Trial<Script>>();
  for (const [index, trial] of failing.entries()) {
    const observation = second[index];
    const retried = observation && { ...trial, observation };
    if (retried && (reach(retried) > reach(trial) || trial.observation.fault?.inside === 'MoveGhosts'))
      spared.set(trial, retried);
  }
  // One of them stays as it first was, as a Part B game, to show the fault in MoveGhosts.
  const witnesses = smallestFirst(model, [...spared.keys()]).slice(0, 1);
  return [
    ...trials.map((trial) => spared.get(trial) ?? trial),
    ...witnesses.map((trial) => ({ ...trial, part: 'B', scenario: { ...trial.scenario, rules: [] } })),
  ];
}
