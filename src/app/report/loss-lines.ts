import { uniq } from 'es-toolkit';
import { visible, visibleLine } from '../../api/visible.ts';
import { indent } from '../../api/words.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { pointersOf } from './lines.ts';
import type { Loss } from './losses.ts';

const LINE_WIDTH = 110;

/** For the terminal: each loss with its points, why, and where to look. */
export function lossLines(losses: Loss[], report: Report): string[] {
  const width = Math.max(0, ...losses.map(({ name }) => name.length));
  return losses.map(({ points, name, explanation, causes = [] }) => {
    const margin = `${`-${points}`.padStart(5)}  ${visibleLine(name).padEnd(width)}  `;
    const wrapped = (text: string): string => wrap(visible(text), LINE_WIDTH - margin.length);
    const told = causes.map((cause) => [wrapped(cause.explanation), ...pointersOf(cause, report)].join('\n'));
    return margin + indent(uniq(told).join('\n') || wrapped(explanation), margin.length).trimStart();
  });
}

function wrap(text: string, width: number): string {
  return text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, 'g'), '$1\n');
}
