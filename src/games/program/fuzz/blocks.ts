// Inputs made of several blocks, each under a heading that gives its size: two lists, or so many cases.
import type { Line } from './sample.ts';

export interface Block {
  heading: Line;
  body: Line[];
  /** The heading counts the items of one line, and not lines. */
  isOneLine: boolean;
}

export interface Layout {
  /** A first line that counts the blocks. */
  top: Line | undefined;
  blocks: Block[];
}

const SHAPES = [false, true].flatMap((hasTop) =>
  [true, false].flatMap((isOneLine) => [0, -1].map((place) => ({ hasTop, isOneLine, place }))),
);

type Shape = (typeof SHAPES)[number];

/** For each text, where one shape accounts for every line of them all. */
export function layoutsOf(texts: Line[][]): Layout[] {
  for (const shape of SHAPES) {
    const layouts = texts.flatMap((lines) => layoutOf(lines, shape) ?? []);
    const isNested = layouts.some(({ blocks }) => blocks.length > 1 || (shape.hasTop && blocks[0]?.isOneLine));
    const isTelling = layouts.some(({ blocks }) => blocks.some(({ heading }) => sizeIn(heading, shape.place) > 1));
    if (layouts.length === texts.length && isNested && isTelling) return layouts;
  }
  return [];
}

function layoutOf(lines: Line[], { hasTop, isOneLine, place }: Shape): Layout | undefined {
  const blocks: Block[] = [];
  for (let row = Number(hasTop); row < lines.length; ) {
    const heading = lines[row] as Line;
    const size = sizeIn(heading, place);
    const rows = isOneLine ? Number(size > 0 || lines[row + 1]?.tokens.length === 0) : size;
    const body = lines.slice(row + 1, row + 1 + rows);
    if (Number.isNaN(size) || (isOneLine ? (body[0]?.tokens.length ?? 0) : body.length) !== size) return undefined;
    blocks.push({ heading, body, isOneLine });
    row += 1 + rows;
  }
  const top = hasTop ? lines[0] : undefined;
  return top && sizeIn(top, 0) !== blocks.length ? undefined : { top, blocks };
}

function sizeIn({ tokens }: Line, place: number): number {
  return Number(/^\d+$/.exec(tokens.at(place)?.text ?? '')?.[0]);
}
