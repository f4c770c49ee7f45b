// The stored comparison, for the review server. Nothing here writes.
import type { Assignment } from '../../../core/assignment.ts';
import type { Store } from '../ledger/store.ts';
import { workOf } from './gather.ts';
import { matchesOf } from './matches.ts';
import { sourcesOf } from './sources.ts';
import { readKeptEarlier, readStored, type StoredPairs, type StoredSide } from './stored.ts';
import type { Comparison, Pair, Side, SourceFile } from './types.ts';

export type { Comparison, Pair, Side, Span } from './types.ts';

/** The rows of similarity.csv, the most alike first. */
export function readPairs(folder: string): Pair[] {
  const stored = readStored(folder, 'pairs');
  return stored?.pairs.map((pair) => withSides(pair, stored)) ?? [];
}

/** Nothing, if there is no such pair or the results no longer hold its work. */
export async function comparePair(id: string, store: Store, assignment: Assignment): Promise<Comparison | undefined> {
  const stored = readStored(store.folder, 'pairs');
  const pair = stored?.pairs.find((one) => one.id === id);
  if (!stored || !pair) return undefined;
  const a = await filesOf(stored.sides[pair.a] as StoredSide, store, assignment);
  const b = await filesOf(stored.sides[pair.b] as StoredSide, store, assignment);
  if (!a || !b) return undefined;
  return { ...withSides(pair, stored), files: { a, b }, matches: await matchesOf({ a, b }, new Set(stored.leftOut)) };
}

function withSides(pair: StoredPairs['pairs'][number], { sides }: StoredPairs): Pair {
  const sideAt = (index: number): Side => {
    const { name, slug } = sides[index] as StoredSide;
    return slug === undefined ? { name } : { name, slug };
  };
  return { ...pair, a: sideAt(pair.a), b: sideAt(pair.b) };
}

async function filesOf(
  { name, slug, kept }: StoredSide,
  store: Store,
  assignment: Assignment,
): Promise<SourceFile[] | undefined> {
  if (kept) return readKeptEarlier(store.folder, kept);
  const record = store.records.find((one) => one.slug === slug);
  const hash = record && workOf(record);
  const work = hash && store.files.read(hash);
  const sources = work && (await sourcesOf(name, work, assignment));
  return typeof sources === 'object' ? sources.files : undefined;
}
