import { ascending, group } from 'd3-array';
import { sortBy } from 'es-toolkit';
import { UsageError } from '../../api/errors.ts';
import { listed } from '../../api/words.ts';
import { hashOf } from '../../host/hash.ts';
import { createAllowance } from '../../host/submission/allowance.ts';
import { type Entry, readEntries } from '../../host/submission/entries.ts';
import { readLayout } from './layouts/choose.ts';
import { type Listing, withItems } from './layouts/items.ts';
import { type Claim, shownName, withDoubts } from './layouts/reading.ts';
import { foldName } from './same-name.ts';
import type { Download, Layout, Stray, Student } from './student.ts';

export interface DownloadOptions extends Listing {
  /** Otherwise it is decided from the names. */
  layout?: Layout | undefined;
}

/** Calls `use` with the students of a folder, a zip or a tarball. They can be loaded until it ends. */
export async function withDownload<Result>(
  path: string,
  options: DownloadOptions,
  use: (download: Download) => Promise<Result>,
): Promise<Result> {
  return withItems(path, options, async (root) => {
    const { layout, claims, strays } = await readLayout(root, options.layout);
    if (claims.length === 0) throw new UsageError(whyEmpty(path, options.layout, strays));
    const students = withNamesakesNumbered(withKeysApart(claims)).map(studentOf);
    students.sort((a, b) => ascending(a.name, b.name) || ascending(a.key, b.key));
    return use({ layout, students, strays: sortBy(strays, ['name']) });
  });
}

function whyEmpty(path: string, layout: Layout | undefined, strays: Stray[]): string {
  const causes = strays.slice(0, 3).map(({ name, reason }) => `\n  ${name}: ${reason}`);
  return `${path} holds no submissions${layout ? ` in the layout ${layout}` : ''}${causes.join('')}`;
}

/** Keys are compared without regard to case or Unicode form, and one record must never serve two hand-ins. */
function withKeysApart(claims: Claim[]): Claim[] {
  const sourceOf = ({ parts }: Claim): string => (parts[0] ? shownName(parts[0].item) : '');
  return [...group(claims, ({ key }) => foldName(key)).values()].flatMap((alike) => {
    if (alike.length === 1) return alike;
    const doubt = `${listed(alike.map(sourceOf))} have the same owner's name, and were graded apart. Check who is who.`;
    return alike.map((claim, index) =>
      withDoubts(
        { ...claim, key: `${claim.key} #${hashOf(sourceOf(claim))}`, name: `${claim.name} #${index + 1}` },
        doubt,
      ),
    );
  });
}

function withNamesakesNumbered(claims: Claim[]): Claim[] {
  return [...group(claims, ({ name }) => name).values()].flatMap((namesakes) =>
    namesakes.map((claim) =>
      namesakes.length > 1 && claim.id ? { ...claim, name: `${claim.name}_${claim.id}` } : claim,
    ),
  );
}

function studentOf({ parts, notes: known = [], restore, ...identity }: Claim): Student {
  return {
    ...identity,
    async load(limits, expectedNames) {
      const notes = [...known];
      const entries = parts.flatMap(({ item, path }) =>
        inFolderOrder(item.entries()).map((entry) => ({
          ...entry,
          path: [path, entry.path].filter(Boolean).join('/'),
        })),
      );
      const files = await readEntries(identity.name, entries, createAllowance(identity.name, limits), notes);
      return restore ? restore({ files, notes }, expectedNames) : { files, notes };
    },
  };
}

/** Folder by folder and by their bytes, as a disk lists them: stored hashes depend on the order. */
function inFolderOrder(entries: Entry[]): Entry[] {
  return entries
    .map((entry) => ({ entry, rank: Buffer.from(entry.path.replaceAll('/', '\0')) }))
    .sort((a, b) => Buffer.compare(a.rank, b.rank))
    .map(({ entry }) => entry);
}
