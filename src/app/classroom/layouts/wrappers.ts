/** Tells a folder around the class from a student's own. */
import { partition } from 'es-toolkit';
import { isCompilable, isSource } from '../../../api/submission.ts';
import { isArchive, isBuildFile, isDocument, isGameFile, isTooling, namesClass, namesTask, stemOf } from '../names.ts';
import { foldName } from '../same-name.ts';
import type { Item } from './items.ts';
import { strayOf } from './plain.ts';

const PROJECT_FOLDER =
  /^(src|sources?|code|inc|includes?|headers?|lib|tests?|docs?|data|bin|obj|out|build|debug|release|x64|cmake-build-.*|old|new|final|backup|(v|version|part)[ _-]?\d+)$/i;
const DEEPEST_LOOK = 6;

/** What in a folder could be a student's whole work, by the student's name. */
export function ownersAmong(items: Item[]): string[] {
  const headers = new Set(items.filter(isHeader).map(({ name }) => stemOf(name)));
  const hasProjectFiles = items.some(isProjectFile);
  const owners = items.flatMap((item) => {
    const stem = item.isFolder ? item.name : stemOf(item.name);
    if (strayOf(item) || PROJECT_FOLDER.test(stem) || namesTask(stem)) return [];
    if (item.isFolder) return !hasProjectFiles || holdsCode(item) ? [stem] : [];
    if (isCompilable(item.name)) return hasProjectFiles && headers.has(stem) ? [] : [stem];
    return isArchive(item.name) || !(hasProjectFiles || isDocument(item.name) || isHeader(item)) ? [stem] : [];
  });
  return [...new Set(owners)];
}

/** Whether the items are the files of one program. A class's folder may hold the starter files as well. */
export function isProject(items: Item[], isTop: boolean): boolean {
  const signs = items.filter(isProjectFile).length;
  if (signs === 0) return false;
  const owners = new Set(ownersAmong(items));
  const bundles = items.filter(({ name, isFolder }) =>
    isFolder ? owners.has(name) : isArchive(name) && owners.has(stemOf(name)),
  );
  if (isTop) return bundles.length === 0 && owners.size < signs && holdsCodeAmong(items, isCompilable);
  return bundles.length < 2 && owners.size <= signs;
}

/** The folder that holds the class, if the items are that and paperwork. */
export function wrapperAmong(
  items: Item[],
  outerName: string,
  isDownload: (items: Item[]) => boolean,
): Item | undefined {
  const [[folder, ...otherFolders], files] = partition(
    items.filter((item) => !strayOf(item)),
    ({ isFolder }) => isFolder,
  );
  if (!folder || otherFolders.length > 0) return undefined;
  const isBeside = ({ name }: Item): boolean => isDocument(name) || stemOf(name) === folder.name;
  if (!files.every(isBeside)) return undefined;
  const inside = folder.items();
  if (isDownload(inside)) return folder;
  if (isProject(inside, false)) return undefined;
  const owners = ownersAmong(inside);
  const isNoPerson = namesClass(folder.name) || namesTask(folder.name) || foldName(folder.name) === foldName(outerName);
  if (owners.length > (isNoPerson ? 0 : 1)) return folder;
  return wrapperAmong(inside, folder.name, isDownload) && folder;
}

function isHeader({ name, isFolder }: Item): boolean {
  return !isFolder && isSource(name) && !isCompilable(name);
}

function isProjectFile({ name, isFolder }: Item): boolean {
  return isFolder ? /^(src|include)$/i.test(name) : isGameFile(name) || isBuildFile(name);
}

function holdsCode(folder: Item): boolean {
  return holdsCodeAmong(folder.items(), (name) => isCompilable(name) || isArchive(name));
}

function holdsCodeAmong(items: Item[], isCode: (name: string) => boolean, depth = 0): boolean {
  return items.some(({ name, isFolder, items: inside }) =>
    isFolder ? depth < DEEPEST_LOOK && !isTooling(name) && holdsCodeAmong(inside(), isCode, depth + 1) : isCode(name),
  );
}
