// Writes schemas/ from the validators. A test fails while they differ.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';

mkdirSync('schemas', { recursive: true });
for (const name of [...readdirSync('cases'), 'program']) {
  for (const kind of ['scenario', 'assignment']) {
    writeFileSync(
      `schemas/${name}-${kind}.json`,
      execFileSync(process.execPath, ['dist/grade.js', 'schema', kind, '--assignment', name]),
    );
  }
}
