import type { Examination } from '../../api/examination.ts';
import type { Check, Findings } from '../../api/findings.ts';
import { failureOf } from './compare/judge.ts';
import { outcomeOf } from './dialogue.ts';
import { withRunnable } from './running/prepare.ts';
import type { Run } from './running/runnable.ts';
import type { Script } from './script.ts';
import type { Settings } from './settings.ts';

export const PART = 'Tests';

export function examine(examination: Examination<Script, Settings>): Promise<Findings> {
  const { scenarios, assignment } = examination;
  return withRunnable(examination, async (runnable) => {
    const runs = await runnable.run(scenarios.map(({ script }) => script));
    const checks = scenarios.map(({ id, title, rules, scored, hidden, golden }, index): Check => {
      if (!golden) throw new Error(`${id} has no golden`);
      const failure = failureOf(
        outcomeOf(golden.transcript),
        runs[index] as Run,
        assignment.settings,
        assignment.limits.run,
      );
      return { id, title, rules, part: PART, scored, hidden, verdict: 'passed', message: '', evidence: {}, ...failure };
    });
    const scored = checks.filter((check) => check.scored);
    return {
      checks,
      causes: scored.flatMap(({ id, rules, verdict, message }) =>
        verdict === 'passed' ? [] : rules.map((rule) => ({ rule, explanation: message, check: id })),
      ),
      coverage: scored.flatMap(({ rules }) => rules.map((id) => ({ id, part: PART, seen: true }))),
      deductions: [],
      notes: runnable.notes,
      review: [],
      provenance: {},
    };
  });
}
