import { visible, visibleLine } from '../../api/visible.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { type TestCase, testCasesOf } from './test-cases.ts';

/** Perl's reader gives up on a quoted text of 32767 characters. */
const LONGEST_VALUE = 16_000;

export function renderTap(report: Report): string {
  const cases = testCasesOf(report);
  const score = report.score === null ? 'no score' : `score ${report.score}/${report.maxScore}`;
  const lines = [
    // Perl's prove refuses version 14, whose readers all take 13.
    'TAP version 13',
    `1..${cases.length}`,
    ...cases.flatMap(linesOf),
    ...(report.waived ? [`# waived: ${visibleLine(report.waived.join(', '))}`] : []),
    `# ${score}${report.total === report.score ? '' : `, total ${report.total}`}`,
  ];
  return `${lines.join('\n')}\n`;
}

function linesOf({ name, outcome, message, detail }: TestCase, index: number): string[] {
  const escaped = (text: string): string => visibleLine(text).replace(/[\\#]/g, '\\$&');
  const point = `${index + 1} - ${escaped(name)}`;
  if (outcome === 'passed') return [`ok ${point}`];
  if (outcome === 'skipped') return [`ok ${point} # SKIP ${escaped(message)}`];
  const fields = [`  message: ${quoted(message)}`, ...(detail ? [`  detail: ${quoted(detail)}`] : [])];
  return [`not ok ${point}`, '  ---', ...fields, '  ...'];
}

/** On one line, since a row of three foods would end the block. */
function quoted(text: string): string {
  const shown = visible(text);
  return JSON.stringify(shown.length > LONGEST_VALUE ? `${visible(shown.slice(0, LONGEST_VALUE))}…` : shown);
}
