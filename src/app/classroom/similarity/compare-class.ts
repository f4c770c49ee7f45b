import { count } from '../../../api/words.ts';
import { hashOf } from '../../../host/hash.ts';
import { csvOf } from '../csv.ts';
import type { GradedClass } from '../graded-class.ts';
import type { StudentRecord } from '../ledger/record.ts';
import type { FingerprintCache } from './fingerprint-cache.ts';
import { type Author, gather, naming } from './gather.ts';
import { MOST_PAIRS, rankPairs } from './rank.ts';
import type { StoredPairs } from './stored.ts';
import type { Side, SourceFile } from './types.ts';
import { rareFaultFinder } from './wrong-behaviour.ts';

export interface ComparedClass {
  csv: string;
  stored: StoredPairs;
  /** The hashes of hand-ins that the results no longer hold. */
  lost: string[];
  /** For staff: how many were compared, and what they should know of it. */
  summary: string;
  remarks: string[];
}

const HEADING = [
  'student_a',
  'student_b',
  'similarity',
  'share_of_a',
  'share_of_b',
  'shared_fingerprints',
  'shared_faults',
];

export async function compareClass(
  graded: GradedClass,
  records: StudentRecord[],
  template: SourceFile[],
  cache: FingerprintCache,
): Promise<ComparedClass> {
  const { authors, faults, lost, remarks } = await gather(graded, records, cache);
  // Every run of the template, since an edit beside one changes which of them a window keeps.
  const given = await cache.hashesOf(authors.length > 1 ? template : [], 1);
  const { pairs: ranked, pairCount, leftOut, allCommon } = await rankPairs(authors, given);
  const faultsOfBoth = rareFaultFinder(faults);
  const pairs = ranked.map((pair) => {
    const [a, b] = [pair.a.side.slug, pair.b.side.slug];
    return { ...pair, shared: a && b ? faultsOfBoth(a, b) : [] };
  });
  const rows = pairs.map(({ a, b, similarity, shareOfA, shareOfB, sharedFingerprints, shared }) => [
    ...[a.side.name, b.side.name],
    ...[similarity, shareOfA, shareOfB, sharedFingerprints],
    shared.join(' '),
  ]);
  const indexes = new Map(authors.map((author, index) => [author, index]));
  const indexOf = (author: Author): number => indexes.get(author) as number;
  const stored = pairs.map(({ a, b, similarity, shared }) => ({
    id: hashOf(keyOf(a.side), keyOf(b.side)),
    ...{ a: indexOf(a), b: indexOf(b), similarity, shared },
  }));
  const cap = `It lists the ${MOST_PAIRS} most alike of ${pairCount} pairs, and everyone's closest.`;
  const common = allCommon.map(({ side }) => side.name);
  return {
    csv: csvOf([HEADING, ...rows]),
    stored: { sides: authors.map(({ side }) => side), pairs: stored, leftOut: [...leftOut] },
    lost,
    summary: summaryOf(authors),
    remarks: [
      ...(pairs.length < pairCount ? [cap] : []),
      ...naming(
        common,
        "Nearly all of these students' code is shared by most of a class, so copying among them cannot be detected",
      ),
      ...remarks,
    ],
  };
}

function keyOf({ name, slug }: Side): string {
  return slug ?? `earlier/${name}`;
}

function summaryOf(authors: Author[]): string {
  const earlier = authors.filter(({ earlierIn }) => earlierIn !== undefined).length;
  const beside = earlier > 0 ? ` and ${count(earlier, 'earlier hand-in')}` : '';
  return `Compared the source of ${count(authors.length - earlier, 'student')}${beside}`;
}
