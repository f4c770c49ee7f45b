import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { expect, onTestFinished, vi } from 'vitest';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { Player } from '../../src/app/review/play/player.ts';
import { requestFor } from '../../src/app/review/play/request-for.ts';
import { findTool } from '../../src/host/tools.ts';
import { createWorkspace } from '../../src/host/workspace.ts';
import { failures, fileWith, folderWith, grade, testWithSandbox } from '../support/index.ts';
import { courseWith, inC } from '../support/runs.ts';
import { gradedSeatAt, seatAt, texts, workAt } from './play-support.ts';

const test = testWithSandbox();
const COURSE = courseWith();
const START = { seed: 1, lines: [] };
const ECHO_IN_C = inC(
  'char line[2000]; while (printf("> "), fgets(line, sizeof line, stdin)) fprintf(stderr, "got %s", line); printf("bye %s", argv[1]); return 2;',
);
const ECHO_IN_PYTHON = {
  'main.py':
    'import sys\ntry:\n  while True: print("got", input("> "), file=sys.stderr)\nexcept EOFError:\n  print("bye", sys.argv[1])\n  sys.exit(2)\n',
};

function executableOf(files, ...flags) {
  const folder = folderWith(files);
  execaSync('gcc', ['main.c', ...flags, '-o', 'program'], { cwd: folder });
  return join(folder, 'program');
}

test.for([
  ['C', () => folderWith(ECHO_IN_C)],
  [
    'C++',
    () =>
      fileWith(
        'main.cpp',
        '#include <iostream>\nint main(int, char **argv) { std::string line; while (std::cout << "> ", getline(std::cin, line)) std::cerr << "got " << line << "\\n"; std::cout << "bye " << argv[1]; return 2; }',
      ),
  ],
  ['Python', () => folderWith(ECHO_IN_PYTHON)],
  [
    'JavaScript',
    () =>
      fileWith(
        'main.js',
        "process.stdout.write('> '); require('readline').createInterface({ input: process.stdin }).on('line', (line) => { console.error('got', line); process.stdout.write('> '); }).on('close', () => { console.log('bye', process.argv[2]); process.exitCode = 2; });",
      ),
  ],
  ['a static executable', () => executableOf(ECHO_IN_C, '-static')],
  ["a course's commands", () => folderWith(ECHO_IN_C), { build: 'gcc main.c -o echo', run: './echo' }],
])('%s prompts, takes a line and waits, until its input ends', async ([, pathOf, settings]) => {
  const play = seatAt(pathOf(), settings ? courseWith(settings) : COURSE);
  const request = { lines: ['a b', 'é'], args: ['now'] };
  expect(await play()).toEqual({ screens: [{ text: '>' }] });
  expect(await play(request)).toEqual({
    screens: [{ text: '>' }, { input: 'a b', text: 'got a b\n>' }, { input: 'é', text: 'got é\n>' }],
  });
  const ended = await play({ ...request, endsInput: true });
  expect(ended).toMatchObject({ ending: 'The program exited with status 2.' });
  expect([texts(ended).at(-1), ended.note]).toEqual(['got é\n> bye now', undefined]);
});

test.for([
  ['C', inC('srand(time(0)); printf("%d", rand());', '#include <time.h>')],
  [
    'C++',
    { 'main.cpp': '#include <iostream>\n#include <random>\nint main() { std::cout << std::random_device()(); }' },
  ],
  ['Python', { 'main.py': 'import random, time\nprint(random.random(), time.time())' }],
  ['JavaScript', { 'main.js': 'console.log(Math.random(), Date.now())' }],
])('the seed fixes chance and the date in %s', async ([, files]) => {
  const play = seatAt(folderWith(files), COURSE);
  const [one, same, other] = (await Promise.all([5, 5, 6].map((seed) => play({ seed })))).map(texts);
  expect(one).toEqual(same);
  expect(one).not.toEqual(other);
});

test.for([
  [
    'a sanitizer',
    inC('getchar(); char *p = malloc(1); free(p); puts("so far"); return *p;'),
    /after freeing/,
    /^so far$/,
  ],
  ['an endless loop', inC('getchar(); puts("so far"); for (volatile int n;;) n = 1;'), /CPU time limit/, /^so far$/],
  ['a program that names itself', inC('getchar(); printf("usage: %s", argv[0]);'), /status 0/, /^usage: \.\/program$/],
  ['a flood', inC('getchar(); for (;;) puts("again and again and again");'), /output limit/, /^…\nagain/],
  ['an exception', { 'main.py': 'input()\n1 / 0' }, /ZeroDivisionError.*\(main\.py:2\)\.$/, /File "main.py", line 2/],
])('%s ends the run, with what was printed and no path of this machine', async ([, files, ending, last]) => {
  const played = await seatAt(folderWith(files), COURSE)(['a', 'b']);
  expect(played).toEqual({
    screens: [{ text: '' }, { input: 'a', text: expect.stringMatching(last) }],
    ending: expect.stringMatching(ending),
  });
  expect(played.screens[1].text).not.toContain(process.env.TMPDIR);
});

