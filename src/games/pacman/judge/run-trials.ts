import type { Constants, Script } from '../../../../reference/pacman/index.ts';
import type { Scenario } from '../../../api/scenario.ts';
import { type Fault, type Observation, observe } from '../program/observation.ts';
import type { Player, Program } from '../program/program.ts';
import { partOf } from '../script.ts';
import { compare } from './compare.ts';
import { isGenerated, smallestFirst, type Trial, trialOf } from './trial.ts';

const plainPlayers = new WeakMap<Program, Promise<Player>>();

/** Plays the scenarios. One that is missing from the result was skipped, because the program kept dying. */
export async function runTrials(
  program: Program,
  scenarios: Scenario<Script>[],
  constants: Constants,
): Promise<Trial[]> {
  // Part A goes first, so that it is judged even if the rest is given up on.
  const ordered = scenarios.toSorted((a, b) => rankOf(a) - rankOf(b));
  const scripts = ordered.map(({ script }) => script);
  const sharedFrom = ordered.filter(({ path }) => path !== '').length;
  const first = await observe(program.player, scripts, { sharedFrom });
  const needsPlain = first.some(
    (observation, index) => ordered[index]?.scored && observation?.fault?.sanitizer?.isUnsafe,
  );
  const plain = needsPlain ? await plainPlayerOf(program) : undefined;
  const judged = plain ? await observe(plain, scripts) : first;
  const played = ordered.flatMap((scenario, index) => {
    const observation = judged[index];
    return observation ? [{ ...trialOf(scenario, observation, constants), sanitized: plain && first[index] }] : [];
  });
  if (!program.player.isDriver) return played;
  // Only a variable with static storage can carry anything from one game to the next.
  const trials =
    plain || program.statics?.length === 0 ? played : await confirmAlone(program.player, played, constants);
  return sparePartA(plain ?? program.player, trials, constants);
}

/** The sanitizer's finding in a game, or else a crash that the system itself put down to memory. */
export function memoryFaultOf({
  sanitized,
  observation,
}: Trial): { fault: Fault; observation: Observation } | undefined {
  if (sanitized?.fault?.sanitizer?.isUnsafe) return { fault: sanitized.fault, observation: sanitized };
  const { fault } = observation;
  return fault && (fault.sanitizer?.isUnsafe || fault.isMemoryFault) ? { fault, observation } : undefined;
}

/** A generated game that differed in a shared fork is played again in a fresh one. */
async function confirmAlone(player: Player, trials: Trial[], constants: Constants): Promise<Trial[]> {
  const doubtful = trials.filter(
    (trial) => isGenerated(trial) && !trial.observation.fault && compare(trial, [], constants).first,
  );
  const again = await observe(
    player,
    doubtful.map(({ script }) => script),
  );
  const confirmed = new Map(
    doubtful.map((trial, index) => [trial, { ...trial, observation: again[index] ?? trial.observation }]),
  );
  return trials.map((trial) => confirmed.get(trial) ?? trial);
}

function rankOf({ script, path }: Scenario<Script>): number {
  return Number(path === '') * 2 + Number(partOf(script) === 'B');
}

function plainPlayerOf(program: Program): Promise<Player> | undefined {
  const player = plainPlayers.get(program) ?? program.plainPlayer?.();
  if (player) plainPlayers.set(program, player);
  return player;
}

/**
 * A turn includes MoveGhosts even with no ghosts, since a program may redraw there. But Part A must not pay for a
 * fault in it, so Part A's failures get a second try without it; where that helps, the fault is Part B's.
 */
async function sparePartA(player: Player, trials: Trial[], constants: Constants): Promise<Trial[]> {
  const reach = (trial: Trial): number => compare(trial, [], constants).reach;
  const failing = trials.filter((trial) => {
    const { first } = compare(trial, [], constants);
    const crashedIn = first?.aspects.includes('fault') ? trial.observation.fault?.inside : undefined;
    return trial.part === 'A' && first && first.turn > 0 && crashedIn !== 'MovePacman';
  });
  if (failing.length === 0) return trials;
  const second = await observe(
    player,
    failing.map(({ script }) => script),
    { withoutGhosts: true },
  );
  const spared = new Map<Trial, Trial>();
  for (const [index, trial] of failing.entries()) {
    const observation = second[index];
    const retried = observation && { ...trial, observation, withoutGhosts: true };
    if (retried && (reach(retried) > reach(trial) || trial.observation.fault?.inside === 'MoveGhosts'))
      spared.set(trial, retried);
  }
  const witnesses = smallestFirst([...spared.keys()]).slice(0, 1);
  return [
    ...trials.map((trial) => spared.get(trial) ?? trial),
    ...witnesses.map((trial): Trial => ({ ...trial, part: 'B', scenario: { ...trial.scenario, rules: [] } })),
  ];
}
