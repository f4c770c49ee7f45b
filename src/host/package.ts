import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const HERE = dirname(fileURLToPath(import.meta.url));
/** This code runs from a bundle in `dist`, or in tests from `src/host`. */
const ROOT = join(HERE, basename(HERE) === 'dist' ? '..' : '../..');

export function packagePath(...parts: string[]): string {
  return join(ROOT, ...parts);
}

export function packageVersion(): string {
  const manifest = packagePath('package.json');
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')).version : 'unknown';
}
