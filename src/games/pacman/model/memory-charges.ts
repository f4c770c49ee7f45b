import { group } from 'd3-array';
import { partition, uniq } from 'es-toolkit';
import type { Script } from '../../../../reference/pacman/index.ts';
import type { Model } from '../../../api/model.ts';
import type { Fault } from '../../../api/trace.ts';
import type { Charge, Symptom, Trial } from '../../../api/trial.ts';
import { listed } from '../../../api/words.ts';
import { chargeOf } from '../../../kit/model/charges.ts';
import { compare } from '../../../kit/model/compare.ts';
import { memoryFaultOf } from '../../../kit/model/trial.ts';
import { PARTS } from '../rules.ts';
import { isOffBoard, OFF_BOARD } from './patterns.ts';

const GIVEN_MEMBERS = ['rows', 'columns', 'foodCount', 'score', 'state'];

/** Freeing twice, or freeing what was never allocated, is EndGame's own rule. */
function belongsToEndGame({ inside, sanitizer }: Fault): boolean {
  return inside === 'EndGame' && (!sanitizer || ['double-free', 'bad-free', 'ABRT'].includes(sanitizer.kind));
}

export function memoryCharges(model: Model<Script>, trials: Trial<Script>[], mendedIn?: string): Charge<Script>[] {
  return [...unsetCharges(model, trials, mendedIn), ...unsafeCharges(trials), ...endGameCharges(model, trials)];
}

function unsetCharges(model: Model<Script>, trials: Trial<Script>[], mendedIn = 'NewGame'): Charge<Script>[] {
  const symptomIn = (trial: Trial<Script>): Symptom | undefined => {
    const observation = trial.unset?.observation;
    if (!observation) return undefined;
    const comparison = compare(model, { ...trial, observation });
    const { fault } = observation;
    if (fault && (!comparison.first || comparison.first.kind === 'fault')) return { kind: 'fault', fault, observation };
    return comparison.first && { kind: 'play', comparison, observation };
  };
  const members = trials.find(({ unset }) => unset)?.unset?.members ?? [];
  // A slip elsewhere may read what nothing was meant to set.
  const [own, others] = partition(members, (name) => mendedIn === 'NewGame' && !name.includes('::'));
  const sentences = [
    own.length > 0 && `NewGame never sets ${listed(own)} before ${own.length > 1 ? 'they are' : 'it is'} read.`,
    others.length > 0 && `${listed(others)} ${others.length > 1 ? 'are' : 'is'} read before being set.`,
    members.length === 0 && 'The program reads memory from new or malloc that it never set.',
    'Fresh memory is often zero, but it can hold anything; the game shown was played with other bytes there.',
  ];
  // The handout tells NewGame to set these, so forgetting one breaks that rule.
  const rule =
    members.length > 0 && members.every((name) => GIVEN_MEMBERS.includes(name)) ? 'new-game' : 'memory-safety';
  const explanation = sentences.filter(Boolean).join(' ');
  const inside = own.length > 0 ? 'NewGame' : undefined;
  return [chargeOf(PARTS, { rule, explanation, mistake: `${rule}/unset`, inside, symptomIn }, trials)];
}

function unsafeCharges(trials: Trial<Script>[]): Charge<Script>[] {
  const findingIn = (trial: Trial<Script>): Symptom | undefined => {
    const found = memoryFaultOf(trial);
    return found && !belongsToEndGame(found.fault)
      ? { kind: 'fault', ...found, part: found.fault.inside === 'MoveGhosts' ? 'B' : undefined }
      : undefined;
  };
  const placeOf = (trial: Trial<Script>): string | undefined => {
    const finding = findingIn(trial);
    return finding && isOffBoard(trial, finding) ? OFF_BOARD : finding && memoryFaultOf(trial)?.fault.signature;
  };
  const findings = [...group(trials, placeOf)].filter(([place]) => place !== undefined);
  return findings.map(([place, alike]) => {
    const faults = alike.flatMap((trial) => memoryFaultOf(trial)?.fault ?? []);
    const functions = listed(uniq(faults.map(({ inside }) => inside)));
    const found = `${faults[0]?.description}.`;
    const explanation =
      place === OFF_BOARD
        ? `${found}\nIt happens in ${functions} for a cell off the board, which should be refused.`
        : found;
    const symptomIn = (trial: Trial<Script>): Symptom | undefined =>
      placeOf(trial) === place ? findingIn(trial) : undefined;
    return chargeOf(PARTS, { rule: 'memory-safety', explanation, mistake: 'memory-safety/unsafe', symptomIn }, alike);
  });
}

function endGameCharges(model: Model<Script>, trials: Trial<Script>[]): Charge<Script>[] {
  const showFault = (trial: Trial<Script>): Symptom | undefined => {
    const { sanitized, observation } = trial;
    // With no sanitizer to say so, a game that has gone astray may have written over what EndGame frees.
    const { first } = compare(model, trial);
    if (!(sanitized ?? observation).fault?.sanitizer && first && (first.kind === 'result' || first.cells.length > 0))
      return undefined;
    // After an earlier overflow, a crash in the plain build's EndGame only follows from that overflow.
    const runs = sanitized?.fault && sanitized.fault.inside !== 'EndGame' ? [] : [sanitized, observation];
    const ended = runs.find((one) => one?.fault && belongsToEndGame(one.fault));
    return ended?.fault && { kind: 'fault', fault: ended.fault, observation: ended };
  };
  const showLeak = ({ observation: { leak } }: Trial<Script>): Symptom | undefined => leak && { kind: 'leak', leak };
  const fault = trials.map(showFault).find(Boolean);
  const leakers = [...new Set(trials.flatMap(({ observation }) => observation.leak?.madeIn ?? []))];
  return [
    chargeOf(
      PARTS,
      {
        rule: 'end-game',
        explanation: fault?.kind === 'fault' ? `${fault.fault.description}.` : '',
        mistake: 'end-game/crashes',
        symptomIn: showFault,
      },
      trials,
    ),
    chargeOf(
      PARTS,
      {
        rule: 'end-game',
        explanation: `Memory leaks: EndGame does not free all that was allocated in ${leakers.join(' and ')}.`,
        mistake: 'end-game/leaks',
        symptomIn: showLeak,
      },
      trials,
    ),
  ];
}
