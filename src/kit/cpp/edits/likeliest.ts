// Of edits that mend a program equally well, the one that the student most likely meant.

import { orderBy, partition, sum, sumBy } from 'es-toolkit';
import type { TypedSource } from '../source/types.ts';
import { neighboursOf } from './additions.ts';
import { type Edit, replacementsOf } from './rules.ts';

/** A missing statement could go in many places. It most likely stood beside others like it, or else as late as it can. */
export function likeliestFirst(rivals: Edit[], source: TypedSource): Edit[] {
  const [first] = rivals;
  if (!first) return [];
  const text = textOfEdit(first);
  const [same, others] = partition(rivals, (edit) => textOfEdit(edit) === text);
  const kin = membersBeside(targetOf(text), source);
  const neighbours = ({ family }: Edit): string[] => neighboursOf(family.site);
  const ranked = orderBy(
    same,
    [
      (edit) => neighbours(edit).filter((code, side) => kin[side] && kin[side] === targetOf(code)).length,
      (edit) => sum(neighbours(edit).map((code) => sharedStart(code, text))),
      ({ family: { site, isMadeUp } }) => (isMadeUp && site.function === first.family.site.function ? site.id : -1),
    ],
    ['desc'],
  );
  return [...ranked, ...others];
}

/** How many characters an edit adds. */
export function lengthOf(edit: Edit): number {
  return sumBy(replacementsOf(edit), ({ start, end, text }) => text.length - (end - start));
}

function textOfEdit(edit: Edit): string {
  return replacementsOf(edit)
    .map(({ text }) => text)
    .join('')
    .trim();
}

function sharedStart(a: string, b: string): number {
  const length = [...a].findIndex((character, index) => character !== b[index]);
  return length < 0 ? a.length : length;
}

function targetOf(statement: string): string | undefined {
  return /^[^\s=]*?(\w+)\s*=/.exec(statement)?.[1];
}

/** The members before and after one. They are mostly set in the order in which they are declared. */
function membersBeside(member: string | undefined, { known }: TypedSource): (string | undefined)[] {
  const members = [...known.structs.values()].find((all) => all.some(({ name }) => name === member)) ?? [];
  const index = members.findIndex(({ name }) => name === member);
  return [members[index - 1]?.name, members[index + 1]?.name];
}
