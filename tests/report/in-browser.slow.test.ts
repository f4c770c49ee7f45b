import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { afterAll, expect } from 'vitest';
import { renderClassPage } from '../../src/app/classroom/class-page.ts';
import { renderStudentPage } from '../../src/app/report/html/student-page.ts';
import { packagePath } from '../../src/host/package.ts';
import { fileWith, testIfWorks } from '../support/index.ts';
import { assignment } from '../support/model.ts';
import { launch } from './browser.ts';
import { course, failed, failing, GAME, marked, rowOf } from './fixtures.ts';

const test = testIfWorks('chromium', '--version');
const TWO_GAMES = failing([failed('one', 'r1', GAME), failed('two', 'r2', GAME)]);
const [FIRST, LAST] = ['Turn 1 of 2, after "d"', 'Turn 2 of 2, after "s"'];

let browser = null;
afterAll(() => browser?.close());

async function open(html, width = 1000, height = 400) {
  browser ??= await launch();
  const page = await (await browser.newContext({ offline: true, viewport: { width, height } })).newPage();
  await page.goto(pathToFileURL(fileWith('page.html', html)).href);
  return page;
}

const moments = (page) => page.locator('.moment').allInnerTexts();
const boxesOf = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

test('an arrow key moves only a replay that is in sight', async () => {
  const page = await open(renderStudentPage(TWO_GAMES));
  await page.keyboard.press('ArrowLeft');
  expect(await moments(page)).toEqual([LAST, LAST]);
  await page.locator('#ledger').getByText('r2', { exact: true }).click();
  await page.keyboard.press('ArrowLeft');
  expect(await moments(page)).toEqual([LAST, FIRST]);
  await page.evaluate(() => scrollTo(0, 0));
  await page.keyboard.press('ArrowLeft');
  expect(await moments(page)).toEqual([LAST, FIRST]);
});

test('the keys are promised only where there is something to step', async () => {
  const promises = async (evidence) =>
    (await (await open(renderStudentPage(failing([failed('one', 'r1', evidence)])))).innerText('body')).includes('→');
  expect([await promises(GAME), await promises({}), await promises({ turn: 0, actual: GAME.actual })]).toEqual([
    true,
    false,
    false,
  ]);
});

test('a replay has numbers, a legend and headings, and two 9x9 boards fit a phone, also when folded', async () => {
  const report = failing([failed('one', 'r1', GAME)]);
  report.checks.push(failed('two', 'r1', GAME));
  report.rules[0].statement = 'A ghost that is blocked turns round and steps in the same turn.';
  const page = await open(renderStudentPage(report), 390);
  await page.getByText('1 more for r1').click();
  await page.locator('summary b', { hasText: 'two' }).click();
  await page.locator('.board').nth(3).waitFor();
  const boards = await boxesOf(page, '.board');
  expect([boards[1].top, boards[3].top]).toEqual([boards[0].top, boards[2].top]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect((await boxesOf(page, '#rules td.prose'))[0].width).toBeGreaterThan(300);
  const board = page.locator('.board').first();
  expect((await board.locator('th').allInnerTexts()).join('')).toBe('012345678012345678');
  expect(await board.locator('tr').nth(4).locator('td').nth(1).getByLabel('Heading left').count()).toBe(1);
  expect(await page.innerText('.legend')).toMatch(/@\s+ghost/);
});

test('rendered live, a replay steps with no setup, but not from a field, and starts afresh for another report', async () => {
  const contents = `
    import { h, render } from 'preact';
    import { Failures } from './src/app/report/html/parts/failures.tsx';
    window.show = (report) => render(h(Failures, { report }), document.querySelector('main'));`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: packagePath() },
    bundle: true,
    write: false,
  }).outputFiles;
  const page = await open('<meta charset="utf-8"><input><main></main>', 1000, 900);
  await page.addScriptTag({ content: text });
  const show = (report) => page.evaluate((one) => window.show(one), report);
  const report = failing([failed('one', 'r1', GAME)]);
  await show(report);
  await page.locator('input').press('ArrowLeft');
  expect(await moments(page)).toEqual([LAST]);
  await page.locator('input').blur();
  await page.keyboard.press('ArrowLeft');
  await show(report);
  expect(await moments(page)).toEqual([FIRST]);
  await show({ ...report, submission: 'ben' });
  expect(await moments(page)).toEqual([LAST]);
});

test("on a phone the histogram's bars share a baseline, and a name stays on one line", async () => {
  const rows = [0, 55, 100, 120].map((score) => ({ ...rowOf('Ada Lovelace', TWO_GAMES), score }));
  const page = await open(renderClassPage(rows, assignment), 390);
  const bars = await boxesOf(page, '.bar');
  expect([bars.length, new Set(bars.map(({ bottom }) => Math.round(bottom))).size]).toEqual([13, 1]);
  expect((await boxesOf(page, '#students tbody tr'))[0].height).toBeLessThan(45);
  expect((await boxesOf(page, '#students .sum')).at(-1).right).toBeLessThanOrEqual(390);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('a thousand students can be searched, and sorted by a signed column', async () => {
  const rows = Array.from({ length: 998 }, (_, index) => rowOf(`s${index}`, TWO_GAMES));
  const late = (name, daysLate) => rowOf(name, marked(TWO_GAMES, { daysLate, manual: { oral: 30 } }));
  const page = await open(
    renderClassPage([...rows, { ...late('Émile Zola', 1), id: 'u4711' }, late('Zoe', 2)], course),
  );
  const shown = () => page.locator('#students tbody tr:not([hidden]) a').allTextContents();
  for (const words of ['zola EMILE', 'u4711']) {
    await page.fill('#search', words);
    expect([await shown(), await page.innerText('#found')]).toEqual([['Émile Zola'], '1 of 1000']);
  }
  await page.fill('#search', 'no mark');
  expect(await page.innerText('#found')).toBe('998 of 1000');
  await page.fill('#search', '');
  await page.getByRole('button', { name: 'Late' }).click();
  expect((await shown()).slice(0, 3)).toEqual(['Zoe', 'Émile Zola', 's0']);
});
