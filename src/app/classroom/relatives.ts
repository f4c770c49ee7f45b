import { group } from 'd3-array';
import { listed } from '../../api/words.ts';
import { type Arrivals, currentHandIn, ownName } from './ledger/record.ts';
import { pageOf } from './marks/directory.ts';
import { type Authors, isInAnotherName } from './match-roster.ts';
import { withoutCopyMark } from './same-name.ts';

const MOST_NAMED = 4;

/**
 * By slug, a doubt for each record that may be another's under a new name: `ada (1)` after `ada`, work sent by e-mail
 * after the platform's, or a Canvas group under two members' ids. Namesakes whom a platform tells apart are not.
 */
export function doubtsAboutRelatives(records: Arrivals[], authors: Map<string, Authors>): Map<string, string> {
  const families = group(records, (record) => withoutCopyMark(ownName(record)).replace(/[\s,]/g, ''));
  const isUnsure = (record: Arrivals): boolean =>
    record.key.startsWith('entry ') || isInAnotherName(record, authors.get(record.slug));
  const isApart = (family: Arrivals[]): boolean => {
    const people = family.map(
      (record) => !isInAnotherName(record, authors.get(record.slug)) && authors.get(record.slug)?.people[0],
    );
    return people.every(Boolean) && new Set(people).size === family.length;
  };
  return new Map(
    [...families.values()].flatMap((family) => {
      if (family.length === 1 || !family.some(isUnsure) || isApart(family)) return [];
      const names = listed(family.slice(0, MOST_NAMED).map(({ name, slug }) => `${name} (${pageOf(slug)})`));
      const doubt = `Two hand-ins may have one owner. They are ${names}. Drop one with --forget, or accept each.`;
      return family.flatMap((record) => (currentHandIn(record)?.doubts?.length ? [] : [[record.slug, doubt] as const]));
    }),
  );
}
