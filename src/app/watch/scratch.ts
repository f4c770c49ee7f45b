import { isAlwaysLitter } from '../../host/submission/choose.ts';

const EDITORS_OWN = [
  // Vim's swap files, the file with which it tries a folder, and the backups of most editors.
  /^\..*\.sw[a-px]$|^4913$|~$/,
  // Emacs's autosaves and locks.
  /^#.*#$|^\.#/,
  // The drafts of JetBrains, VS Code, Kate, gedit and others, which then take the file's place.
  /___jb_(tmp|old|bak)___$|\.(vsctmp|kate-swp|crswap|tmp)$|^\.goutputstream-/,
];

/** A file or folder that a tool keeps for itself. Nobody means its change as a save. */
export function isScratch(name: string): boolean {
  return isAlwaysLitter(name) || EDITORS_OWN.some((pattern) => pattern.test(name));
}
