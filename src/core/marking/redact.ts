import { isFailure } from '../../api/findings.ts';
import type { Report } from './report-fields.ts';

/**
 * The report as a student may see it. Of a hidden check only the rule and the verdict remain: its name, its message
 * and what the program printed could each give the board away.
 */
export function redact(report: Report): Report {
  const aliases = new Map<string, string>();
  const checks = report.checks.map((check) => {
    if (!check.hidden) return check;
    const id = `hidden/${aliases.size + 1}`;
    aliases.set(check.id, id);
    return {
      ...check,
      id,
      title: 'A hidden scenario',
      message: isFailure(check) ? 'A hidden scenario failed.' : '',
      evidence: {},
    };
  });
  const causes = report.causes.map((cause) => {
    const alias = aliases.get(cause.check ?? '');
    const statement = report.rules.find(({ id }) => id === cause.rule)?.statement ?? '';
    return alias
      ? { rule: cause.rule, explanation: `Only hidden scenarios show this. ${statement}`, check: alias }
      : cause;
  });
  return { ...report, checks, causes };
}
