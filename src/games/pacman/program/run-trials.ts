import type { Script } from '../../../../reference/pacman/index.ts';
import type { Model, PlayOptions } from '../../../api/model.ts';
import type { Scenario } from '../../../api/scenario.ts';
import { isGenerated } from '../../../api/scenario.ts';
import type { Trial } from '../../../api/trial.ts';
import { compare, isFlawless } from '../../../kit/model/compare.ts';
import type { Endpoint, Unread } from '../../../kit/model/protocol/endpoint.ts';
import { ForkServer } from '../../../kit/model/protocol/fork-server.ts';
import { referenceOf, smallestFirst, trialOf } from '../../../kit/model/trial.ts';
import { partOf } from '../script.ts';
import { observe, play } from './observation.ts';
import type { Program } from './program.ts';
import { differs, fillFor, fillText, unsetMembers } from './unset-memory.ts';

const plainEndpoints = new WeakMap<Program, Promise<Endpoint>>();

/** Plays the scenarios. One that is missing from the result was skipped, because the program kept dying. */
export async function runTrials(
  model: Model<Script>,
  program: Program,
  scenarios: Scenario<Script>[],
  { isRough, isHasty, onFailure }: PlayOptions = {},
): Promise<Trial<Script>[]> {
  const played = await playOnce(program, scenarios, isRough);
  const first = played.map(({ scenario, read }) => trialOf(model, scenario, read(referenceOf(model, scenario).frames)));
  if (!(program.endpoint instanceof ForkServer) || isRough) return first;

  const isWrong = (trial: Trial<Script>): boolean => Boolean(trial.observation.fault ?? compare(model, trial).first);
  const isFaulty = first.some((trial) => trial.scenario.scored && isWrong(trial));
  if (isFaulty || first.some(({ observation }) => observation.leak))
    await onFailure?.(first.filter((trial) => isWrong(trial) || trial.observation.leak));
  const zeroed = await onZeroedMemory(program, first, isFaulty ? first : first.filter(isWrong));
  // Whether a fault in MoveGhosts is Part A's too can be seen only by playing on.
  const mayWait =
    isHasty && !zeroed.some(({ part, observation }) => part === 'A' && observation.fault?.inside === 'MoveGhosts');
  if (zeroed.some(isStopped)) return mayWait ? zeroed : finishTrials(model, program, zeroed);
  // Only a variable with static storage can carry anything from one game to the next.
  const trials = program.statics?.length === 0 ? zeroed : await confirmAlone(model, program.endpoint, zeroed);
  return sparePartA(model, program.endpoint, trials);
}

export async function passesAll(
  model: Model<Script>,
  program: Program,
  scenarios: Scenario<Script>[],
): Promise<boolean> {
  const played = await playOnce(program, scenarios);
  return played.length === scenarios.length && played.every(({ scenario, read }) => isFlawless(model, scenario, read));
}

async function playOnce(
  program: Program,
  scenarios: Scenario<Script>[],
  isRough = false,
): Promise<{ scenario: Scenario<Script>; read: Unread }[]> {
  // Part A goes first, so that it is judged even if the rest is given up on.
  const ranks = new Map(scenarios.map((scenario) => [scenario, rankOf(scenario)]));
  const ordered = scenarios.toSorted((a, b) => Number(ranks.get(a)) - Number(ranks.get(b)));
  const scripts = ordered.map(({ script }) => script);
  const fills = isRough ? [] : scripts.map((script) => fillText(fillFor(script)));
  const endpoint = (isRough && (await plainEndpoints.get(program))) || program.endpoint;
  const played = await play(endpoint, scripts, { sharedFrom: firstShared(program, ordered), fills });
  return ordered.flatMap((scenario, index) => (played[index] ? { scenario, read: played[index] } : []));
}

function isStopped({ scenario, observation, sanitized }: Trial<Script>): boolean {
  return scenario.scored && !sanitized && observation.fault?.sanitizer?.isUnsafe === true;
}

/** Where the sanitizers stopped some game, the rules are judged on a build without them. */
export async function finishTrials(
  model: Model<Script>,
  program: Program,
  trials: Trial<Script>[],
): Promise<Trial<Script>[]> {
  const plain = trials.some(isStopped) ? await plainEndpointOf(program) : undefined;
  if (!plain) return trials;
  const judged = await observe(plain, trials);
  const played = trials.flatMap((trial, index) =>
    judged[index] ? { ...trial, observation: judged[index], sanitized: trial.observation } : [],
  );
  return sparePartA(model, plain, played);
}

/** Plays again those of the `doubtful` games that had filled memory, and marks the ones that then go otherwise. */
async function onZeroedMemory(
  program: Program,
  trials: Trial<Script>[],
  doubtful: Trial<Script>[],
): Promise<Trial<Script>[]> {
  // A crash is slow, and one that also happens on zeros has nothing to do with the fill.
  const anyway = new Set(
    trials.map(({ script, observation }) => (fillFor(script) ? undefined : observation.fault?.signature)),
  );
  const filled = doubtful.filter(
    ({ script, observation: { fault } }) => fillFor(script) && !(fault && anyway.has(fault.signature)),
  );
  if (filled.length === 0) return trials;
  const sharedFrom = firstShared(
    program,
    filled.map(({ scenario }) => scenario),
  );
  const again = await observe(program.endpoint, filled, { sharedFrom });
  const changed = filled.flatMap((trial, index) => {
    const [zeroed, fill] = [again[index], fillFor(trial.script)];
    return zeroed && fill && differs(zeroed, trial.observation) ? [{ trial, script: trial.script, fill, zeroed }] : [];
  });
  const members = changed.length > 0 ? await unsetMembers(program, changed) : undefined;
  const replaced = new Map(
    changed.map(({ trial, fill, zeroed }) => [
      trial,
      { ...trial, observation: zeroed, unset: members && { observation: trial.observation, fill, members } },
    ]),
  );
  return trials.map((trial) => replaced.get(trial) ?? trial);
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
  if (doubtful.length === 0) return trials;
  const again = await observe(endpoint, doubtful);
  const alone = new Map(doubtful.map((trial, index) => [trial, again[index]]));
  return trials.map((trial) => {
    const observation = alone.get(trial);
    const isNews =
      observation && (differs(observation, trial.observation) || observation.leak || trial.observation.leak);
    return isNews ? { ...trial, observation } : trial;
  });
}

/** Generated games share a fork, and so do all where nothing can carry over and the sanitizers stop any damage. */
function firstShared({ statics, plainEndpoint }: Program, ordered: Scenario<Script>[]): number {
  return statics?.length === 0 && plainEndpoint ? 0 : ordered.filter((scenario) => !isGenerated(scenario)).length;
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
  const second = await observe(endpoint, failing, { withoutGhosts: true });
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
