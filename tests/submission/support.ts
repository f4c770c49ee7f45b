import { join } from 'node:path';
import { execaSync } from 'execa';
import { DEFAULT_LIMITS } from '../../src/host/process/limits.ts';
import { openSubmission } from '../../src/host/submission/open.ts';
import { folderWith } from '../support/index.ts';

export const WORK = { 'game.cpp': '#include "lab6.h"\nvoid NewGame() { start(); }\n', 'lab6.h': 'void start();\n' };
export const SMALL = { sizeMb: 1, files: 20 };
export const zeros = (megabytes) => Buffer.alloc(megabytes * 2 ** 20);

export const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

/** What a shell command leaves as `out`, given the files in `lab6/`. The name says nothing of the format. */
export function madeBy(command, files = WORK) {
  const cwd = folderWith(within('lab6', files));
  execaSync('sh', ['-ec', command], { cwd });
  return join(cwd, 'out');
}

export async function opened(path, limits = DEFAULT_LIMITS.unpack) {
  const submission = await openSubmission(path, limits);
  const texts = (submission.files ?? []).map(({ path, bytes }) => [path, bytes.toString()]);
  return { ...submission, files: Object.fromEntries(texts), notes: submission.notes.join('\n') };
}
