/** Decides from names alone which entries may be a student's work. docs/submissions.md lists the rules. */

import { posix } from 'node:path';
import { min } from 'd3-array';
import { partition } from 'es-toolkit';
import { isCompilable, isSource } from '../../api/submission.ts';
import type { Entry } from './entry.ts';

/** Nobody works in these. Some hold sources all the same: generated ones, old copies, libraries. */
const TOOLS_OWN =
  /^(\.(git|svn|hg|bzr|vs|idea|history|cache|ccls-cache|clangd|metadata|venv|ipynb_checkpoints|Trash.*|DS_Store|_.*)|__MACOSX|__pycache__|node_modules|site-packages|ipch|xcuserdata|CMakeFiles|.*\.(dSYM|tlog)|Thumbs\.db|desktop\.ini)$/i;
/** A tool fills these, but a student's only program may be there. */
const BUILD_TREE = /^(cmake-build-.*|DerivedData)$/i;
/** Often a tool's, and sometimes a student's own choice of name. */
const BUILD_FOLDER = /(^|\/)(build|bin|obj|out|debug|release|x64|x86|win32|arm64)\//i;
const BUILD_FILE = /(^|\/)((gnu)?makefile(\.\w+)?|cmakelists\.txt)$|\.(mk|cmake|vcxproj|pbxproj|cbp|dev)$/i;
const TOOLS_PRODUCT = /\.(pdb|idb|ilk|ipdb|iobj|ipch|pch|gch|sdf|ncb|suo|opendb|vc\.db)$/i;
/** Beside sources, which are built afresh. Without any, one of these may be the program, or explain why there is none. */
const COMPILED = /\.(o|obj|exe)$/i;
const MEDIA =
  /\.(mp4|mov|mkv|avi|wmv|webm|flv|m4v|mp3|wav|flac|m4a|gif|png|jpe?g|bmp|heic|psd|pdf|docx?|pptx?|iso|dmg)$/i;
const LARGE_MEDIA = 2 ** 20;

export function isToolsOwn(name: string): boolean {
  return TOOLS_OWN.test(name);
}

export function isAlwaysLitter(path: string): boolean {
  return TOOLS_PRODUCT.test(path) || path.split('/').some(isToolsOwn);
}

export function isNeededToBuild(path: string): boolean {
  return isSource(path) || BUILD_FILE.test(path);
}

/** Whatever else is handed in with it. */
export function isSurelyNeeded(path: string): boolean {
  const isApart = (part: string): boolean => isToolsOwn(part) || BUILD_TREE.test(part) || /^\../.test(part);
  return isSource(path) && !BUILD_FOLDER.test(path) && !path.split('/').some(isApart);
}

export function isNamedAsArchive(path: string): boolean {
  return /\.(zip|tar|tgz|txz|gz|xz)$/i.test(path);
}

export function isInBuildFolder(path: string): boolean {
  return BUILD_FOLDER.test(path);
}

export function isDocument(path: string): boolean {
  return MEDIA.test(path) || /\.(txt|md)$/i.test(path);
}

export function isLargeMedia({ path, size }: Entry): boolean {
  return size > LARGE_MEDIA && MEDIA.test(path);
}

/** The entries without what editors, version control and builds leave behind, in the same order. */
export function withoutLitter(entries: Entry[]): Entry[] {
  const possible = entries.filter(({ path }) => !isAlwaysLitter(path));
  const placed = withoutSideFolders(possible);
  return placed.some(isCode) ? placed.filter(({ path }) => !COMPILED.test(path)) : placed;
}

function isCode({ path, special }: Entry): boolean {
  return !special && isCompilable(path);
}

/** Hidden folders and build trees are skipped, but for those that hold the only work. */
function withoutSideFolders(entries: Entry[]): Entry[] {
  const isTree = buildTreeTest(entries);
  const isHidden = (place: string): boolean => posix.basename(place).startsWith('.');
  const sided = entries.map((entry) => ({
    entry,
    sides: placesOf(entry.path).filter((place) => isHidden(place) || isTree(place)),
  }));
  const files = sided.filter(({ entry }) => !entry.special);
  const code = files.filter(({ entry }) => isCode(entry));
  const work = code.length > 0 ? code : files.filter(({ entry }) => isNamedAsArchive(entry.path));
  // With no source, the work is an executable or a script. A hidden file, such as .gitignore, is not that.
  const candidates = work.length > 0 ? work : files.filter(({ entry }) => !isHidden(entry.path));
  const cost = ({ sides }: { sides: string[] }): number => (work.length > 0 ? sides : sides.filter(isHidden)).length;
  const least = min(candidates, cost);
  const opened = new Set(candidates.flatMap((one) => (cost(one) === least ? one.sides : [])));
  return sided.filter(({ sides }) => sides.every((side) => opened.has(side))).map(({ entry }) => entry);
}

/** CMake marks its trees, whatever they are called. One with sources of its own at the top is also a place of work. */
function buildTreeTest(entries: Entry[]): (place: string) => boolean {
  const [caches, others] = partition(entries, ({ path }) => posix.basename(path) === 'CMakeCache.txt');
  const marked = new Set(caches.map(({ path }) => posix.dirname(path)));
  const own = others.filter((entry) => isCode(entry) || posix.basename(entry.path) === 'CMakeLists.txt');
  const workedIn = new Set(own.map(({ path }) => posix.dirname(path)));
  return (place) => (marked.has(place) || BUILD_TREE.test(posix.basename(place))) && !workedIn.has(place);
}

/** `a`, `a/b` and `a/b/c` for `a/b/c`. */
function placesOf(path: string): string[] {
  return [...path.slice(0, 1000).matchAll(/\/|$/g)].map(({ index }) => path.slice(0, index));
}
