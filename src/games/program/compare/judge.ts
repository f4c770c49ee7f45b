import { createHash } from 'node:crypto';
import { describeEnding, verdictOf } from '../../../api/ending.ts';
import type { Evidence, OutputDifference, Verdict } from '../../../api/findings.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import type { Dialogue, Outcome } from '../dialogue.ts';
import type { Run } from '../running/runnable.ts';
import type { Script } from '../script.ts';
import { type Disagreement, describeDisagreement } from './describe.ts';
import { differenceOf, givenOf, lastLinesOf } from './excerpts.ts';
import { type Kept, readingsOf, SlowPattern } from './ignoring.ts';
import { endOfContent, firstMismatch, piecesOf } from './pieces.ts';
import type { Comparing } from './settings.ts';

export interface Failure {
  /** `undetermined` where the outputs could not be compared, which is no fault of the program's. */
  verdict: Verdict;
  /** The same for runs that fail in the same way. */
  message: string;
  evidence: Evidence;
}

/** With these, a failure also shows the input and the dialogue that led to it. */
export interface Setting {
  script?: Script;
  dialogue?: Dialogue;
}

const SLOW_PATTERN =
  'A pattern under "ignore" in assignment.yaml takes too long on this output, so it was not compared.';

/** What is wrong with a run; nothing if it is right. */
export function failureOf(
  expected: Outcome,
  run: Run,
  comparing: Comparing,
  limits: ProcessLimits,
  { script, dialogue }: Setting = {},
): Failure | undefined {
  const failure = failureToEnd(run, limits) ?? failureOfOutcome(expected, run, comparing, dialogue);
  return failure && { ...failure, evidence: { ...(script && { given: givenOf(script) }), ...failure.evidence } };
}

/** Where two outputs first differ, whatever else the course leaves free. Ignored text is passed over if there is more. */
export function exactDifference(expected: string, actual: string, { ignore }: Comparing): OutputDifference | undefined {
  const passingOver = (patterns: Comparing['ignore']): OutputDifference | undefined =>
    exactFailure({ output: expected, exitStatus: 0 }, { output: actual, exitStatus: 0 }, patterns)?.evidence.difference;
  return passingOver(ignore) ?? passingOver(undefined);
}

/** Whether they are the same to the byte, but for text that the course ignores. */
export function isSameOutcome(one: Outcome | undefined, other: Outcome | undefined, { ignore }: Comparing): boolean {
  return one !== undefined && other !== undefined && !exactFailure(one, other, ignore);
}

function exactFailure(expected: Outcome, actual: Outcome, ignore: Comparing['ignore']): Failure | undefined {
  const run: Run = { output: actual.output, errors: '', ending: { kind: 'exit', code: actual.exitStatus } };
  return failureOfOutcome(expected, run, { compare: 'exact', checkExitStatus: true, ignore });
}

function failureToEnd({ fault, ending, output, errors }: Run, limits: ProcessLimits): Failure | undefined {
  if (!fault && ending.kind === 'exit') return undefined;
  const message = `The program ${fault?.description ?? describeEnding(ending, limits)}.`;
  const evidence = {
    ...(fault?.location && { location: fault.location }),
    printed: lastLinesOf(output),
    // A sanitizer's report is in the message already.
    ...(!fault && errorsOf(errors)),
    signature: signatureOf(message),
  };
  return { verdict: fault?.verdict ?? verdictOf(ending), message, evidence };
}

function failureOfOutcome(expected: Outcome, run: Run, comparing: Comparing, dialogue?: Dialogue): Failure | undefined {
  const status = run.ending.kind === 'exit' ? run.ending.code : 0;
  const isOtherStatus = status !== expected.exitStatus;
  try {
    const failure = failureOfOutput(expected.output, run, comparing, dialogue);
    // Whether or not the status counts, it tells that a program with a wrong output gave up.
    if (failure && isOtherStatus && (status !== 0 || comparing.checkExitStatus))
      return { ...failure, message: `${failure.message} Also, the program exited with status ${status}.` };
    if (failure || !isOtherStatus || !comparing.checkExitStatus) return failure;
  } catch (error) {
    if (error instanceof SlowPattern) return { verdict: 'undetermined', message: SLOW_PATTERN, evidence: {} };
    throw error;
  }
  const message = `The output is right, but the exit status is ${status}; it should be ${expected.exitStatus}.`;
  return { verdict: 'failed', message, evidence: { ...errorsOf(run.errors), signature: signatureOf(message) } };
}

function failureOfOutput(output: string, run: Run, comparing: Comparing, dialogue?: Dialogue): Failure | undefined {
  if (run.output === output) return undefined;
  const [wanted, got] = [readingsOf(output, comparing), readingsOf(run.output, comparing)];
  const mismatches = wanted.map(({ text }, index) => firstMismatch(text, (got[index] as Kept).text, comparing));
  const [mismatch] = mismatches;
  if (!mismatch || mismatches.includes(undefined)) return undefined;
  const [[expected], [actual]] = [wanted, got];
  const disagreement = { expected: expected.text, actual: actual.text, mismatch, comparing };
  const evidence = {
    difference: differenceOf(expected, actual, mismatch, dialogue?.exchanges),
    ...errorsOf(run.errors),
    signature: signatureOf(Array.from(piecesOf(actual.text, comparing), ({ key }) => key).join('')),
  };
  return { verdict: 'failed', message: ofStreams(disagreement, run) ?? describeDisagreement(disagreement), evidence };
}

function ofStreams({ expected, actual, mismatch, comparing }: Disagreement, run: Run): string | undefined {
  const errors = endOfContent(run.errors) > 0 ? run.errors : undefined;
  const asWords: Comparing = { ...comparing, compare: 'tokens' };
  const agreesWith = (text: string): boolean => !firstMismatch(expected, text, asWords);
  const withErrorsAt = (place: number): string => `${actual.slice(0, place)} ${errors} ${actual.slice(place)}`;
  if (errors && agreesWith(withErrorsAt(mismatch.actual.from)))
    return 'What is missing was printed to standard error (stderr). Only standard output (stdout) is graded.';
  if (run.output !== '') return undefined;
  return errors ? 'The program printed nothing to standard output.' : 'The program printed nothing.';
}

function errorsOf(errors: string): Pick<Evidence, 'errors'> {
  return endOfContent(errors) > 0 ? { errors: lastLinesOf(errors) } : {};
}

function signatureOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 8);
}
