// Remakes docs/review.png: `grade review` on a small Pac-Man class, half-way through marking. It needs Chromium.
// Given a path, it puts the same in dark colours there.
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execaNode } from 'execa';
import { chromium } from 'playwright-core';
import which from 'which';

const SLIPS = {
  ada: [],
  ben: ['game->score--;', ''],
  cy: ['if (game->foodCount == 0)', 'if (game->foodCount == 1)'],
  di: [],
  ed: ['new Game();', 'new Game()'],
  flo: ['powerLeft = CAPSULE_DURATION', 'powerLeft += CAPSULE_DURATION'],
};
const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

const folder = mkdtempSync(join(tmpdir(), 'picture-'));
const [download, results] = ['class', 'results'].map((name) => join(folder, name));
for (const [name, [before = '', after = '']] of Object.entries(SLIPS)) {
  cpSync('examples/pacman/correct', join(download, name), { recursive: true });
  const game = join(download, name, 'game.cpp');
  writeFileSync(game, readFileSync(game, 'utf8').replace(before, after));
}
await execaNode('dist/grade.js', ['class', download, '--out', results], { reject: false });

const server = execaNode('dist/grade.js', ['review', results, '--no-open', '--marker', 'Ana']);
const [url] = await once(createInterface(server.stdout), 'line');
const browser = await chromium.launch({ executablePath: which.sync('chromium'), args: QUIET });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(url);
for (const keys of [
  'gn',
  'iCould not explain a function\t-4\n',
  'iNeeded a hint to trace a turn\t-2\n',
  'n',
  '2l\nWhen is the last food eaten?\ncA clear explanation of the ghosts.\n',
]) {
  await page.waitForSelector('#code');
  for (const key of keys) await page.keyboard.press(key === '\t' ? 'Tab' : key);
  await page.waitForSelector('#progress[data-state=current]');
}
for (const [colorScheme, path] of [
  ['light', 'docs/review.png'],
  ['dark', process.argv[2]],
].filter(([, path]) => path)) {
  await page.emulateMedia({ colorScheme });
  await page.screenshot({ path });
}
await browser.close();
server.kill('SIGINT');
await server;
rmSync(folder, { recursive: true });
