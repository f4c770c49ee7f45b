import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The same from the bundle in `dist` and from this file in `src`. */
const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));

export function packagePath(...parts: string[]): string {
  return join(ROOT, ...parts);
}

export function packageVersion(): string {
  const manifest = packagePath('package.json');
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')).version : 'unknown';
}
