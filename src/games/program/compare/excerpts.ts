// The little of a run that a report keeps, however much was printed.
import type { Evidence, OutputDifference, OutputPlace } from '../../../api/findings.ts';
import { count } from '../../../api/words.ts';
import type { Dialogue } from '../dialogue.ts';
import { linesOf, type Script } from '../script.ts';
import { startOfLine } from './describe.ts';
import { type Kept, placeInWhole } from './ignoring.ts';
import { BLANKS, type Mismatch, type Piece } from './pieces.ts';

const CONTEXT_LINES = 3;
const NEXT_LINES = 2;
const INPUT_LINES = 12;
const LAST_LINES = 8;
/** In characters: of a whole line, and on each side of a difference. */
const LONGEST_LINE = 90;
const AROUND = 30;
const LONGEST_ERROR_LINE = 200;

interface Span {
  text: string;
  from: number;
  to: number;
}

export function differenceOf(
  expected: Kept,
  actual: Kept,
  mismatch: Mismatch,
  exchanges: Dialogue['exchanges'] = [{ output: expected.whole }],
): OutputDifference {
  const [wanted, got] = spansOf(expected, actual, mismatch);
  const [wantedStart, gotStart] = [startOfLine(wanted.text, wanted.from), startOfLine(got.text, got.from)];
  // On a terminal the line begins after the last input. The prompts before that go to the context, if both have them.
  const prompts = wanted.text.slice(wantedStart, lastInputBefore(exchanges, wanted.from));
  const skipped = got.text.slice(gotStart, got.from).startsWith(prompts) ? prompts.length : 0;
  // Without the input that is typed after them, later prompts would run into the lines that follow.
  const hasPrompts = exchanges.slice(0, -1).some(({ output }) => /[^\n]$/.test(output));
  const rest = hasPrompts && { next: [], more: 0 };
  return {
    context: contextOf(exchanges, wantedStart + skipped),
    expected: { ...placeOf(wanted, wantedStart + skipped), ...rest },
    actual: { ...placeOf(got, gotStart + skipped), ...rest },
  };
}

function spansOf(expected: Kept, actual: Kept, mismatch: Mismatch): [Span, Span] {
  const shared = sharedStart(mismatch);
  const spanOf = (kept: Kept, own: Piece, otherText: string, other: Piece): Span => {
    const breaksLine = (text: string, { from, to }: Piece): boolean => text.slice(from, to).includes('\n');
    let [from, length] = [own.from + shared, own.to - own.from - shared];
    // Where line ends are free, one output has ended and the other has a further line. That line is what differs.
    if (own.kind === 'end' && breaksLine(otherText, other)) from = kept.text.length;
    if (other.kind === 'end' && other.from < otherText.length && breaksLine(kept.text, own)) {
      while (from < kept.text.length && BLANKS.includes(kept.text.charAt(from))) from++;
      length = /^\S*/.exec(kept.text.slice(from, from + AROUND))?.[0].length ?? 0;
    }
    const start = placeInWhole(kept, from);
    return { text: kept.whole, from: start, to: start + Math.max(1, length) };
  };
  return [
    spanOf(expected, mismatch.expected, actual.text, mismatch.actual),
    spanOf(actual, mismatch.actual, expected.text, mismatch.expected),
  ];
}

/** A short word or number is marked whole. Of blanks and long ones, only the part from where they differ. */
function sharedStart({ expected, actual }: Mismatch): number {
  const isShort = Math.max(expected.key.length, actual.key.length) <= AROUND;
  if (isShort && expected.kind !== 'blank') return 0;
  let length = 0;
  while (length < expected.key.length && expected.key[length] === actual.key[length]) length++;
  return length;
}

function placeOf({ text, from, to }: Span, start: number): OutputPlace {
  const lineEnd = text.indexOf('\n', from) + 1 || text.length;
  const end = Math.min(to, lineEnd, from + AROUND);
  const rest = linesOf(text.slice(lineEnd));
  const isShort = lineEnd - start <= LONGEST_LINE;
  return {
    line: text.slice(0, from).split('\n').length,
    before: endOf(text.slice(start, from), isShort ? LONGEST_LINE : AROUND),
    differing: text.slice(from, end),
    after: startOf(text.slice(end, lineEnd), isShort ? LONGEST_LINE : AROUND),
    next: rest.slice(0, NEXT_LINES).map((line) => startOf(line, LONGEST_LINE)),
    more: Math.max(0, rest.length - NEXT_LINES),
  };
}

/** How much had been printed when the last input up to that place was read. */
function lastInputBefore(exchanges: Dialogue['exchanges'], place: number): number {
  let [printed, found] = [0, 0];
  for (const { input, output } of exchanges) {
    if (input !== undefined && printed <= place) found = printed;
    printed += output.length;
  }
  return found;
}

/** Empty where nothing has been printed yet, since the input is shown anyway. */
function contextOf(exchanges: Dialogue['exchanges'], place: number): OutputDifference['context'] {
  const lines: OutputDifference['context'] = [];
  let [open, left] = ['', place];
  for (const { input, output } of exchanges) {
    if (left < 0) break;
    if (input !== undefined) {
      lines.push({ printed: open, typed: input.replace(/\n$/, '') });
      open = '';
    }
    const printed = (open + output.slice(0, left)).split('\n');
    open = printed.pop() ?? '';
    for (const line of printed.slice(-CONTEXT_LINES)) lines.push({ printed: line });
    left -= output.length;
  }
  return (place === 0 ? [] : lines.slice(-CONTEXT_LINES)).map(({ printed, typed }) => ({
    printed: endOf(printed, LONGEST_LINE),
    ...(typed !== undefined && { typed: startOf(typed, LONGEST_LINE) }),
  }));
}

export function givenOf({ args, input, files }: Script): Evidence['given'] {
  const lines = linesOf(input);
  const shown = lines.slice(0, INPUT_LINES).map((line) => startOf(line, LONGEST_LINE));
  if (lines.length > INPUT_LINES) shown.push(`… and ${count(lines.length - INPUT_LINES, 'more line')}\n`);
  return { args: args.map((word) => startOf(word, LONGEST_LINE)), input: shown.join(''), files: Object.keys(files) };
}

export function lastLinesOf(text: string): string {
  // A flood has half a million lines, so they are counted and not made.
  const starts = [0];
  let total = 1;
  for (let end = text.indexOf('\n'); end >= 0 && end < text.length - 1; end = text.indexOf('\n', end + 1))
    starts[total++ % LAST_LINES] = end + 1;
  const shown = linesOf(text.slice(Math.min(...starts))).map((line) => startOf(line, LONGEST_ERROR_LINE));
  const left = text === '' ? 0 : total - shown.length;
  return [...(left > 0 ? [`… after ${count(left, 'line')}\n`] : []), ...shown].join('');
}

/** A line keeps its line end. */
function startOf(line: string, most: number): string {
  if (line.length <= most + 1) return line;
  return `${line.slice(0, most).replace(/\p{Cs}$/u, '')}…${line.endsWith('\n') ? '\n' : ''}`;
}

function endOf(text: string, most: number): string {
  return text.length <= most ? text : `…${text.slice(-most).replace(/^\p{Cs}/u, '')}`;
}
