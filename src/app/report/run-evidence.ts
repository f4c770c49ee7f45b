// What a plain program was given and what it printed, alike in the terminal and on the page.

import { uniq } from 'es-toolkit';
import stringWidth from 'string-width';
import type { Evidence, OutputDifference, OutputPlace } from '../../api/findings.ts';
import { escaped, visible, visibleLine } from '../../api/visible.ts';
import { count, indent, shellWord } from '../../api/words.ts';

export interface Block {
  label: string;
  text: string;
}

/** A line of output with its invisible characters drawn, split round what differs. */
export type DrawnLine = [before: string, differing: string, after: string];

const MARKS: Record<string, { mark: string; name: string }> = {
  ' ': { mark: '·', name: 'a space' },
  '\t': { mark: '→', name: 'a tab' },
  '\n': { mark: '↵', name: 'a newline' },
  '\r': { mark: '\\r', name: 'a carriage return' },
};
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Z}]/gu;
const LABEL_WIDTH = 10;
const END = '(end of output)';

export function givenBlocks({ given }: Evidence): Block[] {
  if (!given) return [];
  const { args, files, input } = given;
  return [
    ...(args.length > 0 ? [{ label: 'Arguments', text: visibleLine(args.map(shellWord).join(' ')) }] : []),
    ...(files.length > 0 ? [{ label: 'Files', text: visibleLine(files.join(', ')) }] : []),
    ...(input === '' ? [] : [{ label: 'Input', text: shown(input) }]),
  ];
}

export function printedBlocks({ printed, errors }: Evidence): Block[] {
  return [
    ...(printed ? [{ label: 'It had printed', text: shown(printed) }] : []),
    ...(errors ? [{ label: 'On standard error', text: shown(errors) }] : []),
  ];
}

function shown(text: string): string {
  return visible(text.replace(/\n$/, ''));
}

export function drawnLine({ before, differing, after }: OutputPlace): DrawnLine {
  return [drawn(before), drawn(differing) || END, drawn(after)];
}

function drawn(text: string): string {
  return text.replace(INVISIBLE, (character) => MARKS[character]?.mark ?? character.split('').map(escaped).join(''));
}

export function headingOf({ actual }: OutputDifference): string {
  return `The first difference, in line ${actual.line} of your output`;
}

/** The right dialogue up to there, as a terminal shows it. */
export function contextLines({ context }: OutputDifference): string[] {
  return context.map(({ printed, typed = '' }) => visible(printed + typed));
}

export function nextLines({ next, more }: OutputPlace): string[] {
  return [...next.map(drawn), ...(more > 0 ? [`… and ${count(more, 'more line')}`] : [])];
}

export function legendOf({ expected, actual }: OutputDifference): string {
  const text = [expected, actual].flatMap(({ before, differing, after, next }) => [before, differing, after, ...next]);
  return uniq([...text.join('')].flatMap((character) => MARKS[character] ?? []))
    .map(({ mark, name }) => `${mark} is ${name}`)
    .join(', ');
}

/** For the terminal, with `^` under what differs. */
export function drawRun(evidence: Evidence): string[] {
  const { difference } = evidence;
  const context = difference ? contextLines(difference) : [];
  const blocks = [
    ...givenBlocks(evidence),
    ...(context.length > 0 ? [{ label: 'Right so far', text: context.join('\n') }] : []),
    ...(difference ? [{ label: headingOf(difference), text: drawDifference(difference) }] : []),
    ...printedBlocks(evidence),
  ];
  return blocks.map(({ label, text }, index) => `${index > 0 ? '\n' : ''}${label}:\n${indent(text, 2)}`);
}

function drawDifference(difference: OutputDifference): string {
  const linesAt = (place: OutputPlace): string[] => [...markedLines(place), ...nextLines(place)];
  const legend = legendOf(difference);
  return [
    ...labelled('expected', linesAt(difference.expected)),
    ...labelled('yours', linesAt(difference.actual)),
    ...(legend ? [`(${legend})`] : []),
  ].join('\n');
}

/** Only the two lines that differ, for a list. */
export function drawPair({ expected, actual }: OutputDifference, first: string, second: string): string {
  return [...labelled(first, [drawnLine(expected).join('')]), ...labelled(second, markedLines(actual))].join('\n');
}

function markedLines(place: OutputPlace): string[] {
  const [before, differing, after] = drawnLine(place);
  return [before + differing + after, ' '.repeat(stringWidth(before)) + '^'.repeat(stringWidth(differing) || 1)];
}

function labelled(label: string, lines: string[]): string[] {
  return lines.map((line, index) => (index === 0 ? label : '').padEnd(LABEL_WIDTH) + line);
}
