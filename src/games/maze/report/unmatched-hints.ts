import { DIRECTIONS } from '../../../../reference/maze/index.ts';
import type { Layout } from '../../../kit/console/screen/layout.ts';
import { plainText } from '../../../kit/console/screen/lines.ts';
import { type Hints, hintedGlyphs } from '../hints.ts';
import type { Keys } from '../model/keys.ts';
import type { Turn } from '../model/turn.ts';
import { patternFor } from '../model/wording.ts';

interface Seen {
  turns: Turn[];
  layout?: Layout;
  keys?: Keys;
}

/** A sentence for each hint that had nothing to apply to, which is most often a slip in the hint file. */
export function unmatchedHints(hints: Hints, { turns, layout, keys }: Seen): string[] {
  if (Object.keys(hints).length === 0) return [];
  const lines = [...new Set(turns.flatMap(({ text }) => plainText(text).split('\n')))];
  const isOnScreen = (pattern: RegExp): boolean => lines.some((line) => line.search(pattern) >= 0);
  const { up, down, left, right, yes: _yes, no: _no, ...phrases } = hints.wording ?? {};
  const patterns = [
    ...Object.entries(hints.patterns ?? {}).map(([name, source]) => [`patterns.${name}`, source] as const),
    ...Object.entries(phrases).map(([name, source]) => [`wording.${name}`, source] as const),
    ['layout.square', hints.layout?.square] as const,
  ];
  const { rows = layout?.rows.length, columns = layout?.columns.length } = hints.layout ?? {};
  const names = Object.entries({ up, down, left, right }).flatMap(([name, own]) =>
    [own ?? []].flat().map((word) => [name, word] as const),
  );
  const glyphs = hintedGlyphs(hints).filter(([glyph]) =>
    layout ? !layout.glyphs.has(glyph) : !lines.some((line) => line.includes(glyph)),
  );
  const dead = DIRECTIONS.filter(
    (name) => hints.words && layout && !keys?.proven.some((way) => keys.names[way] === name),
  );
  const hasShownBoard = layout !== undefined;
  return [
    ...patterns.flatMap(([name, source]) =>
      source === undefined || isOnScreen(new RegExp(source, 'i'))
        ? []
        : [`${name} (${source}) matches no line that the game printed`],
    ),
    ...names.flatMap(([name, word]) =>
      isOnScreen(patternFor([word])) ? [] : [`wording.${name} ("${word}") is on no line that the game printed`],
    ),
    ...glyphs.map(([glyph, kind]) => `legend.${kind} ("${glyph}") is on no opening board`),
    ...dead.map((name) => `words.${name} ("${hints.words?.[name]}") was never seen to move the human`),
    ...(hints.layout && (!hasShownBoard || rows !== layout.rows.length || columns !== layout.columns.length)
      ? ['layout fits no board that the game printed']
      : []),
    ...(hints.answers && hints.answers.length > 0 && !hasShownBoard ? ['answers lead to no board'] : []),
  ].map((text) => `The hint ${text}.`);
}
