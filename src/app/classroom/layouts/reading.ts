import type { HandIn, Identity, Stray } from '../student.ts';
import type { Item } from './items.ts';

/** One owner's share of a download. */
export interface Claim extends Identity {
  /** `path` is a file's name in the hand-in, or where a folder's files go: empty for the top. */
  parts: { item: Item; path: string }[];
  notes?: string[];
  /** Undoes what the platform did to the files. */
  restore?(handIn: HandIn, expectedNames: string[]): HandIn;
}

/** What one layout makes of the names that fit it. */
export interface Reading {
  claims: Claim[];
  strays: Stray[];
}

export function shownName({ name, isFolder }: Item): string {
  return isFolder ? `${name}/` : name;
}

export function withDoubts(claim: Claim, ...doubts: string[]): Claim {
  return doubts.length > 0 ? { ...claim, doubts: [...(claim.doubts ?? []), ...doubts] } : claim;
}
