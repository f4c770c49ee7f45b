import { group } from 'd3-array';
import { difference, uniq } from 'es-toolkit';
import type { VNode } from 'preact';
import type { Check } from '../../../../api/findings.ts';
import { visible } from '../../../../api/visible.ts';
import type { Report } from '../../../../core/marking/report-fields.ts';
import { leadingCauses } from '../../losses.ts';
import { failedChecksOf } from './failed-checks.ts';
import { Failure } from './failure.tsx';

export { anchorOf, revealFailure } from './anchor.ts';

interface FailuresProps {
  report: Report;
  /** From a check's id to the name that the student saw, such as hidden/3. */
  aliases?: Record<string, string> | ReadonlyMap<string, string>;
}

/** The failure that best shows each cause, open; then the others, folded by rule. */
export function Failures({ report, aliases = {} }: FailuresProps): VNode | null {
  const failed = failedChecksOf(report);
  if (failed.length === 0) return null;
  const names: ReadonlyMap<string, string> = aliases instanceof Map ? aliases : new Map(Object.entries(aliases));
  const causes = group(report.causes, ({ check }) => check);
  const leading = uniq(leadingCauses(report).flatMap((cause) => failed.filter(({ id }) => id === cause.check)));
  const rest = group(difference(failed, leading), ({ rules }) =>
    report.scenariosAreRules ? 'failed' : `for ${rules.join(', ')}`,
  );
  const failure = (check: Check, startsOpen: boolean): VNode => (
    <Failure
      key={`${report.submission}/${check.id}`}
      check={check}
      causes={causes.get(check.id)}
      alias={names.get(check.id)}
      startsOpen={startsOpen}
    />
  );
  return (
    <>
      <h2>Failures</h2>
      {failed.some(({ evidence }) => evidence.expected && evidence.actual) && (
        <p class="soft">What differs has a dashed outline. Rows and columns count from 0.</p>
      )}
      {leading.map((check) => failure(check, true))}
      {[...rest].map(([label, own]) => (
        <details key={`${report.submission}/${label}`}>
          <summary>
            {own.length} more {visible(label)}
          </summary>
          {own.map((check) => failure(check, false))}
        </details>
      ))}
    </>
  );
}
