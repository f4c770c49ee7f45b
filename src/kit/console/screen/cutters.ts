import { type Mark, marksOf } from './lines.ts';
import { remembered } from './remembered.ts';

/** A way to cut a line into squares. Each square is named by its text and colours; a blank one by ''. */
export type Cutter = (styled: string) => string[];

const BAR = /^[|│┃║]$/u;
const WIDEST_SQUARE = 12;
/** Terminals disagree on which characters fill two columns, and a student pads for their own. */
const WIDE_CHARACTERS = [
  /^$/,
  /\p{Emoji_Presentation}|[\u3000-\u9fff\uff01-\uff60]/u,
  /\p{Extended_Pictographic}|[\u3000-\u9fff\uff01-\uff60]/u,
];

/** The simplest first. Those by column come last and are many, so they form a second round. */
export function cutterRounds(): Cutter[][] {
  const marks = remembered(marksOf);
  const cutter = (cut: (line: Mark[]) => Mark[][]): Cutter => remembered((styled) => cut(marks(styled)).map(nameOf));
  const byColumn = WIDE_CHARACTERS.flatMap((wide) =>
    Array.from({ length: WIDEST_SQUARE }, (_, index) => index + 1).flatMap((pitch) =>
      Array.from({ length: pitch }, (_, shift) => cutter((line) => cutByColumn(line, wide, pitch, shift))),
    ),
  );
  const isGap = (mark: Mark): boolean => isBlank(mark) || BAR.test(mark.text);
  return [
    [
      cutter((line) => line.filter((mark) => !isBlank(mark)).map((mark) => [mark])),
      cutter((line) => splitAt(line, isGap).filter((word) => word.length > 0)),
      cutter((line) => splitAt(line, ({ text }) => text === '\t')),
      cutter((line) => splitAt(line, ({ text }) => BAR.test(text))),
      cutter((line) => splitAt(line, ({ text }) => /^[\][,]$/.test(text))),
      cutter((line) => splitAt(line, (mark, next) => /[A-Z]/.test(next?.text ?? '') && /[a-z]/.test(mark.text), true)),
    ],
    byColumn,
  ];
}

function isBlank({ text, style }: Mark): boolean {
  return style === '' && /^\s/.test(text);
}

function nameOf(marks: Mark[]): string {
  let [text, style] = ['', ''];
  for (const mark of marks) {
    if (isBlank(mark)) continue;
    text += mark.text.trim();
    if (mark.style && !style.includes(`{${mark.style}}`)) style += `{${mark.style}}`;
  }
  return text + style;
}

function splitAt(line: Mark[], isBreak: (mark: Mark, next?: Mark) => boolean, keepsBreak = false): Mark[][] {
  const parts: Mark[][] = [[]];
  for (const [index, mark] of line.entries()) {
    const breaks = isBreak(mark, line[index + 1]);
    if (!breaks || keepsBreak) parts.at(-1)?.push(mark);
    if (breaks) parts.push([]);
  }
  return parts;
}

function cutByColumn(line: Mark[], wide: RegExp, pitch: number, shift: number): Mark[][] {
  const squares: Mark[][] = [];
  let column = shift;
  for (const mark of line) {
    const index = Math.floor(column / pitch);
    column += mark.text.charCodeAt(0) > 0x7f && wide.test(mark.text) ? 2 : 1;
    while (squares.length * pitch < column) squares.push([]);
    squares[index]?.push(mark);
  }
  return squares;
}
