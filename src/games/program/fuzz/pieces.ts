// The stretches of an input that can be dropped or repeated without putting the rest out of step.
import { isInList } from './labels.ts';
import { copyOf, type Line, type Sample, shapeOf, type Token } from './sample.ts';

/** From `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

const MOST_ITEM_TOKENS = 4;

/** Each run of lines that leads from a state back to it, such as a menu's choice with its answers. */
export function recordsIn({ lines }: Sample, { samples }: { samples: Sample[] }): Span[] {
  const lasting = new Set(
    samples.flatMap((one) =>
      one.lines.filter(({ state }, at) => state === one.lines[at + 1]?.state).map(({ state }) => state),
    ),
  );
  const states = lines.map(({ state }) => state);
  return states.flatMap((state, start) => {
    if (state === '') return [];
    const end = states.indexOf(state, start + 1);
    if (end >= 0) return [{ start, end }];
    // The last of a run of lines that each stand alone.
    const standsAlone = lasting.has(state) && lines[start + 1]?.source !== lines[start]?.source;
    return standsAlone || lines[start - 1]?.state === state ? [{ start, end: start + 1 }] : [];
  });
}

/** Each run of tokens after an item of a list, up to and including the next such item. */
export function itemsIn({ tokens }: Line): Span[] {
  return tokens.flatMap((token, index) => {
    if (!isInList(token.role)) return [];
    const next = tokens
      .slice(index + 1, index + 1 + MOST_ITEM_TOKENS)
      .findIndex((one) => shapeOf(one) === shapeOf(token));
    return next < 0 ? [] : [{ start: index + 1, end: index + next + 2 }];
  });
}

export function withLines(sample: Sample, { start, end }: Span, lines: Line[]): Sample {
  return { ...sample, lines: sample.lines.toSpliced(start, end - start, ...lines.map(copyOf)) };
}

export function withTokens(sample: Sample, line: Line, { start, end }: Span, tokens: Token[]): Sample {
  const changed = copyOf({ ...line, tokens: line.tokens.toSpliced(start, end - start, ...tokens) });
  return { ...sample, lines: sample.lines.map((one) => (one === line ? changed : one)) };
}
