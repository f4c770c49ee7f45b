import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { renderStudentPage } from '../../src/app/report/html/student-page.ts';
import { classOf, GOOD, under, WAITS } from '../support/class.ts';
import { failureWith, PLAYED, reportOf, unchecked } from '../support/findings.ts';
import { example, filesOf, fileWith, folderWith, testIfWorks } from '../support/index.ts';
import { launch } from './browser.ts';

testIfWorks('chromium', '--version')('the class page and the student pages work in a browser, offline', async () => {
  const course = classOf(
    folderWith({
      ...under('ada/', GOOD),
      ...under('<b>ben/', WAITS),
      ...under('cy/', WAITS),
      ...under('di/', filesOf(example('pacman', 'leaky-with-global'))),
      'ed/game.cpp': '#error </pre><img src=x onerror=alert(1)>',
    }),
    '--no-sandbox',
  );
  course.mark('student,oral\ndi,25\n');
  await course.run();
  const browser = await launch();
  try {
    const page = await (await browser.newContext({ offline: true })).newPage();
    const trouble = [];
    page.on('pageerror', (error) => trouble.push(error.message));
    page.on('console', (message) => trouble.push(message.text()));
    page.on('request', (request) => request.isNavigationRequest() || trouble.push(request.url()));
    const texts = (selector) => page.locator(selector).allInnerTexts();
    const index = pathToFileURL(join(course.out, 'index.html')).href;

    await page.goto(index);
    expect((await texts('#mistakes tr:nth-child(2) td')).slice(0, 2)).toEqual(['2', 'ghost-bounce']);
    expect(await page.innerText('#queue')).toMatch(/Does not compile. \(1\)\s+ed/);
    expect((await texts('.bin span:first-child')).join('')).toBe('1121');
    await page.getByRole('button', { name: 'Score' }).click();
    expect(await texts('#students tbody td:first-child')).toEqual(['ed', 'di', '<b>ben', 'cy', 'ada']);

    await page.locator('#students').getByText('<b>ben').click();
    await page.waitForSelector('.moment');
    expect(await page.innerText('h1')).toBe('<b>ben');
    expect(await page.locator('.failure[open] td.differs').count()).toBe(4);
    await page.locator('.replay').first().scrollIntoViewIfNeeded();
    await page.keyboard.press('ArrowLeft');
    expect([await page.innerText('.moment'), await page.locator('.failure[open] td.differs').count()]).toEqual([
      'Start',
      0,
    ]);
    await page.keyboard.press('ArrowRight');
    expect(await page.innerText('.moment')).toMatch(/^Turn 1 of 1/);

    await page.goto(new URL('students/di.html', index).href);
    expect(await texts('#ledger .number')).toEqual(['120', '−3', '−10', '+25', '132']);
    await page.goto(new URL('students/ed.html', index).href);
    expect([await page.innerText('pre'), await page.locator('img').count()]).toEqual([
      expect.stringContaining('<img src=x'),
      0,
    ]);
    expect(trouble).toEqual([]);
  } finally {
    await browser.close();
  }
});

testIfWorks('chromium', '--version')(
  "a page steps through a program's screens, and reads without a script",
  async () => {
    const { checks, causes } = failureWith(PLAYED);
    const review = [{ kind: 'feature', text: 'Is <i> a trap?', rules: ['r2'], screen: 'H <img src=z>' }];
    const report = reportOf({ checks: [...checks, ...unchecked(['r2'])], causes, review });
    const url = pathToFileURL(fileWith('ada.html', renderStudentPage(report))).href;
    const event = String.raw`_H_ </pre><img src=x>\x1b[2J\x9b`;
    const browser = await launch();
    try {
      const page = await (await browser.newContext({ offline: true })).newPage();
      const trouble = [];
      page.on('pageerror', (error) => trouble.push(error.message));
      const shown = () => page.locator('.moment, .replay figcaption, .replay pre').allInnerTexts();
      const opening = ['Screen 2 of 4, after "d"', '✗ It happened here', event];

      await page.goto(url);
      await page.locator('.replay').scrollIntoViewIfNeeded();
      expect(await shown()).toEqual(opening);
      for (const key of ['ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
      expect(await shown()).toEqual(['Screen 1 of 4', 'Your screen', 'H$_']);
      await page.getByRole('button', { name: 'Where it happened' }).click();
      expect(await shown()).toEqual(opening);
      await page.getByRole('button', { name: 'Next' }).click();
      expect(await shown()).toEqual(['Screen 3 of 4, after "<b>"', 'Your screen', '(nothing appeared)']);
      for (const key of ['ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
      expect(await shown()).toEqual(['Screen 4 of 4, after "q"', 'Your screen', 'Gold: 0']);
      expect(await page.innerText('#questions li')).toMatch(
        /^Is <i> a trap\?\s+2 points depend on this \(r2\)\.\s+The screen that raised it\s+H <img src=z>/,
      );
      expect([await page.locator('img').count(), trouble]).toEqual([0, []]);

      const plain = await (await browser.newContext({ offline: true, javaScriptEnabled: false })).newPage();
      await plain.goto(url);
      expect(await plain.locator('.failure figure pre').allInnerTexts()).toEqual(['H$_', event, 'Gold: 0']);
    } finally {
      await browser.close();
    }
  },
);
