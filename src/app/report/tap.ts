import { visible, visibleLine } from '../../api/visible.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { type TestCase, testCasesOf } from './test-cases.ts';

export function renderTap(report: Report): string {
  const cases = testCasesOf(report);
  const score = report.score === null ? 'no score' : `score ${report.score}/${report.maxScore}`;
  const lines = [
    'TAP version 14',
    `1..${cases.length}`,
    ...cases.flatMap(linesOf),
    `# ${score}${report.total === report.score ? '' : `, total ${report.total}`}`,
  ];
  return `${lines.join('\n')}\n`;
}

function linesOf({ name, outcome, message, detail }: TestCase, index: number): string[] {
  const escaped = (text: string): string => visibleLine(text).replace(/[\\#]/g, '\\$&');
  const point = `${index + 1} - ${escaped(name)}`;
  if (outcome === 'passed') return [`ok ${point}`];
  if (outcome === 'skipped') return [`ok ${point} # SKIP ${escaped(message)}`];
  // Each value is one quoted line, since a row of three foods would end the block.
  const fields = Object.entries({ message, detail }).flatMap(([key, text]) =>
    text ? [`  ${key}: ${JSON.stringify(visible(text))}`] : [],
  );
  return [`not ok ${point}`, '  ---', ...fields, '  ...'];
}
