/** Tells a folder around the class from a student's own. */
import { partition } from 'es-toolkit';
import { isCompilable, isSource } from '../../../api/submission.ts';
import { isArchive, isBuildFile, isDocument, isGameFile, isTooling, namesClass, namesTask, stemOf } from '../names.ts';
import { foldName } from '../same-name.ts';
import type { Item } from './items.ts';
import { strayOf } from './plain.ts';

const PROJECT_FOLDER =
  /^(src|sources?|code|inc|includes?|headers?|lib|tests?|docs?|data|bin|obj|out|build|debug|release|x64|cmake-build-.*|old|new|final|backup|(v|version|part)[ _-]?\d+)$/i;
const PROJECT_DOCUMENT = /report|write-?up|design|screenshot|input|output/i;
const DEEPEST_LOOK = 6;

/** What in a folder could be a student's whole work, by the student's name. */
function ownersAmong(items: Item[]): string[] {
  const headers = new Set(items.filter(isHeader).map(({ name }) => stemOf(name)));
  const hasProjectFiles = items.some(isProjectFile);
  const owners = items.flatMap((item) => {
    const stem = item.isFolder ? item.name : stemOf(item.name);
    if (strayOf(item) || PROJECT_FOLDER.test(stem) || namesTask(stem)) return [];
    if (item.isFolder) return !hasProjectFiles || holdsCode(item) ? [stem] : [];
    if (isCompilable(item.name)) return hasProjectFiles && headers.has(stem) ? [] : [stem];
    if (isArchive(item.name)) return [stem];
    return hasProjectFiles || isHeader(item) || PROJECT_DOCUMENT.test(stem) ? [] : [stem];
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
  const hasProgram = items.some((item) => isProjectFile(item) && !isHeader(item));
  return bundles.length < 2 && (hasProgram || owners.size <= signs);
}

/** Those who may be students in what was taken for one student's folder. */
export function rivalsAmong(items: Item[]): string[] {
  const owners = ownersAmong(items);
  const signs = items.filter((item) => isProjectFile(item) || isHeader(item)).length;
  return owners.length >= Math.max(2, signs) ? owners : [];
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
  if (isNoPerson ? owners.length > 0 : owners.length > 1 && !owners.includes(folder.name)) return folder;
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
