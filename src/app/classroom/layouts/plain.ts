import { group } from 'd3-array';
import { partition, uniq } from 'es-toolkit';
import { isCompilable, isSource } from '../../../api/submission.ts';
import { listed } from '../../../api/words.ts';
import {
  isArchive,
  isBuildFile,
  isDocument,
  isGameFile,
  isPaperwork,
  isTooling,
  namesClass,
  stemOf,
} from '../names.ts';
import { foldName, withoutCopyMark } from '../same-name.ts';
import type { Stray } from '../student.ts';
import type { Item } from './items.ts';
import { type Claim, type Reading, shownName, withDoubts } from './reading.ts';

/** A file or folder to each student, named after them. */
export function readPlain(items: Item[]): Reading {
  const strays: Stray[] = [];
  const owners = new Set(items.filter((item) => !strayOf(item)).map(ownerOf));
  const owned = items.filter((item) => {
    const stray = strayOf(item);
    // `ada.csv` goes with `ada.cpp`.
    if (!stray || (isDocument(item.name) && owners.has(ownerOf(item)))) return true;
    strays.push(stray);
    return false;
  });
  const claims = [...group(owned, (item) => foldName(ownerOf(item))).values()]
    .flatMap(bySpelling)
    .map((own) => claimOf(own, strays));
  return { claims: withRelativesDoubted(claims), strays };
}

/** All of a folder as one student's. */
export function readProject(name: string, items: Item[]): Reading {
  const parts = items.map((item) => ({ item, path: item.name }));
  return { claims: [{ key: `entry ${name}`, name, id: '', isMarkedLate: false, parts }], strays: [] };
}

/** Why an item is no student, whatever stands beside it. */
export function strayOf(item: Item): Stray | undefined {
  const stray = (reason: string, mayBeWork: boolean): Stray => ({ name: item.name, reason, mayBeWork });
  if (item.name === '..') return stray('its files point outside the archive', true);
  if (isTooling(item.name)) return stray('it belongs to an editor or another tool', false);
  if (item.isFolder) return holdsResults(item) ? stray('it holds the results of another run', false) : undefined;
  if (isBuildFile(item.name) || isGameFile(item.name))
    return stray('its name does not say whose it is', isCompilable(item.name));
  return isPaperwork(item.name) ? stray('it is a sheet or a document that names no student', false) : undefined;
}

function holdsResults(folder: Item): boolean {
  const isResults = (one: Item): boolean =>
    ['records', 'grades.csv'].every((own) => one.items().some(({ name }) => name === own));
  return isResults(folder) || (folder.name === 'reports' && folder.items().some(isResults));
}

function ownerOf({ name, isFolder }: Item): string {
  return isFolder ? name : stemOf(name);
}

/** `Ada.zip` and `ada.zip` may be two people. `Ada.cpp` and `ada.h` are one program. */
function bySpelling(items: Item[]): Item[][] {
  const spellings = [...group(items, ownerOf).values()];
  return spellings.filter((own) => own.some(isWork)).length > 1 ? spellings : [items];
}

function isWork({ name, isFolder }: Item): boolean {
  return isFolder || isCompilable(name) || !(isDocument(name) || isSource(name));
}

function claimOf(items: Item[], strays: Stray[]): Claim {
  const name = ownerOf(items.find(isWork) ?? (items[0] as Item));
  const [bundles, loose] = partition(items, (item) => item.isFolder || isArchive(item.name));
  const [folders, archives] = partition(bundles, ({ isFolder }) => isFolder);
  const sources = loose.filter((item) => isSource(item.name));
  // Each of these may be the whole work, and a mixture of two is neither.
  const versions = [...folders, ...archives].map((item) => [item]);
  if (sources.some((item) => isCompilable(item.name))) versions.push(sources);
  const [graded = [], ...others] = versions;
  const left = others.flat();
  const shown = (some: Item[]): string => listed(some.map(shownName));
  strays.push(...left.map((item) => ({ name: item.name, reason: `${shown(graded)} was graded`, mayBeWork: false })));

  // Inside a hand-in, a name that begins with a dot would be skipped as hidden.
  const parts = items
    .filter((item) => !left.includes(item))
    .map((item) => ({ item, path: item.isFolder ? '' : item.name.replace(/^\.+/, '') }));
  const doubts = [
    left.length > 0 && `${shown(graded)} was graded, and not ${shown(left)}. Keep only the one that counts.`,
    uniq(items.map(ownerOf)).length > 1 && `${shown(items)} are spelt differently, and were taken as one student's.`,
    namesClass(name) && `${shown(items)} may hold a whole class. If so, grade it as the download.`,
  ];
  const claim = { key: `entry ${name}`, name, id: '', isMarkedLate: false, parts };
  return withDoubts(claim, ...doubts.filter((doubt) => doubt !== false));
}

/** `ada (1).zip` beside `ada.zip`, or `ada_game.cpp` beside `ada_lab6.h`. */
function withRelativesDoubted(claims: Claim[]): Claim[] {
  const familyOf = ({ name, parts }: Claim): string => {
    const [, owner, file = ''] = /^(.+)[ _-]([^ _-]+)$/s.exec(parts[0]?.item.name ?? '') ?? [];
    return withoutCopyMark(owner && isGameFile(file) ? owner : name);
  };
  return [...group(claims, familyOf).values()].flatMap((family) => {
    if (uniq(family.map(({ name }) => foldName(name))).length === 1) return family;
    const names = family.flatMap(({ parts }) => parts.map(({ item }) => shownName(item)));
    const shown = listed(names.length > 6 ? [...names.slice(0, 5), 'more'] : names);
    return family.map((claim) => withDoubts(claim, `${shown} may be one student's, and were graded apart.`));
  });
}
