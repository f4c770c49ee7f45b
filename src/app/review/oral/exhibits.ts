// What a question shows, kept to a size that prints.

import type { Frame } from '../../../api/transcript.ts';
import { excerpt } from '../../../api/visible.ts';
import { count } from '../../../api/words.ts';
import type { Exhibit } from './question.ts';

export const MOST_LINES = 12;
const LONGEST_LINE = 72;
const [MOST_ROWS, MOST_COLUMNS] = [10, 14];
const [MOST_CALLS, MOST_INPUTS] = [16, 24];

export function isSmallBoard({ rows }: Frame): boolean {
  return rows.length <= MOST_ROWS && rows.every((row) => [...row].length <= MOST_COLUMNS);
}

export function isShortHistory(calls: string[], inputs: string[]): boolean {
  return calls.length <= MOST_CALLS && inputs.length <= MOST_INPUTS;
}

/** A board hides some of the state, such as a ghost's heading or the turns of power left. How it came about tells all. */
export function historyOf(calls: string[], inputs: string[]): string[] {
  return [
    ...(calls.length > 0 ? [`Set up with: ${calls.join('; ')}.`] : []),
    ...(inputs.length > 0 ? [`Input so far: ${inputs.map(quoted).join(' ')}.`] : []),
  ];
}

export function quoted(input: string): string {
  return input === '' ? 'an empty line' : `"${excerpt(input, 1, LONGEST_LINE)}"`;
}

export function textExhibit(label: string, text: string): Exhibit {
  return { kind: 'text', label, text: excerpt(text, MOST_LINES, LONGEST_LINE) || '(nothing)' };
}

/** The end of a screen, since the board and the prompt come after any banner. */
export function screenExhibit(label: string, screen: string, mostLines: number): Exhibit {
  const lines = screen.split('\n').filter((line) => line.trim() !== '');
  const cut = lines.length > mostLines ? `… after ${count(lines.length - mostLines, 'line')}\n` : '';
  return { kind: 'text', label, text: cut + excerpt(lines.slice(-mostLines).join('\n'), mostLines, LONGEST_LINE) };
}
