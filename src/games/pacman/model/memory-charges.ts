import { group } from 'd3-array';
import type { Script } from '../../../../reference/pacman/index.ts';
import type { Fault } from '../../../api/trace.ts';
import type { Charge, Symptom, Trial } from '../../../api/trial.ts';
import { chargeOf } from '../../../kit/model/charges.ts';
import { memoryFaultOf } from '../../../kit/model/trial.ts';
import { PARTS } from '../rules.ts';

const MOST_MEMORY_FINDINGS = 3;

/** Freeing twice, or freeing what was never allocated, is EndGame's own rule. */
function belongsToEndGame({ inside, sanitizer }: Fault): boolean {
  return inside === 'EndGame' && (!sanitizer || ['double-free', 'bad-free', 'ABRT'].includes(sanitizer.kind));
}

export function memoryCharges(trials: Trial<Script>[]): Charge<Script>[] {
  return [...unsafeCharges(trials), ...endGameCharges(trials)];
}

function unsafeCharges(trials: Trial<Script>[]): Charge<Script>[] {
  const signatureOf = (trial: Trial<Script>): string | undefined => {
    const { fault } = memoryFaultOf(trial) ?? {};
    return fault && !belongsToEndGame(fault) ? fault.signature : undefined;
  };
  const findings = [...group(trials, signatureOf)].filter(([signature]) => signature !== undefined);
  return findings.slice(0, MOST_MEMORY_FINDINGS).map(([signature, alike]) => {
    const symptomIn = (trial: Trial<Script>): Symptom | undefined => {
      const found = memoryFaultOf(trial);
      return found && signatureOf(trial) === signature
        ? { kind: 'fault', ...found, part: found.fault.inside === 'MoveGhosts' ? 'B' : undefined }
        : undefined;
    };
    const explanation = `${memoryFaultOf(alike[0] as Trial<Script>)?.fault.description}.`;
    return chargeOf(PARTS, { rule: 'memory-safety', explanation, mistake: 'memory-safety/unsafe', symptomIn }, alike);
  });
}

function endGameCharges(trials: Trial<Script>[]): Charge<Script>[] {
  const showFault = ({ sanitized, observation }: Trial<Script>): Symptom | undefined => {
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
