import { describeEnding, verdictOf } from '../../../api/ending.ts';
import type { Evidence, Verdict } from '../../../api/findings.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import type { Outcome } from '../dialogue.ts';
import type { Run } from '../running/runnable.ts';
import type { Comparing } from './settings.ts';

export interface Failure {
  verdict: Verdict;
  message: string;
  evidence: Evidence;
}

/** What is wrong with a run; nothing if it is right. */
export function failureOf(
  expected: Outcome,
  run: Run,
  comparing: Comparing,
  limits: ProcessLimits,
): Failure | undefined {
  if (run.fault) {
    const { description, location } = run.fault;
    return { verdict: 'memory-error', message: `The program ${description}.`, evidence: { location } };
  }
  if (run.ending.kind !== 'exit')
    return {
      verdict: verdictOf(run.ending),
      message: `The program ${describeEnding(run.ending, limits)}.`,
      evidence: {},
    };
  if (normal(expected.output, comparing) === normal(run.output, comparing)) return undefined;
  return { verdict: 'failed', message: 'The output differs.', evidence: { output: run.output } };
}

function normal(text: string, { compare }: Comparing): string {
  if (compare === 'exact') return text;
  const lines = text.split('\n').map((line) => line.trimEnd());
  return compare === 'lines' ? lines.join('\n').trimEnd() : text.trim().split(/\s+/).join(' ');
}
