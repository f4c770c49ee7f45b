/** What the name of a file or folder says of it, in any layout. */
import { isSource } from '../../api/submission.ts';
import { BUILT_IN_GAMES } from '../games/built-in.ts';

const ARCHIVE = /(?<=.)\.(tar\.(gz|bz2|xz|zst)|zip|tar|tgz|tbz2?|txz|gz|bz2|xz|rar|7z)$/i;
const DOCUMENT = /(?<=.)\.(pdf|docx?|odt|rtf|pages|pptx?|txt|md|html?|tex|png|jpe?g|gif|mp4|mov)$/i;
const DATA = /(?<=.)\.(csv|tsv|xlsx?|ods|numbers|ya?ml|json|log)$/i;
const PROGRAM = /(?<=.)\.(exe|out|bin|elf|o|py|sh|js|jar)$/i;
const BUILD_FILE = /^((gnu)?makefile|cmakelists\.txt|meson\.build|.+\.(mk|cmake|sln|vcxproj|cbp|dev|pro))$/i;
const TOOLING =
  /^(\.(git|hg|svn|vs|idea|cache|clang|ccls|editorconfig|devcontainer|ipynb|trash|spotlight|fseventsd|~lock).*|~\$.*|\..*\.sw[op]|node_modules)$/i;
const TASK_WORD = /^(labs?|hw|homework|assignment|assign|project|proj|exercise|ex|task|pset|pac|pacman|maze)$/;
const CLASS_WORD = /^(submissions?|downloads?|export|class|students|handins?|all|section)$/;
const PAPER_WORD =
  /^(read|me|readme|licen[cs]e|index|roster|handout|instructions?|spec|specification|description|manual|rubric|syllabus|grades?|grading|marks|gradebook|notes?|todo|list)$/;
const GAME_FILES = new Set(
  BUILT_IN_GAMES.flatMap(({ expectedFiles = [] }) => expectedFiles.map((name) => name.toLowerCase())),
);

/** What a file manager leaves behind. Nothing else goes unnamed. */
export function isLitter(name: string): boolean {
  return /^(\.DS_Store|__MACOSX|\._.*|Thumbs\.db|desktop\.ini|\.localized|\.directory)$/is.test(name);
}

/** What an editor or version control keeps. */
export function isTooling(name: string): boolean {
  return TOOLING.test(name) && !isArchive(name) && !isSource(name);
}

export function isArchive(name: string): boolean {
  return ARCHIVE.test(name);
}

export function isDocument(name: string): boolean {
  return DOCUMENT.test(name) || DATA.test(name);
}

export function isBuildFile(name: string): boolean {
  return BUILD_FILE.test(name);
}

/** A name such as `game.cpp`, which tells the file's part in a program and not its author. */
export function isGameFile(name: string): boolean {
  return GAME_FILES.has(name.toLowerCase());
}

/** Without a known extension. The `.li` of `wei.li` is none. */
export function stemOf(name: string): string {
  if (isSource(name)) return name.replace(/(?<=.)\.[^.]+$/, '');
  return name.replace([ARCHIVE, DOCUMENT, DATA, PROGRAM].find((kind) => kind.test(name)) ?? '', '');
}

/** Such as `lab6` or `Maze homework`. */
export function namesTask(stem: string): boolean {
  return isMadeOf(stem, [TASK_WORD]);
}

/** Such as `submissions` or `lab6-export`. */
export function namesClass(stem: string): boolean {
  return isMadeOf(stem, [TASK_WORD, CLASS_WORD]) && !namesTask(stem);
}

/** A sheet, or a document whose name is no person's: `README`, `Lab 6 handout.pdf`. */
export function isPaperwork(name: string): boolean {
  if (DATA.test(name) || /^(readme|licen[cs]e)$/i.test(name)) return true;
  return DOCUMENT.test(name) && isMadeOf(stemOf(name), [TASK_WORD, CLASS_WORD, PAPER_WORD]);
}

/** A number of five digits or more may be a student's. */
function isMadeOf(stem: string, kinds: RegExp[]): boolean {
  const words = stem.toLowerCase().match(/\p{L}+|\d{5,}/gu) ?? [];
  return words.length > 0 && words.every((word) => kinds.some((kind) => kind.test(word)));
}
