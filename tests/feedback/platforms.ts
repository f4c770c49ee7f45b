// How each platform reads the name of an entry in a zip of feedback. Nothing here comes from src/.

import { readFileSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { execaSync } from 'execa';
import { folderWith } from '../support/index.ts';

/** Canvas, `infer_comment_context_from_filename`. `uploads` has each user's attachments, by id. */
export function onCanvas(entry, uploads) {
  const words = basename(entry)
    .split('_')
    .filter((word) => word !== 'LATE');
  const [user, attachment] = words[0] === 'anon' ? words.slice(1) : words.filter((word) => /^\d+$/.test(word));
  const shownAs = uploads[user]?.[attachment];
  return shownAs && !basename(entry).startsWith('._') ? { user, shownAs } : undefined;
}

/** Moodle, `is_valid_filename_for_import`. */
export function onMoodle(entry) {
  const [folder, file, ...deeper] = entry.split('/');
  const [, participant, type, plugin, rest] = folder.split('_');
  const isFile = type === 'assignsubmission' && plugin === 'file' && rest === '' && deeper.length === 0;
  return isFile && /^\d+$/.test(participant) && /^[^.~]/.test(file) ? participant : undefined;
}

/** By Info-ZIP, which checks each entry's CRC and fails on a name that would leave the folder or comes twice. */
export function unzipped(zip) {
  const folder = folderWith();
  execaSync('unzip', ['-q', zip, '-d', folder], { env: { LC_ALL: 'C.UTF-8' }, input: '' });
  const paths = execaSync('find', [folder, '-type', 'f']).stdout.split('\n').sort();
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}
