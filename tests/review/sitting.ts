import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { launch } from '../report/browser.ts';
import { grade } from '../support/index.ts';

export const PATIENCE = { timeout: 120_000, interval: 100 };

/** `grade review` as a marker starts it, and its page's requests. */
export async function sitting(cwd, marker, flags = ['out', '--no-sandbox']) {
  const server = grade(['review', ...flags, '--no-open', '--marker', marker], { cwd, forceKillAfterDelay: false });
  onTestFinished(async () => {
    server.kill('SIGINT');
    await server;
  });
  const failed = server.then(({ all }) => [all]);
  const [first] = await Promise.race([once(createInterface(server.stdout), 'line'), failed]);
  const url = new URL(first);
  const send = (path, { body, headers = {}, search = url.search } = {}) =>
    new Promise((resolve, reject) => {
      const sent = request(
        `${url.origin}${path}${search}`,
        { method: body ? 'POST' : 'GET', headers, agent: false },
        async (response) => {
          const text = Buffer.concat(await response.toArray()).toString();
          const isJson = response.headers['content-type']?.includes('json');
          resolve({ status: response.statusCode, headers: response.headers, text, ...(isJson && JSON.parse(text)) });
        },
      );
      sent.on('error', reject).end(body && JSON.stringify(body));
    });
  const student = (slug) => send(`/api/students/${encodeURIComponent(slug)}`);
  return {
    url,
    send,
    student,
    change: async (slug, change) =>
      send(`/api/students/${encodeURIComponent(slug)}`, { body: { about: (await student(slug)).about, change } }),
    item: (body) => send('/api/items', { body }),
    queue: async () =>
      Object.fromEntries((await send('/api/class')).class.students.map(({ slug, needs }) => [slug, needs.join(', ')])),
    caughtUp: () => expect.poll(async () => (await send('/api/class')).progress.state, PATIENCE).toBe('current'),
    end(signal = 'SIGINT') {
      server.kill(signal);
      return server;
    },
  };
}

/** A marker with Chromium and a keyboard. `trouble` gathers errors, and any request that is not to the server. */
export async function atKeyboard(url) {
  const browser = await launch();
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext({ viewport: { width: 1440, height: 900 } })).newPage();
  page.setDefaultTimeout(PATIENCE.timeout);
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('console', (message) => /Failed to load/.test(message.text()) || trouble.push(message.text()));
  page.on('request', (sent) => sent.url().startsWith(`${url.origin}/`) || trouble.push(sent.url()));
  await page.goto(url.href);
  const text = async (selector) => (await page.locator(selector).allInnerTexts()).join('\n');
  const sees = (selector, words) => expect.poll(() => text(selector), PATIENCE).toContain(words);
  return {
    page,
    trouble,
    text,
    sees,
    /** A word in braces is a key, and all else is typed. */
    async keys(typed) {
      for (const [at, part] of typed.split(/\{([A-Z][\w+]+)\}/).entries())
        await (at % 2 ? page.keyboard.press(part) : page.keyboard.type(part));
    },
    async at(name) {
      await sees('#student', name);
      await page.waitForSelector('#code');
    },
    saved: () => page.waitForSelector('#progress:not([data-state=saving])'),
    caughtUp: () => page.waitForSelector('#progress[data-state=current]'),
  };
}
