import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readIfThere } from '../../host/files.ts';
import { hashOf } from '../../host/hash.ts';
import type { Settings } from './ledger/settings.ts';
import { markingFiles } from './marks/marking-folder.ts';
import { allMarksPaths } from './remembered.ts';

export function hintsFolder(results: string, { hints }: Settings): string {
  return hints ?? join(results, 'hints');
}

/** It changes whenever a mark, an item, a comment or a hint does. */
export function staffFilesStamp(results: string, settings: Settings): string {
  const hints = hintsFolder(results, settings);
  const paths = [
    ...allMarksPaths(results, settings),
    ...markingFiles(results, 'items'),
    ...markingFiles(results, 'comments'),
    ...(existsSync(hints) ? readdirSync(hints).filter((name) => !name.startsWith('.')) : []).map((name) =>
      join(hints, name),
    ),
  ];
  return hashOf(...paths.flatMap((path) => [path, readIfThere(path) ?? '']));
}
