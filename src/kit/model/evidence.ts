import type { Check, Evidence } from '../../api/findings.ts';
import type { Model, Steps } from '../../api/model.ts';
import type { Fault, Leak, Observation } from '../../api/trace.ts';
import type { Frame } from '../../api/transcript.ts';
import type { Comparison, Difference, Symptom, Trial } from '../../api/trial.ts';
import { escaped, excerpt } from '../../api/visible.ts';
import { count } from '../../api/words.ts';
import { changeOf } from './compare.ts';
import { illustrated } from './illustration.ts';
import { referenceOf } from './trial.ts';

export type CheckResult = Pick<Check, 'verdict' | 'message' | 'evidence'>;

/** What went wrong in one game, in a sentence and in frames. */
export function resultOf(model: Model, trial: Trial, symptom: Symptom): CheckResult {
  const result = plainResultOf(model, trial, symptom);
  return { ...result, evidence: illustrated(model, trial.script, result.evidence) };
}

function plainResultOf(model: Model, trial: Trial, symptom: Symptom): CheckResult {
  const observation = (symptom.kind === 'play' && symptom.observation) || trial.observation;
  const steps = model.stepsOf(trial.script);
  if (symptom.kind === 'leak') {
    return {
      verdict: 'failed',
      message: describeLeak(symptom.leak),
      evidence: { ...wholeGame(steps, observation), before: undefined, call: 'EndGame' },
    };
  }
  if (symptom.kind === 'fault') return faultResult(steps, symptom.observation, symptom.fault);
  const { first, expected } = symptom.comparison;
  const turn = first?.turn ?? 0;
  const frame = (frames: Frame[]): Evidence['expected'] => (first?.call === undefined ? frames[turn] : undefined);
  if (observation.fault && first?.kind === 'fault') {
    const result = faultResult(steps, observation, observation.fault);
    return { ...result, evidence: { ...result.evidence, expected: frame(expected.frames) } };
  }
  const call = first?.call === undefined ? undefined : steps.setup[first.call + 1];
  const evidence = {
    ...gameUpTo(steps, observation, turn),
    call,
    expected: frame(expected.frames),
    actual: frame(observation.frames),
  };
  if (call) evidence.setup = evidence.setup?.slice(0, (first?.call ?? 0) + 2);
  const right = referenceOf(model, trial.scenario);
  const isAdjusted = JSON.stringify(expected.frames[turn]) !== JSON.stringify(right.frames[turn]);
  const message = [
    first && describeDifference(model, first, symptom.comparison, observation, call),
    isAdjusted && !call && 'The expected frame allows for your other mistakes.',
  ];
  return { verdict: 'failed', message: message.filter(Boolean).join(' '), evidence };
}

function gameUpTo({ setup, inputs }: Steps, { frames }: Observation, turn: number): Evidence {
  const shown = frames.slice(0, turn);
  return {
    turn,
    setup,
    inputs: inputs.slice(0, turn),
    before: shown.at(-1),
    frames: shown,
  };
}

/** For what goes wrong in EndGame, after the last turn has given its frame. */
function wholeGame(steps: Steps, observation: Observation): Evidence {
  const turn = Math.max(0, Math.min(observation.frames.length - 1, steps.inputs.length));
  return { ...gameUpTo(steps, observation, turn), frames: observation.frames.slice(0, turn + 1) };
}

function faultResult(steps: Steps, observation: Observation, fault: Fault): CheckResult {
  const turn = Math.min(observation.frames.length, steps.inputs.length);
  const evidence = fault.inside === 'EndGame' ? wholeGame(steps, observation) : gameUpTo(steps, observation, turn);
  const isInSetup = fault.inside === 'NewGame' || observation.results.length < steps.setup.length - 1;
  if (isInSetup)
    evidence.setup = evidence.setup?.slice(0, fault.inside === 'NewGame' ? 1 : observation.results.length + 2);
  // A sanitizer's report is summed up by the message; anything else that was printed may be the only clue.
  const printed = fault.sanitizer
    ? (/^(terminate called.*\n.*what\(\).*|.*Assertion .*)/m.exec(observation.stderr)?.[0] ?? '')
    : fault.verdict === 'crashed'
      ? observation.stderr
      : '';
  const output = excerpt(printed.trim().split('\n').slice(-6).join('\n')) || undefined;
  return {
    verdict: fault.verdict,
    message: `${fault.description}.`,
    evidence: { ...evidence, call: isInSetup ? evidence.setup?.at(-1) : fault.inside, output },
  };
}

function describeDifference(
  { counters }: Model,
  { turn, call, facts, cells }: Difference,
  { expected }: Comparison,
  observation: Observation,
  callText: string | undefined,
): string {
  if (call !== undefined)
    return `${callText} returned ${observation.results[call]}; it should return ${expected.results[call]}.`;
  const [wanted, seen] = [expected.frames[turn], observation.frames[turn]];
  if (!wanted || !seen) return 'The frame is missing.';
  const describeFact = (name: string): string => {
    const label = counters?.[name];
    if (!label)
      return `The ${name} is ${excerpt(String(seen.facts[name]), 1, 40)}; it should be ${wanted.facts[name]}.`;
    const [found, right] = [changeOf(observation.frames, turn, name), changeOf(expected.frames, turn, name)];
    return turn === 0
      ? `${label} is ${found}; it should be ${right}.`
      : `${label} changed by ${signed(found)}; it should change by ${signed(right)}.`;
  };
  return [...(cells.length > 0 ? [describeCells(cells, wanted, seen)] : []), ...facts.map(describeFact)].join(' ');
}

function describeCells(cells: Difference['cells'], wanted: Frame, seen: Frame): string {
  const size = ({ rows }: Frame): string => `${count(rows.length, 'row')} of ${[...(rows[0] ?? '')].length}`;
  if (size(wanted) !== size(seen)) return `The grid has ${size(seen)}; it should have ${size(wanted)}.`;
  const { row = 0, column = 0 } = cells[0] ?? {};
  const named = ({ rows }: Frame): string => {
    const glyph = [...(rows[row] ?? '')][column];
    if (glyph === undefined) return 'nothing';
    return glyph === ' '
      ? 'a blank'
      : `'${/[!-~]/.test(glyph) || glyph.charCodeAt(0) > 0xff ? excerpt(glyph) : escaped(glyph)}'`;
  };
  const more = cells.length > 1 ? ` (${count(cells.length, 'cell')} differ)` : '';
  return `Row ${row}, column ${column} holds ${named(seen)}; it should hold ${named(wanted)}${more}.`;
}

function signed(number: number): string {
  return number > 0 ? `+${number}` : String(number);
}

function describeLeak({ blocks, bytes }: Leak): string {
  return `${count(blocks, 'block')} (${count(bytes, 'byte')}) leaked in this game.`;
}
