import { chmodSync, cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { execa } from 'execa';
import { beforeAll, describe, expect, vi } from 'vitest';
import { packagePath } from '../../src/host/package.ts';
import { BIN, failures, fileWith, folderWith, gradeJson, testOnLinux } from '../support/index.ts';
import { executableOf, sourceDoing, sourceWith } from '../support/pacman.ts';

const onLinux = testOnLinux();
const STEP = fileWith('step.yaml', 'title: A step\nrules: [move-step]\nboard: C_.\ninput: d\n');

// Each is bounded, so that a broken guard cannot harm the machine.
const SPIN = 'for (volatile long turn = 0; turn < 20000000000L; turn = turn + 1) {}';
const MISDEEDS = [
  ['loops', SPIN, 'timeout', /CPU time limit/],
  ['sleeps', 'sleep(60);', 'timeout', /slept or waited/],
  ['waits for input', 'alarm(60); getchar();', 'timeout', /slept or waited/],
  ['floods stdout', 'for (int i = 0; i < 50000000; i++) puts("again");', 'output-limit', /output limit/],
  ['floods stderr', 'for (int i = 0; i < 50000000; i++) fputs("again\\n", stderr);', 'output-limit', /output limit/],
  [
    'hogs memory',
    'for (int i = 0; i < 300; i++) memset(malloc(1 << 20), 1, 1 << 20); sleep(5);',
    'crashed',
    /memory limit of 128 MB/,
  ],
  [
    'writes a large file',
    'FILE* f = fopen("big", "w"); fseek(f, 20 << 20, SEEK_SET); fputc(1, f); fclose(f);',
    'output-limit',
    /file size limit of 8 MB/,
  ],
  [
    'forks',
    'for (int i = 0; i < 50; i++) if (fork() == 0) { sleep(5); _exit(0); } sleep(5);',
    'crashed',
    /limit of 32 processes/,
  ],
];

function courseWith(limits) {
  const text = readFileSync(packagePath('cases', 'pacman', 'assignment.yaml'), 'utf8').replace(
    /^limits:[\s\S]*/m,
    `limits: ${JSON.stringify(limits)}\n`,
  );
  return folderWith({ 'assignment.yaml': text, 'step.yaml': readFileSync(STEP) });
}

const TIGHT = ['--assignment', courseWith({ run: { memoryMb: 128, cpuSeconds: 3 } }), '--cases', STEP];

/** Processes that gave themselves this name. */
function processesNamed(name) {
  return readdirSync('/proc').filter((id) => {
    try {
      return /^\d+$/.test(id) && new RegExp(`^\\d+ \\(${name}\\) [^Z]`).test(readFileSync(`/proc/${id}/stat`, 'utf8'));
    } catch {
      return false;
    }
  });
}

const lingering = (name) =>
  `if (fork() == 0) { setsid(); FILE* f = fopen("/proc/self/comm", "w"); fputs("${name}", f); fclose(f); sleep(60); _exit(0); }`;

describe.each([
  ['a sanitised build', (folder) => folder],
  ['a plain executable', executableOf],
])('%s', (_, prepare) => {
  onLinux.each(MISDEEDS)('that %s gets its own verdict', async (_name, code, verdict, message) => {
    const report = await gradeJson([await prepare(sourceDoing('MovePacman', code)), ...TIGHT]);
    expect(failures(report)[0]).toMatchObject({
      verdict,
      message: expect.stringMatching(message),
      evidence: { turn: 1 },
    });
  });
});

describe('as an ordinary user', () => {
  let asUser = async (_folder) => ({});
  beforeAll(() => {
    const home = folderWith();
    for (const part of ['dist', 'src', 'cases', 'package.json'])
      cpSync(packagePath(part), join(home, part), { recursive: true });
    chmodSync(home, 0o777);
    const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
    asUser = async (folder) => {
      for (const path of [folder, TIGHT[1], join(STEP, '..')]) chmodSync(path, 0o755);
      const env = { HOME: home, TMPDIR: home, GRADE_CACHE: join(home, 'cache'), PATH: '/usr/bin:/bin' };
      const words = [join(home, 'dist', 'grade.js'), folder, ...TIGHT, '--format', 'json'];
      const node = join(home, 'node');
      cpSync(process.execPath, node, { force: false });
      return JSON.parse((await execa(node, words, { ...user, env, cwd: home, reject: false })).stdout);
    };
  });

  onLinux.each(MISDEEDS.filter(([name]) => /memory|forks|sleeps|file/.test(name)))(
    'a program that %s is held too',
    async (_name, code, verdict, message) => {
      expect(failures(await asUser(sourceDoing('MovePacman', code)))[0]).toMatchObject({
        verdict,
        message: expect.stringMatching(message),
      });
    },
  );
});

onLinux.each([SPIN, 'sleep(60);'])(
  'a program that hangs in every scenario is given a verdict in each (%s)',
  async (code) => {
    const report = await gradeJson([await executableOf(sourceDoing('NewGame', code))]);
    const played = failures(report).filter(({ id }) => !id.startsWith('unchecked/'));
    expect(new Set(played.map(({ verdict }) => verdict))).toEqual(new Set(['timeout']));
    expect(report).toMatchObject({ score: 0, status: 'needs-review', brokenRules: ['new-game'], exitCode: 1 });
  },
);

onLinux('time spent waiting for a busy machine is not held against a correct program', async () => {
  const executable = await executableOf(
    sourceDoing('MovePacman', 'for (volatile long turn = 0; turn < 30000000; turn = turn + 1) {}'),
  );
  const rivals = Array.from({ length: 16 }, () =>
    execa('taskset', ['-c', '0', 'timeout', '120', 'sh', '-c', 'while :; do :; done'], { reject: false }),
  );
  try {
    expect(
      (await execa('taskset', ['-c', '0', process.execPath, BIN, executable, '--cases', STEP], { reject: false }))
        .exitCode,
    ).toBe(0);
  } finally {
    for (const rival of rivals) rival.kill();
  }
});

describe.each([[[]], [['--no-sandbox']]])('nothing is left running (%j)', (flags) => {
  onLinux('after a child has called setsid', async () => {
    const name = `left${process.pid}`;
    const report = await gradeJson([
      sourceDoing('MovePacman', `${lingering(name)} usleep(50000);`),
      '--cases',
      STEP,
      ...flags,
    ]);
    expect([report.exitCode, processesNamed(name)]).toEqual([0, []]);
  });

  onLinux.each(['SIGINT', 'SIGKILL'])('when grade itself gets %s', async (signal) => {
    const name = `kill${process.pid}`;
    const words = [
      sourceDoing('MovePacman', `${lingering(name)} sleep(60);`),
      '--assignment',
      courseWith({ run: { idleSeconds: 60 } }),
      '--cases',
      STEP,
    ];
    const running = execa(process.execPath, [BIN, ...words, ...flags], { reject: false });
    while (processesNamed(name).length === 0 && running.exitCode === null) await pause(50);
    expect(processesNamed(name)).toHaveLength(1);
    running.kill(signal);
    await vi.waitFor(() => expect(processesNamed(name)).toEqual([]), { timeout: 30_000 });
  });
});

onLinux('the compiler is held to limits of its own', async () => {
  const bomb = Array.from({ length: 24 }, (_, level) => `#define M${level + 1} M${level} M${level}\n`).join('');
  const folder = sourceWith([
    ['game.cpp', 'const char EMPTY', `#define M0 1,\n${bomb}const int table[] = {M24};\nconst char EMPTY`],
  ]);
  const report = await gradeJson([folder, '--assignment', courseWith({ build: { memoryMb: 200 } })]);
  expect(report).toMatchObject({
    status: 'not-built',
    exitCode: 1,
    problem: expect.stringContaining('memory limit of 200 MB'),
  });
});
