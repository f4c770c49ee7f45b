import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CompileError, GraderError } from '../../src/api/errors.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { startLauncher } from '../../src/app/pipeline/launcher.ts';
import { Patience } from '../../src/games/program/running/patience.ts';
import { withRunnable } from '../../src/games/program/running/prepare.ts';
import { DEFAULT_LIMITS } from '../../src/host/process/limits.ts';
import { openSubmission } from '../../src/host/submission/open.ts';
import { shareSandboxes } from '../../src/kit/runs/workbench.ts';
import { folderWith, testOnLinux, testWithSandbox } from '../support/index.ts';
import { courseWith, eachCase, inC, inCases, outputsOf, runsOf, script } from '../support/runs.ts';

const sandboxed = testWithSandbox();
const limits = { run: { cpuSeconds: 0.3, idleSeconds: 0.2, memoryMb: 64, outputKb: 16, fileMb: 1, scratchMb: 2 } };

describe('a run leaves nothing for the next', () => {
  const MARK = 'FILE *f = fopen(argv[1], "r"); printf("%d%d", f != NULL, count++); fclose(fopen(argv[1], "w"));';
  const twice = (path) => [{ args: [path] }, { args: [path] }];

  test.each([true, false])('in its folder or its memory, with sandbox %s', async (sandbox) => {
    const scripts = [...twice('mark'), { args: ['mark'], files: { mark: '' } }, ...twice('../mark')];
    expect(await outputsOf(inC(MARK, 'int count;'), scripts, { sandbox })).toEqual(['00', '00', '10', '00', '00']);
  });

  sandboxed('in a locked folder, shared memory or a process', async () => {
    const cases = [
      'printf("%d", mkdir("d", 0700)); fclose(fopen("d/f", "w")); chmod("d", 0);',
      'printf("%d", shmget(7, 64, 01000 | 02000 | 0600) < 0);',
      'printf("%d", system("grep -qs sleep /proc/*/comm") == 0); fflush(stdout); system("setsid sleep 60 & sleep 0.05");',
    ];
    const scripts = eachCase(cases).flatMap((input) => [input, input]);
    const before = 'int mkdir(), chmod(), shmget();';
    expect(await outputsOf(inCases(cases, before), scripts)).toEqual(scripts.map(() => '0'));
  });
});

describe("the course's files", () => {
  const SECRETS = { 'model/a.c': 'int secret;', 'model.py': 'print("secret")', 'tests/a.golden': 'secret' };

  sandboxed('are out of reach of a program, its compiler and a build command', async () => {
    const course = courseWith({}, SECRETS);
    const paths = Object.keys(SECRETS).map((name) => join(course, name));
    const reader = inC('printf("%d", fopen(argv[1], "r") != NULL);');
    const scripts = [...paths, '/bin/sh'].map((path) => ({ args: [path] }));
    expect(await outputsOf(reader, scripts, { course })).toEqual(['0', '0', '0', '1']);
    await expect(runsOf({ 'b.c': `#include "${paths[0]}"\nint main() {}` }, [''], { course })).rejects.toThrow(
      CompileError,
    );
    const making = courseWith({ build: 'sh make.tool', run: 'cat loot' }, SECRETS);
    const maker = { 'make.tool': `cat ${making}/tests/a.golden > loot; echo end >> loot` };
    expect(await outputsOf(maker, [''], { course: making })).toEqual(['end\n']);
  });

  sandboxed('do not come along with a script that lies among them', async () => {
    const work = { 'ada.js': 'console.log(require("./model.js"))' };
    const course = courseWith({ model: 'model.js' }, { 'model.js': 'module.exports = "secret"', ...work });
    const [run] = await runsOf(join(course, 'ada.js'), [''], { course });
    expect(run).toMatchObject({ output: '', fault: { description: expect.stringContaining('Cannot find module') } });
    const [asCommand] = await runsOf([process.execPath, join(course, 'ada.js')], [''], { course });
    expect(asCommand).toMatchObject({
      output: '',
      fault: { description: expect.stringContaining('Cannot find module') },
    });
    expect(await outputsOf(join(course, 'model.js'), [''], { course })).toEqual(['']);
  });

  sandboxed("an earlier run's input is in no process that a later one can read", async () => {
    const spy = 'for p in /proc/[0-9]*; do [ $p = /proc/$$ ] || { : < $p/mem && echo $p; } 2>/dev/null; done; echo end';
    const files = inC(
      `execl("/bin/bash", "bash", "-c", "${spy}", NULL);`,
      'int execl(const char *, const char *, ...);',
    );
    expect(await outputsOf(files, ['hidden', ''])).toEqual(['end\n', 'end\n']);
  });
});

