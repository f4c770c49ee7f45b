import { pick } from 'es-toolkit';
import { type Check, isFailure, type Question } from '../../api/findings.ts';
import { hiddenName } from './hidden-name.ts';
import { reviewFields } from './report.ts';
import type { Report } from './report-fields.ts';

/** What a reader may see beyond what every student does. */
export interface Clearance {
  showHidden?: boolean;
  showFix?: boolean;
}

const HIDDEN_FAILED = 'A hidden scenario failed.';

/** The report as a student may see it, or with what staff have asked for. Either of their flags shows the lines too. */
export function redact(
  report: Report,
  { showLines }: { showLines: boolean },
  { showHidden, showFix }: Clearance = {},
): Report {
  const causes = report.causes.map(({ fix, lines, ...cause }) => ({
    ...cause,
    ...(lines && (showLines || showHidden || showFix) && { lines }),
    ...(fix && showFix && { fix }),
  }));
  const { ifMended, ...rest } = report;
  const told = { ...rest, causes, ...(ifMended && showFix && { ifMended }) };
  return showHidden ? told : withoutHidden(told, showFix);
}

/** The name that this report's student sees for each hidden check, by its real id. It takes the report before `redact`. */
export function hiddenAliases(report: Pick<Report, 'checks'>): Map<string, string> {
  return new Map([...aliasesByCheck(report)].map(([{ id }, alias]) => [id, alias]));
}

/**
 * A Maze scenario has a check for each of its rules, all with one id, and its later ones share a number with the next
 * scenario. Students have been given those numbers, so they stay.
 */
export function aliasesByCheck<One extends Pick<Check, 'id' | 'hidden'>>({
  checks,
}: {
  checks: One[];
}): Map<One, string> {
  const aliases = new Map<One, string>();
  const earlierIds = new Set<string>();
  for (const check of checks.filter(({ hidden }) => hidden)) {
    aliases.set(check, hiddenName(earlierIds.size + 1));
    earlierIds.add(check.id);
  }
  return aliases;
}

/**
 * Of a hidden check only the rule and the verdict remain: its name, its message
 * and what the program printed could each give the board away.
 */
function withoutHidden(report: Report, keepsFixes = false): Report {
  const [byCheck, aliases] = [aliasesByCheck(report), hiddenAliases(report)];
  const checks = report.checks.map((check) => {
    const id = byCheck.get(check);
    if (!id) return check;
    return {
      ...check,
      id,
      title: 'A hidden scenario',
      message: isFailure(check) ? HIDDEN_FAILED : '',
      evidence: {},
    };
  });
  const causes = report.causes.map((cause) => {
    const alias = aliases.get(cause.check ?? '');
    const statement = report.rules.find(({ id }) => id === cause.rule)?.statement ?? '';
    return alias
      ? {
          ...(keepsFixes && pick(cause, ['proved', 'lines', 'fix'])),
          rule: cause.rule,
          explanation: report.scenariosAreRules ? HIDDEN_FAILED : `Only hidden scenarios show this. ${statement}`,
          check: alias,
        }
      : cause;
  });
  const questions = report.questions?.map((question) => withoutHiddenSource(question, report.checks));
  return { ...report, checks, causes, ...(questions && reviewFields(questions)) };
}

/** A question does not say which check raised it, so its screen goes if a hidden one may have, and its words if one must have. */
function withoutHiddenSource(question: Question, checks: Check[]): Question {
  const { kind, text, rules = [] } = question;
  const sources = checks.filter(
    (check) => check.verdict === 'undetermined' && (rules.length === 0 || check.rules.some((id) => rules.includes(id))),
  );
  if (!sources.some(({ hidden }) => hidden)) return question;
  const quoted = sources.filter(({ message }) => message && text.includes(message));
  const isSecret = rules.length > 0 && (quoted.length > 0 ? quoted : sources).every(({ hidden }) => hidden);
  return { kind, text: isSecret ? 'A hidden scenario could not be checked.' : text, ...pick(question, ['rules']) };
}
