import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith, grade, testOnLinux } from '../support/index.ts';
import { sitting } from './sitting.ts';
import { smallClass } from './small-class.ts';

const at = await smallClass();
const PATHS = [
  '/',
  '/review.js',
  '/api/class',
  '/api/students/ada',
  '/api/students/ada/source',
  '/api/pairs',
  '/oral/ada',
  '/page/ada',
  '/files/grades.csv',
];

test('every path needs the token, our own Host, and our own Origin or none', async () => {
  const { send, url } = await sitting(at.cwd, 'Ana');
  const statuses = async (options) => [
    ...new Set(await Promise.all(PATHS.map(async (path) => (await send(path, options)).status))),
  ];
  expect(await statuses({})).toEqual([200]);
  expect(
    await statuses({ headers: { host: `localhost:${url.port}`, origin: `http://localhost:${url.port}` } }),
  ).toEqual([200]);
  for (const options of [
    { search: '' },
    { search: url.search.slice(0, -1) },
    { search: `${url.search.slice(0, -1)}%C3%A9` },
    { headers: { host: `course.example:${url.port}` } },
    { headers: { host: '127.0.0.1:1' } },
    { headers: { origin: 'http://course.example' } },
    { headers: { origin: 'null' } },
  ])
    expect(await statuses(options)).toEqual([403]);
  const change = { about: (await send('/api/students/ada')).about, change: { kind: 'full' } };
  expect((await send('/api/students/ada', { body: change, headers: { origin: 'http://course.example' } })).status).toBe(
    403,
  );
  expect((await send('/api/students/ada')).entries).toEqual([]);
});

test('it hands out only the class tables, and refuses a request past the limit', async () => {
  const { send } = await sitting(at.cwd, 'Ana');
  for (const path of ['/files/ledger.json', '/files/..%2Fsheet.csv', '/api/students/..%2Fledger', '/page/nobody'])
    expect((await send(path)).status).toBeGreaterThanOrEqual(400);
  // It is refused before it has been sent.
  expect((await send('/api/items', { body: {}, headers: { 'content-length': '1100000' } })).status).toBe(413);
  expect((await send('/')).headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
});

testOnLinux()('it listens on loopback alone, with a new token each time', async () => {
  const [first, second] = [await sitting(at.cwd, 'Ana'), await sitting(at.cwd, 'Ana')];
  const port = Number(first.url.port).toString(16).toUpperCase().padStart(4, '0');
  const sockets = readFileSync('/proc/net/tcp', 'utf8')
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  expect(sockets.flatMap(([, local, , state]) => (state === '0A' && local.endsWith(port) ? local : []))).toEqual([
    `0100007F:${port}`,
  ]);
  expect(first.url.search).not.toBe(second.url.search);
  const taken = await grade(['review', 'out', '--no-open', '--port', first.url.port], { cwd: at.cwd });
  expect(taken).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('it is in use') });
});

test.each([
  [['class'], 'class holds no results'],
  [['out', '--port', '70000'], 'at most 65535'],
  [['out', '--marker', ' '], 'say who is marking'],
])('grade review %j is refused', async (words, message) => {
  expect(await grade(['review', ...words, '--no-open'], { cwd: at.cwd })).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('with no browser to start, it says so and goes on serving', async () => {
  const env = { PATH: folderWith(), BROWSER: '' };
  const server = grade(['review', 'out', '--no-sandbox'], { cwd: at.cwd, env });
  let [stdout, stderr] = ['', ''];
  server.stdout.on('data', (text) => {
    stdout += text;
  });
  server.stderr.on('data', (text) => {
    stderr += text;
  });
  try {
    await expect.poll(() => stderr, { timeout: 100_000 }).toContain('no browser could be started');
    expect((await fetch(stdout.split('\n')[0])).status).toBe(200);
  } finally {
    server.kill('SIGINT');
    await server;
  }
});
