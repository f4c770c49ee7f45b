import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  realpathSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

let root = process.env.GRADE_WORKSPACE;

/**
 * A fresh folder, gone at exit at the latest. Its parent is private, so it can be open to all: in the sandbox a
 * program runs as another user.
 */
export function createWorkspace(): string {
  const folder = mkdtempSync(join(rootFolder(), 'w'));
  chmodSync(folder, 0o755);
  return folder;
}

export function isWorkspace(path: string): boolean {
  return dirname(path) === root;
}

/** A descriptor to read the text from. The file goes when that is closed. */
export function openNameless(text: string): number {
  const path = join(rootFolder(), randomUUID());
  writeFileSync(path, text);
  try {
    return openSync(path, 'r');
  } finally {
    unlinkSync(path);
  }
}

function rootFolder(): string {
  // A cleaner of temporary files may remove it under a watch.
  if (root && (root === process.env.GRADE_WORKSPACE || existsSync(root))) return root;
  const created = realpathSync(mkdtempSync(join(tmpdir(), 'grade-')));
  process.once('exit', () => removeWorkspace(created));
  root = created;
  return created;
}

/** Lets another user reach a workspace by its name, though not list them. */
export function openWorkspacesToOthers(): void {
  chmodSync(dirname(createWorkspace()), 0o711);
}

export function removeWorkspace(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // A program outside the sandbox may have locked a folder. A leftover must not cost a finished grade.
  }
}

/** Writes a file that any user can read, whatever the umask. */
export function writeReadable(path: string, content: string | Uint8Array, mode = 0o644): void {
  const firstCreated = mkdirSync(dirname(path), { recursive: true });
  for (let folder = dirname(path); firstCreated && folder.length >= firstCreated.length; folder = dirname(folder)) {
    chmodSync(folder, 0o755);
  }
  writeFileSync(path, content);
  chmodSync(path, mode);
}
