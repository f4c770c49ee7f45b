import { chmodSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function setup() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'grade-tests-')));
  chmodSync(root, 0o755);
  process.env.TMPDIR = root;
  process.env.GRADE_CACHE = join(root, 'cache');
  return () => rmSync(root, { recursive: true, force: true });
}
