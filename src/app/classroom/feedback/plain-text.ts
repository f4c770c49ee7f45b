import { createColors } from 'picocolors';
import { visible, visibleLine } from '../../../api/visible.ts';
import { count, indent } from '../../../api/words.ts';
import type { Comment, Report } from '../../../core/marking/report-fields.ts';
import { renderText } from '../../report/text.ts';

const NO_COLOURS = createColors(false);

/** All that a student's page says, for one who gets no page. `awaits` says why the grade is not final. */
export function feedbackText(report: Report, awaits: string | undefined): string {
  // A suggestion would only contradict the mark that was given, and read as a promise of one that was not.
  const manual = report.manual.map((mark) => ({ ...mark, suggested: null }));
  const sections = [
    visibleLine(`Feedback on ${report.title}, for ${report.submission}`),
    "This is not your own file. It only has your file's name.",
    [totalLine(report, awaits), ...sumLines(report).map((line) => indent(line, 2))].join('\n'),
    ...(report.comments?.length ? ['Comments from staff', ...report.comments.map(commentText)] : []),
    'What the grader found',
    renderText({ ...report, manual }, NO_COLOURS, true),
  ];
  return sections.join('\n\n');
}

function totalLine({ total }: Report, awaits: string | undefined): string {
  if (total === null) return 'There is no total yet: staff have yet to confirm this grade.';
  return awaits ? visibleLine(`Total so far: ${total}. It is not final: ${awaits}.`) : `Total: ${total}`;
}

function sumLines({ score, maxScore, override, waived = [], manual, adjustment, late }: Report): string[] {
  return [
    `Score: ${score}/${maxScore}${override ? `, set by staff: ${override.reason}` : ''}`,
    ...waived.map((rule) => `  Everyone gets the points of ${rule}.`),
    ...manual.flatMap(markLines),
    ...(adjustment ? [`Adjustment: ${signed(adjustment.points)}, ${adjustment.reason}`] : []),
    ...(late ? [`${count(late.days, 'day')} late: ${signed(-late.points)}`] : []),
  ].map(visibleLine);
}

function markLines({ id, points, maxPoints, isExtra, start, items = [] }: Report['manual'][number]): string[] {
  if (points === null) return isExtra ? [] : [`${id}: not marked yet (out of ${maxPoints})`];
  const from = items.length > 0 && start !== undefined ? `, starting from ${start}` : '';
  return [
    `${id}${isExtra ? ' (extra credit)' : ''}: ${points}/${maxPoints}${from}`,
    ...items.map((item) => `  ${signed(item.points)}  ${item.text}`),
  ];
}

function commentText({ text, file, line, code, isEarlier }: Comment): string {
  const place =
    [file, line].filter((part) => part !== undefined).join(':') + (isEarlier ? ', in an earlier hand-in' : '');
  const said = visible(text);
  if (!place) return indent(said, 2);
  const heading = visibleLine(code?.trim() ? `${place}:  ${code.trim()}` : place);
  return `${indent(heading, 2)}\n${indent(said, 4)}`;
}

function signed(points: number): string {
  return points > 0 ? `+${points}` : String(points);
}
