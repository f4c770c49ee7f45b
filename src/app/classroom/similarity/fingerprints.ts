import { WinnowFilter } from '@dodona/dolos-core';
import { NAME, type Unit, unitsOf } from './tokens.ts';
import type { SourceFile } from './types.ts';

/** The hash of a run of tokens, and where that lies in the file's text. */
export interface Fingerprint {
  hash: number;
  start: number;
  end: number;
}

/** Stored fingerprints and pairs hold this. Raise it with any change to what is compared, or how. */
export const METHOD = 2;

const RUN_TOKENS = 10;
/** One of every so many runs in a row is kept. */
export const WINDOW = 2;
/** How far back the last use of a name is looked for. An edit disturbs no more tokens than this after it. */
const NAME_REACH = 16;

/** A list for each unit, in the order of the text. A window of 1 gives every run. */
export async function fingerprintsOf(file: SourceFile, window = WINDOW): Promise<Fingerprint[][]> {
  const filter = new WinnowFilter(RUN_TOKENS, window);
  return (await unitsOf(file))
    .filter((unit) => unit.length >= RUN_TOKENS)
    .map((unit) =>
      filter.fingerprints(withNamePattern(unit, file.text)).map(({ hash, start, stop }) => ({
        hash,
        start: unit[start]?.start ?? 0,
        end: unit[stop]?.end ?? 0,
      })),
    );
}

/** A name stands as the distance to its last use. Renaming keeps that, while `a = a + b` differs from `a = b + c`. */
function withNamePattern(unit: Unit, text: string): string[] {
  const lastUse = new Map<string, number>();
  return unit.map(({ kind, start, end }, index) => {
    if (kind !== NAME) return kind;
    const name = text.slice(start, end);
    const distance = index - (lastUse.get(name) ?? Number.NEGATIVE_INFINITY);
    lastUse.set(name, index);
    return distance <= NAME_REACH ? `@${distance}` : '@';
  });
}