sandboxed('each limit holds, and the run after it is as usual', async () => {
  const cases = [
    ['for (;;);', { limit: 'cpu' }],
    ["while (getchar() != 'q');", { limit: 'cpu' }],
    ['sleep(60);', { limit: 'idle' }],
    ['for (;;) puts("flood");', { limit: 'output' }],
    ['for (int i = 0; i < 40; i++) if (!fork()) pause(); pause();', { limit: 'processes' }],
    ['memset(malloc(100 << 20), 1, 100 << 20); pause();', { limit: 'memory' }],
    ['FILE *f = fopen("big", "w"); for (;;) fputs("0123456789", f);', { limit: 'file' }],
    ['exit(system("for n in 1 2 3; do head -c 900000 /dev/zero > $n || exit; done") != 0);', { code: 1 }],
    ['for (int i = 0; i < 9999; i++) fputs("what is not graded is not limited\\n", stderr);', { code: 0 }],
    ['kill(0, 15);', { signal: 'SIGTERM' }],
    ['kill(getppid(), 9); pause();', { signal: 'SIGKILL' }],
    ['puts("usual");', { code: 0 }],
  ];
  const files = inCases(
    cases.map(([body]) => body),
    'int kill(int, int);',
  );
  const usual = `${cases.length - 1}\n`;
  const runs = await runsOf(
    files,
    eachCase(cases).flatMap((input) => [input, usual]),
    { limits },
  );
  expect(runs).toMatchObject(cases.flatMap(([, ending]) => [{ ending }, { output: 'usual\n' }]));
});

sandboxed('a script that kills what started it has crashed', async () => {
  const runs = await runsOf({ 'a.sh': '#!/bin/sh\nread word; [ $word = kill ] && kill -9 $PPID; echo $word' }, [
    'kill\n',
    'spare\n',
  ]);
  expect(runs).toMatchObject([{ ending: { signal: 'SIGKILL' } }, { output: 'spare\n' }]);
});

testOnLinux()('a run that the machine holds up is our error, not a timeout', async () => {
  // A stopped runner stands for a machine that gives it no turn.
  const held = { run: { cpuSeconds: 0.2, idleSeconds: 0.2, wallSeconds: 0.5 } };
  const files = { 'a.sh': '#!/bin/sh\nkill -STOP $PPID; sleep 0.7; kill -CONT $PPID; sleep 5' };
  await expect(runsOf(files, [''], { limits: held })).rejects.toThrow(GraderError);
});

test('a program that keeps hanging gets less time, and is told so', async () => {
  const [given, notes] = [[], []];
  const patience = new Patience(DEFAULT_LIMITS.run, true, (note) => notes.push(note));
  for (let run = 0; run < 6; run++)
    await patience.allow(
      async ({ cpuSeconds }) => given.push(cpuSeconds) && { ending: { kind: 'limit', limit: 'cpu' } },
    );
  expect(given).toEqual([1, 1, 1, 1, 0.1, 0.1]);
  expect(notes).toEqual(['After 4 runs had met the time limit, the rest were given less time.']);
});

test('megabytes of input and output pass whole', async () => {
  const input = 'a line of text\n'.repeat(200_000);
  const files = inC('for (char line[99]; fgets(line, 99, stdin);) fputs(line, stdout);');
  const [output] = await outputsOf(files, [input], { limits: { run: { outputKb: 4096 } } });
  expect(output === input).toBe(true);
});

describe('where students share a sandbox', () => {
  async function inTurn(works, sandbox, afterEach = () => {}) {
    const assignment = loadAssignment(courseWith());
    const launcher = await startLauncher({ sandbox });
    const close = shareSandboxes(launcher);
    const outputs = [];
    for (const work of works) {
      const submission = await openSubmission(folderWith(work), DEFAULT_LIMITS.unpack);
      const [{ output }] = await withRunnable({ assignment, submission, launcher }, ({ run }) => run([script('')]));
      outputs.push(output);
      afterEach(output);
    }
    await close();
    return outputs;
  }

  sandboxed('none finds the source or the files of the one before', async () => {
    const seeker = inC('fputs(system("find /tmp -name \'ada*\' | grep -q .") ? "clean" : "seen", stdout);');
    const ada = { 'ada.c': seeker['main.c'] };
    const litterer = inC('printf("%d", fopen("/tmp/ada", "w") != NULL);');
    expect(await inTurn([ada, seeker, litterer, seeker], true)).toEqual(['seen', 'clean', '1', 'clean']);
  });

  testOnLinux()('the process that served the runs is gone before the next source is there', async () => {
    const isAlive = (id) => existsSync(`/proc/${Number(id)}/stat`);
    const work = inC('printf("%d", getppid());', 'int getppid(void);');
    const [server] = await inTurn([work], false, (id) => expect(isAlive(id)).toBe(false));
    expect(Number(server)).toBeGreaterThan(1);
  });
});

testOnLinux()(
  'what a child prints after its parent has ended counts, and one that never ends costs nothing',
  async () => {
    const cases = ['if (!fork()) { usleep(30000); puts("late"); }', 'if (!fork()) for (;;); puts("done");'];
    expect(await runsOf(inCases(cases), ['0', '1', '0'], { limits })).toMatchObject(
      ['late\n', 'done\n', 'late\n'].map((output) => ({ output, ending: { code: 0 } })),
    );
  },
);
