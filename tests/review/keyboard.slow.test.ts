import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { once } from 'es-toolkit';
import { strFromU8, unzipSync } from 'fflate';
import { expect } from 'vitest';
import { folderWith, grade, testIfWorks } from '../support/index.ts';
import { canvasDownload } from './maze-class.ts';
import { atKeyboard, sitting } from './sitting.ts';

const test = testIfWorks('sh', '-c', 'chromium --version && bwrap --unshare-all --ro-bind / / true');
const LONG = { timeout: 900_000 };

const graded = once(async () => {
  const cwd = canvasDownload();
  const { all } = await grade(['class', 'submissions.zip', '--gradebook', 'sheet.csv', '--out', 'results'], { cwd });
  expect(all).toContain('grade review results');
  return cwd;
});

async function freshClass() {
  const cwd = folderWith();
  cpSync(await graded(), cwd, { recursive: true });
  return cwd;
}

async function firstHalf({ keys, at, sees, saved, text }) {
  await at('Ash, Ada');
  await sees('#waiting', '10 of 10');
  await keys('iNo file comment{Tab}-2{Enter}');
  await sees('.score', '98/100');
  await keys('n');
  await at('Berg, Bo');
  await keys('gan');

  await at('Cole, Cy');
  await sees('.is-warning', 'unused variable');
  const [, screen] = /^Screen (\d+)/.exec(await text('.moment'));
  await keys('r{ArrowLeft}');
  await sees('.moment', `Screen ${screen - 1} of`);
  await keys('1l{Enter}Never used: <b>remove</b> it.{Enter}c=Good, but for the exit.{Enter}');
  await sees('.is-comment', 'Never used: <b>remove</b> it.');
  await keys('n');

  await at('Diaz, Di');
  await keys('t');
  await sees('#screens', 'Which way?');
  await keys('sideways{Enter}');
  await sees('#screens', '› sideways');
  await keys('{Escape}fm12{Enter}n');

  await at('Eze, Ed');
  await sees('#queue [aria-current]', '60 points pending');
  await keys('gh{Control+End}words: { up: haut, down: bas, left: gauche, right: droite }{Control+Enter}');
  await saved();
}

async function secondHalf({ keys, at, sees, page, caughtUp }) {
  await keys('/fox{Enter}/{Escape}');
  await at('Fox, Flo');
  await sees('.is-suspect', '<img src=x onerror=alert(1)>');
  expect(await page.locator('img').count()).toBe(0);
  await keys('fPy1n');
  await at('Gill, Gus');
  await keys('gad-3{Tab}Handed in by e-mail{Enter}');
  await sees('#makeup', 'adjusted −3');
  await keys('n');
  await at('Hart, Hal');
  await keys('s');
  await sees('#alike [aria-current]', 'bergbo · harthal');
  await sees('#alike .matched', 'std::');
  await keys('{Escape}gan');
  await at('Ito, Io');
  await keys('gu1n');
  await at('Jung, Jo');
  await keys('ge{Enter}{Tab}-3{Enter}');
  await sees('#waiting', '0 of 10');
  await keys('bz');
  await sees('#hand-back a', 'feedback.zip');
  await caughtUp();
  const fetched = {};
  for (const name of ['gradebook.csv', 'feedback.zip']) {
    const download = page.waitForEvent('download');
    await keys('{Tab}{Enter}');
    expect((await download).suggestedFilename()).toBe(name);
    fetched[name] = readFileSync(await (await download).path());
  }
  return fetched;
}

function expectAllHandedBack(fetched, cwd) {
  for (const [name, bytes] of Object.entries(fetched)) expect(readFileSync(join(cwd, 'results', name))).toEqual(bytes);
  const rows = parse(fetched['gradebook.csv'], { columns: true, bom: true }).filter(({ ID }) => ID);
  expect(Object.fromEntries(rows.map((row) => [row.Student, Number(row['Maze (77)'])]))).toEqual({
    'Ash, Ada': 85 + 12,
    'Berg, Bo': 85 + 15 + 15,
    'Cole, Cy': 83 + 12,
    'Diaz, Di': 80 + 12,
    'Eze, Ed': 85 + 15,
    'Fox, Flo': 85 - 4 - 30 + 12,
    'Gill, Gus': 85 + 15 + 5 - 3,
    'Hart, Hal': 85 + 15 + 15,
    'Ito, Io': 81 + 12,
    'Jung, Jo': 85 + 15,
  });
  const entries = unzipSync(fetched['feedback.zip']);
  expect(Object.keys(entries)).toHaveLength(10);
  const pageOf = (id) => {
    const [, inner] = Object.entries(entries).find(([name]) => name.includes(`_${id}_${id + 9000}_`));
    return strFromU8(Object.values(unzipSync(inner))[0]);
  };
  for (const words of [
    'No file comment',
    'Never used: &lt;b>remove&lt;/b> it.',
    '=Good, but for the exit.',
    'int bonus;',
  ])
    expect(pageOf(103)).toContain(words);
  expect(pageOf(107)).toContain('Handed in by e-mail');
  expect(pageOf(108)).not.toMatch(/berg|similar/i);
}

test(
  'a Maze class of ten goes from its download to the gradebook and the feedback by keyboard alone',
  LONG,
  async () => {
    const cwd = await freshClass();
    const server = await sitting(cwd, 'Ana', ['results']);
    const marker = await atKeyboard(server.url);
    await firstHalf(marker);
    expectAllHandedBack(await secondHalf(marker), cwd);
    expect(marker.trouble).toEqual([]);
    expect(await server.end()).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('up to date') });
  },
);

test('and loses nothing when the server is killed half-way', LONG, async () => {
  const cwd = await freshClass();
  const first = await sitting(cwd, 'Ana', ['results']);
  const before = await atKeyboard(first.url);
  await firstHalf(before);
  await first.end('SIGKILL');
  // Whatever is there to upload has every mark.
  const gradebook = join(cwd, 'results', 'gradebook.csv');
  expect(!existsSync(gradebook) || /"Eze, Ed",105,A,100/.test(readFileSync(gradebook, 'utf8'))).toBe(true);
  await before.keys('cToo late.{Enter}');
  await before.sees('#alerts', 'The server has stopped');
  await before.sees('#alerts', 'ezeed: comment "Too late."');

  const after = await atKeyboard((await sitting(cwd, 'Ana', ['results'])).url);
  await after.sees('#waiting', '5 of 10');
  expectAllHandedBack(await secondHalf(after), cwd);
  expect(after.trouble).toEqual([]);
});
