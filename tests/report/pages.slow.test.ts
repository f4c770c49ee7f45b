import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect } from 'vitest';
import { findTool } from '../../src/host/tools.ts';
import { classOf, GOOD, under, WAITS } from '../support/class.ts';
import { example, filesOf, folderWith, testIfWorks } from '../support/index.ts';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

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
  const browser = await chromium.launch({ executablePath: findTool('chromium'), args: QUIET });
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
