import type { Check, Evidence } from '../../../api/findings.ts';
import { escaped, excerpt } from '../../../api/visible.ts';
import { count } from '../../../api/words.ts';
import type { Fault, Observation } from '../program/observation.ts';
import { KEYS, type SeenFrame, setupTexts, toFrame } from '../script.ts';
import { describeLeak, type Showing } from './charges.ts';
import { type Comparison, changeOf, type Difference } from './compare.ts';
import type { Trial } from './trial.ts';

export type Outcome = Pick<Check, 'verdict' | 'message' | 'evidence'>;

/** What went wrong in one game, in a sentence and in frames. */
export function outcomeOf(trial: Trial, showing: Showing): Outcome {
  const { script, observation } = trial;
  if (showing.kind === 'leak') {
    return {
      verdict: 'failed',
      message: describeLeak(showing.leak),
      evidence: { ...gameUpTo(trial, observation, script.turns.length), before: undefined, call: 'EndGame' },
    };
  }
  if (showing.kind === 'fault') return faultOutcome(trial, showing.observation, showing.fault);
  const { first, expected } = showing.comparison;
  const turn = first?.turn ?? 0;
  const frame = (frames: SeenFrame[]): Evidence['expected'] =>
    first?.call === undefined && frames[turn] ? toFrame(frames[turn]) : undefined;
  if (observation.fault && first?.aspects.includes('fault')) {
    const outcome = faultOutcome(trial, observation, observation.fault);
    return { ...outcome, evidence: { ...outcome.evidence, expected: frame(expected.frames) } };
  }
  const call = first?.call === undefined ? undefined : setupTexts(script)[first.call + 1];
  const evidence = {
    ...gameUpTo(trial, observation, turn),
    call,
    expected: frame(expected.frames),
    actual: frame(observation.frames),
  };
  if (call) evidence.setup = evidence.setup?.slice(0, (first?.call ?? 0) + 2);
  const isAdjusted =
    JSON.stringify(expected.frames[turn]) !== JSON.stringify(trial.reference.frames[turn]) && !trial.scenario.golden;
  const message = [
    first && describeDifference(first, showing.comparison, observation, call),
    isAdjusted && !call && 'The expected frame allows for your other mistakes.',
  ];
  return { verdict: 'failed', message: message.filter(Boolean).join(' '), evidence };
}

function gameUpTo({ script }: Trial, { frames }: Observation, turn: number): Evidence {
  const shown = frames.slice(0, turn).map(toFrame);
  return {
    turn,
    setup: setupTexts(script),
    inputs: script.turns.slice(0, turn).map((direction) => KEYS[direction]),
    before: shown.at(-1),
    frames: shown,
  };
}

function faultOutcome(trial: Trial, observation: Observation, fault: Fault): Outcome {
  const { script } = trial;
  const turn = Math.min(observation.frames.length, script.turns.length);
  const evidence = gameUpTo(trial, observation, turn);
  const isInSetup = fault.inside === 'NewGame' || observation.results.length < script.calls.length;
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
  { turn, call, aspects, cells }: Difference,
  { expected }: Comparison,
  observation: Observation,
  callText: string | undefined,
): string {
  if (call !== undefined)
    return `${callText} returned ${observation.results[call]}; it should return ${expected.results[call]}.`;
  const [wanted, seen] = [expected.frames[turn], observation.frames[turn]];
  if (!wanted || !seen) return 'The frame is missing.';
  const counter = (name: 'score' | 'food', label: string): string => {
    const [found, right] = [changeOf(observation.frames, turn, name), changeOf(expected.frames, turn, name)];
    return turn === 0
      ? `${label} is ${found}; it should be ${right}.`
      : `${label} changed by ${signed(found)}; it should change by ${signed(right)}.`;
  };
  const sentences: Partial<Record<string, () => string>> = {
    grid: () => describeCells(cells, wanted, seen),
    score: () => counter('score', 'The score'),
    food: () => counter('food', 'foodCount'),
    state: () => `The state is ${excerpt(seen.state, 1, 40)}; it should be ${wanted.state}.`,
  };
  return aspects.map((aspect) => sentences[aspect]?.()).join(' ');
}

function describeCells(cells: Difference['cells'], wanted: SeenFrame, seen: SeenFrame): string {
  const size = ({ rows }: SeenFrame): string => `${count(rows.length, 'row')} of ${[...(rows[0] ?? '')].length}`;
  if (size(wanted) !== size(seen)) return `The grid has ${size(seen)}; it should have ${size(wanted)}.`;
  const { row = 0, column = 0 } = cells[0] ?? {};
  const named = ({ rows }: SeenFrame): string => {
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
