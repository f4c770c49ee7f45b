// The parts of an answer to a save, as text for the terminal.

import { sortBy, sumBy } from 'es-toolkit';
import type { Colors } from 'picocolors/types.js';
import { isFailure } from '../../api/findings.ts';
import { visible, visibleLine } from '../../api/visible.ts';
import { count, indent, listedUpTo } from '../../api/words.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { renderFailure } from '../report/failure.ts';
import { fixLines, ifMendedText } from '../report/lines.ts';
import { lossLines } from '../report/loss-lines.ts';
import { explainedLossesOf, type Loss } from '../report/losses.ts';
import { openQuestionsOf } from '../report/remarks.ts';
import { headed, titled } from '../report/text.ts';
import type { Difference, Movement } from './differences.ts';

const MOST_FILES_NAMED = 3;
const MOST_RULES_NAMED = 6;

const MOVEMENTS: Record<Movement, { title: string; colour: 'green' | 'red' | 'yellow' }> = {
  mended: { title: 'Fixed', colour: 'green' },
  checked: { title: 'No longer pending', colour: 'green' },
  broke: { title: 'Broke', colour: 'red' },
  unseen: { title: 'No longer seen', colour: 'red' },
  pending: { title: 'Now pending', colour: 'yellow' },
};

export function heading(saved: string[], time: Date, colours: Colors): string {
  return colours.cyan(`── ${time.toTimeString().slice(0, 8)}  ${visibleLine(listedUpTo(MOST_FILES_NAMED, saved))}`);
}

export function scoreText({ score, maxScore }: Report): string {
  return `${score}/${maxScore}`;
}

export function scoreLine(before: Report | undefined, after: Report, colours: Colors): string {
  const pending = sumBy(after.rules, ({ pendingPoints }) => pendingPoints);
  const remarks = [
    after.status === 'not-built' && 'not built',
    after.provisional && 'provisional',
    after.partial && 'only the rules tested',
    pending > 0 && `${pending} pending`,
    after.late && `total ${after.total}, ${count(after.late.days, 'day')} late`,
  ].filter(Boolean);
  const earlier = before && scoreText(before) !== scoreText(after) ? `${scoreText(before)} → ` : '';
  const score = colours.bold(`Score ${earlier}${scoreText(after)}`);
  return remarks.length > 0 ? `${score} (${remarks.join(', ')})` : score;
}

export function differenceLines(differences: Difference[], colours: Colors): string[] {
  return Object.entries(MOVEMENTS).flatMap(([movement, { title, colour }]) => {
    const alike = differences.filter((one) => one.movement === movement);
    const own = sortBy(alike, [({ points }) => -Math.abs(points)]);
    const names = own.map(({ name, points }) => (points === 0 ? name : `${name} (${signed(points)})`));
    return own.length > 0
      ? [`${colours[colour](`${title}:`)} ${visibleLine(listedUpTo(MOST_RULES_NAMED, names))}`]
      : [];
  });
}

/** For a save that moved no rule. It may still have come nearer. */
export function standstillLine(before: Report, after: Report): string {
  const [was, now] = [before, after].map(({ checks }) => checks.filter((one) => one.scored && isFailure(one)).length);
  const nearer = was === now ? '' : ` Failing checks: ${was} → ${now}.`;
  return `Nothing was fixed, and nothing broke.${nearer}`;
}

/** Why the work could not be built or run. */
export function problemSections(report: Report): string[] {
  const mending = [ifMendedText(report), ...(report.ifMended?.fixes.flatMap(fixLines) ?? [])];
  return [visible(report.problem ?? ''), mending.map(visibleLine).join('\n')];
}

/** Each loss and one failure in full. What `broke` names comes first, since that is what the student has just done. */
export function wrongSections(report: Report, broke: string[], colours: Colors, verbose = false): string[] {
  const isNew = ({ name, causes = [] }: Loss): boolean =>
    broke.includes(name) || causes.some(({ rule }) => broke.includes(rule));
  const losses = sortBy(explainedLossesOf(report), [(loss) => Number(!isNew(loss))]);
  const failures = (verbose ? report.causes : losses.flatMap(({ causes = [] }) => causes)).flatMap((cause) => {
    const check = report.checks.find(({ id, evidence }) => id === cause.check && Object.keys(evidence).length > 0);
    return check ? [{ check, cause }] : [];
  });
  return [
    headed('Still wrong', lossLines(losses, report), colours),
    ...failures
      .slice(0, verbose ? undefined : 1)
      .map(({ check, cause }) => renderFailure(check, cause.explanation, colours)),
  ];
}

export function questionSections(report: Report, colours: Colors): string[] {
  const draft = report.hintDraft ? [indent(visible(report.hintDraft.trimEnd()), 4)] : [];
  return [
    titled(
      'For a person to decide',
      openQuestionsOf(report).map(({ text }) => text),
      colours,
    ),
    headed('A draft for --hints', draft, colours),
  ];
}

export function notesSection(notes: string[], colours: Colors): string {
  return titled('New notes', notes, colours);
}

function signed(points: number): string {
  // Shares of a point do not add up exactly.
  return `${points > 0 ? '+' : ''}${Number(points.toFixed(2))}`;
}
