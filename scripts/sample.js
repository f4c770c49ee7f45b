// Remakes reports/sample from the examples, and the picture of a student's page. It needs Chromium.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const OUT = 'reports/sample';
const download = mkdtempSync(join(tmpdir(), 'sample-'));
for (const name of ['correct', 'ghost-waits-at-wall', 'leaky-with-global'])
  cpSync(`examples/pacman/${name}`, join(download, name), { recursive: true });
mkdirSync(join(download, 'missing-semicolon'));
writeFileSync(
  join(download, 'missing-semicolon', 'game.cpp'),
  '#include "lab6.h"\nGame* NewGame(int, int) { return new Game }\n',
);

rmSync(OUT, { recursive: true, force: true });
spawnSync(process.execPath, ['dist/grade.js', 'class', download, '--out', OUT], { stdio: 'inherit' });
for (const path of [download, `${OUT}/records`, `${OUT}/ledger.json`, `${OUT}/history.csv`])
  rmSync(path, { recursive: true });
// The pages say all that the JSON does, in a third of the size.
execFileSync('sh', ['-c', `rm ${OUT}/students/*.json`]);

const quiet = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const picture = [
  '--headless',
  '--disable-gpu',
  '--no-sandbox',
  '--hide-scrollbars',
  '--window-size=1040,1075',
  '--screenshot=docs/student-page.png',
];
execFileSync('chromium', [...quiet, ...picture, resolve(OUT, 'students', 'ghost-waits-at-wall.html')], {
  stdio: 'ignore',
});
