import { group } from 'd3-array';
import { sum } from 'es-toolkit';
import type { Colors } from 'picocolors/types.js';
import { type Check, isFailure } from '../../api/findings.ts';
import { visible, visibleLine } from '../../api/visible.ts';
import { count, indent } from '../../api/words.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { isWaived } from '../../core/marking/waive.ts';
import { renderFailure } from './failure.ts';
import { fixLines, ifMendedText } from './lines.ts';
import { lossLines } from './loss-lines.ts';
import { explainedLossesOf, leadingCauses, partName } from './losses.ts';
import { notesOf, type OpenQuestion, openQuestionsOf } from './remarks.ts';
import { screenExcerpt } from './screens.ts';

const FAILURES_IN_FULL = 3;
const NAMES_WHEN_FOLDED = 3;
const SCENARIOS_WHEN_FOLDED = 8;

/** The score first, then why, then a few failures in full; `verbose` shows one in full for every cause. */
export function renderText(report: Report, colours: Colors, verbose = false): string {
  const sections = [
    headline(report, colours),
    visible(report.problem ?? ''),
    [ifMendedText(report), ...(report.ifMended?.fixes.flatMap(fixLines) ?? [])].map(visibleLine).join('\n'),
    report.problem && report.checks.length === 0
      ? ''
      : [lossLines(explainedLossesOf(report), report).join('\n'), ...failures(report, colours, verbose), tally(report)],
    titled('For a person to decide', openQuestionsOf(report).map(withScreen), colours),
    report.hintDraft ? `${colours.bold('A draft for --hints')}\n${indent(visible(report.hintDraft.trimEnd()), 4)}` : '',
    ...report.manual.map(({ id, suggested, maxPoints, evidence }) =>
      titled(
        visibleLine(`For the ${id} mark${suggested === null ? '' : ` (suggested: ${suggested} of ${maxPoints})`}`),
        evidence,
        colours,
      ),
    ),
    titled('Notes', notesOf(report), colours),
  ];
  return `${sections.flat().filter(Boolean).join('\n\n')}\n`;
}

function headline(report: Report, colours: Colors): string {
  const subject = visibleLine(`${report.title}: ${report.submission}`);
  if (report.score === null)
    return `${colours.bold('No score')}   ${subject}\nThe grader failed. This says nothing about the submission.`;
  const paint =
    report.score === report.maxScore ? colours.green : report.status === 'needs-review' ? colours.yellow : colours.red;
  const pending = sum(report.rules.map((rule) => rule.pendingPoints));
  const remarks = [
    report.status === 'not-built' && 'not built',
    report.provisional && 'provisional',
    report.partial && 'only the rules tested',
    pending > 0 && `${pending} pending`,
  ].filter(Boolean);
  const first = `${paint(colours.bold(`Score ${report.score}/${report.maxScore}`))}${remarks.length > 0 ? ` (${remarks.join(', ')})` : ''}   ${subject}`;
  if (report.status === 'not-built') return first;
  const parts = [...group(report.scenariosAreRules ? [] : report.rules, (rule) => rule.part)].map(
    ([part, rules]) =>
      `${partName(part)} ${sum(rules.map((rule) => rule.points))}/${sum(rules.map((rule) => rule.maxPoints))}`,
  );
  const deducted = sum(report.deductions.map(({ points }) => points));
  const manual = report.manual.map(({ id, points, maxPoints }) =>
    points === null ? `${id} (${maxPoints}) is left to a person` : `${id} ${points}/${maxPoints}`,
  );
  const second = [...parts, ...(deducted > 0 ? [`deductions -${deducted}`] : []), ...manual, ...adjustments(report)];
  return second.length > 0 ? `${first}\n${visibleLine(second.join('   '))}` : first;
}

function adjustments({ late, override, adjustment, total, score }: Report): string[] {
  return [
    ...(override ? [`set by staff: ${override.reason}`] : []),
    ...(adjustment
      ? [`adjusted by staff ${adjustment.points > 0 ? '+' : ''}${adjustment.points}: ${adjustment.reason}`]
      : []),
    ...(late ? [`${count(late.days, 'day')} late -${late.points}`] : []),
    ...(total === score || total === null ? [] : [`total ${total}`]),
  ];
}

function failures(report: Report, colours: Colors, verbose: boolean): string[] {
  const { causes, checks, scenariosAreRules } = report;
  const shown = (verbose ? causes : leadingCauses(report))
    .flatMap((cause) =>
      checks
        .filter((check) => check.id === cause.check && Object.keys(check.evidence).length > 0)
        .map((check) => ({ cause, check })),
    )
    .slice(0, verbose ? undefined : FAILURES_IN_FULL);
  const rest = checks.filter((check) => check.scored && isFailure(check) && !shown.some((one) => one.check === check));
  const labelOf = ({ rules }: Check): string => (scenariosAreRules ? '' : `${rules.join(', ')}: `);
  const folded = [...group(rest, labelOf)].map(([label, alike]) => {
    const most = scenariosAreRules ? SCENARIOS_WHEN_FOLDED : NAMES_WHEN_FOLDED;
    const names = alike.slice(0, verbose ? undefined : most).map(({ id }) => id);
    return visibleLine(
      `  ${label}${names.join(', ')}${alike.length > names.length ? ` and ${alike.length - names.length} more` : ''}`,
    );
  });
  const hint =
    verbose || rest.every(({ hidden }) => hidden) ? '' : ' (--filter <name> shows one, --verbose one for each fault)';
  return [
    ...shown.map(({ check, cause }) => renderFailure(check, cause.explanation, colours)),
    ...(folded.length > 0 ? [[`${shown.length > 0 ? 'Also failed' : 'Failed'}${hint}:`, ...folded].join('\n')] : []),
  ];
}

function tally(report: Report): string {
  const { checks } = report;
  const scored = checks.filter((check) => check.scored);
  const numbers = {
    passed: scored.filter(({ verdict }) => verdict === 'passed').length,
    failed: scored.filter(isFailure).length,
    skipped: scored.filter(({ verdict }) => verdict === 'skipped').length,
    undetermined: scored.filter(({ verdict }) => verdict === 'undetermined').length,
    waived: checks.filter((check) => isWaived(check, report)).length,
  };
  const all = sum(Object.values(numbers));
  const parts = Object.entries(numbers).flatMap(([verdict, number]) => (number > 0 ? [`${number} ${verdict}`] : []));
  return all > 0 ? `${count(all, 'check')}: ${parts.join(', ')}.` : '';
}

function withScreen({ text, screen }: OpenQuestion): string {
  return screen ? `${text}\nThe screen that raised it:\n${indent(screenExcerpt(screen), 2)}` : text;
}

/** A heading over a list, or nothing for an empty one. */
export function titled(title: string, items: string[], colours: Colors): string {
  const bullets = items.map((item) => `  - ${indent(visible(item), 4).trimStart()}`);
  return headed(title, bullets, colours);
}

/** The same over lines that are already laid out and safe to print. */
export function headed(title: string, lines: string[], colours: Colors): string {
  return lines.length > 0 ? [colours.bold(title), ...lines].join('\n') : '';
}
