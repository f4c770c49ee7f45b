// What a script's name and text tell: its language, and the files that it imports.

import { posix } from 'node:path';
import { uniq } from 'es-toolkit';
import type { SubmittedFile } from '../../api/submission.ts';
import { decodeLines } from '../decode.ts';

/** `other` is whatever its `#!` line names. */
export type Language = 'python' | 'javascript' | 'other';

const PYTHON_IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+([.\p{L}\w]+)[ \t]+)?import[ \t]+(\([^()]{0,2000}\)|[^\n#;]+)/gmu;
const JAVASCRIPT_IMPORT = /\b(?:require\s*\(|import\s*\(?|from)\s*['"`](\.{1,2}\/[^'"`\n\0]{1,200})['"`]/g;

export function languageOf({ path, bytes }: SubmittedFile): Language | undefined {
  if (/\.py[3w]?$/i.test(path)) return 'python';
  if (/\.[cm]?js$/i.test(path)) return 'javascript';
  const line = /^\ufeff?#!(.*)/.exec(bytes.toString('utf8', 0, 256))?.[1];
  if (line === undefined) return undefined;
  if (/\bpython[\d.]*\b/.test(line)) return 'python';
  return /\bnode(js)?\b/.test(line) ? 'javascript' : 'other';
}

/** Every path within the hand-in that one of its imports could mean. */
export function importedPaths(file: SubmittedFile): string[] {
  const language = languageOf(file);
  if (language !== 'python' && language !== 'javascript') return [];
  const find = language === 'python' ? pythonImports : javascriptImports;
  const paths = find(decodeLines(file.bytes), posix.dirname(file.path));
  return uniq(paths).filter((path) => !path.startsWith('../') && path !== file.path);
}

function pythonImports(text: string, folder: string): string[] {
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from = '', list = '']) => {
    const dots = /^\.*/.exec(from)?.[0].length ?? 0;
    const roots = dots > 0 ? [posix.join(folder, '../'.repeat(dots - 1))] : [folder, '.'];
    return list.split(',').flatMap((item) => {
      const parts = `${from}.${/[.\p{L}\w]+/u.exec(item)?.[0] ?? ''}`.split('.').filter(Boolean).slice(0, 10);
      const modules = parts.flatMap((_, last) => roots.map((root) => posix.join(root, ...parts.slice(0, last + 1))));
      return modules.flatMap((module) => [`${module}.py`, `${module}/__init__.py`]);
    });
  });
}

function javascriptImports(text: string, folder: string): string[] {
  return [...text.matchAll(JAVASCRIPT_IMPORT)].flatMap(([, name = '']) =>
    ['', '.js', '.json', '/index.js'].map((ending) => posix.join(folder, name + ending)),
  );
}