test("a failure's request gives its whole input, arguments and files", async () => {
  const sum = (start) =>
    inC(
      `int sum = ${start} + argc, n; FILE *more = fopen("more.txt", "r"); while (scanf("%d", &n) == 1) sum += n; if (more && fscanf(more, "%d", &n)) sum += n; printf("%d", sum);`,
    );
  const course = courseWith(
    { model: 'model' },
    {
      'model/main.c': sum(0)['main.c'],
      'a.yaml': 'title: Short\nargs: [x]\ninput: [1, 2]',
      'b.yaml': `title: Long\ninput: [${Array(40).fill(1)}]`,
      'c.yaml': 'title: Files\nargs: [x, y]\ninput: [5]\nfinalNewline: false\nfiles: { more.txt: [70] }',
    },
  );
  expect((await grade(['record', course])).exitCode).toBe(0);
  const { report, play } = await gradedSeatAt(folderWith(sum(1000)), course);
  const requests = failures(report).map(requestFor);
  expect(requests[0]).toEqual({ seed: 1, lines: ['1', '2'], args: ['x'], endsInput: true });
  expect((await Promise.all(requests.map(play))).map((played) => texts(played).at(-1))).toEqual([
    '1005',
    '1041',
    '1078',
  ]);
  expect(texts(await play({ check: 'none' }))).toMatch(/no check called none/);
});

test('a request is played up to the limits, and refused beyond them', async () => {
  const play = seatAt(folderWith(ECHO_IN_C), COURSE);
  const { screens } = await play([...Array(1999).fill('a'), 'é'.repeat(500)]);
  expect([screens.length, screens.at(-1).text.match(/é/g).length]).toEqual([2001, 500]);
  const beyond = [
    Array(2001).fill('a'),
    ['a', 'é'.repeat(501)],
    ['a\nb'],
    { args: ['\0'] },
    { seed: -1 },
    { seed: 0.5 },
  ];
  expect((await Promise.all(beyond.map(play))).map(texts)).toEqual(
    [/most 2000 lines/, /^Line 2 is longer than 1000 bytes/, /^Line 1 holds/, /^Argument 1 holds/, /seed/, /seed/].map(
      (problem) => expect.stringMatching(problem),
    ),
  );
});

test('the last four builds are kept, and close leaves none, even in mid-play', async () => {
  const [own, assignment] = [new Player({ sandbox: true }), loadAssignment(COURSE)];
  const root = dirname(createWorkspace());
  const before = readdirSync(root);
  const opened = [];
  const play = async (key) => {
    const work = workAt(fileWith('main.py', `print(${key})`), assignment);
    return texts(await own.play({ ...work, key, open: () => opened.push(key) && work.open() }, assignment, START));
  };
  for (const key of '1234151') expect(await play(key)).toEqual([key]);
  await play('2');
  expect(opened.join('')).toBe('123452');
  const crowd = [...'678906'];
  expect(await Promise.all(crowd.map(play))).toEqual(crowd.map((key) => [key]));

  const last = play('3');
  await vi.waitUntil(() => opened.at(-1) === '3', { timeout: 60_000 });
  await own.close();
  expect(readdirSync(root).filter((name) => !before.includes(name))).toEqual([]);
  expect([await last, await play('3')]).toEqual([['3'], 'The review has ended.']);
});

test('without bubblewrap nothing is run, unless the sandbox is turned off', async () => {
  const assignment = loadAssignment(COURSE);
  const work = workAt(fileWith('main.js', 'console.log("ran")'), assignment);
  const folder = folderWith();
  for (const tool of ['g++', 'as', 'ld']) execaSync('ln', ['-s', findTool(tool), folder]);
  vi.stubEnv('PATH', folder);
  onTestFinished(() => vi.unstubAllEnvs());
  const played = [];
  for (const own of [true, false].map((sandbox) => new Player({ sandbox })))
    played.push(texts(await own.play(work, assignment, START).finally(() => own.close())));
  expect(played).toEqual([expect.stringMatching(/needs the sandbox/), ['ran']]);
});
