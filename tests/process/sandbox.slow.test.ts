import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { startLauncher } from '../../src/app/pipeline/launcher.ts';
import { packagePath } from '../../src/host/package.ts';
import { DEFAULT_LIMITS } from '../../src/host/process/limits.ts';
import { findTool } from '../../src/host/tools.ts';
import { example, fileWith, folderWith, grade, gradeJson, testWithSandbox } from '../support/index.ts';
import { sourceDoing, sourceWith } from '../support/pacman.ts';

const sandboxed = testWithSandbox();
const FEW = ['--filter', 'ghosts/turn-at-wall'];

function openFile(name, content) {
  const path = fileWith(name, content);
  chmodSync(join(path, '..'), 0o777);
  return path;
}

/** The program aborts if `succeeds` is true, so the grade shows whether it was contained. */
async function isContained(succeeds, flags = [], options = {}) {
  return (
    (await gradeJson([sourceDoing('NewGame', `if (${succeeds}) abort();`), ...FEW, ...flags], options)).exitCode === 0
  );
}

async function shell(script, launch = {}, secrets = []) {
  const launcher = await startLauncher({ sandbox: true, secrets });
  return (await launcher.launch({ command: ['sh', '-c', script], limits: DEFAULT_LIMITS.run, ...launch })).stdout
    .toString()
    .trim();
}

describe('in the sandbox', () => {
  sandboxed('a program cannot read a golden, a classmate or the home folder, though without it it can', async () => {
    const home = join(openFile('notes.txt', 'private'), '..');
    const paths = [
      packagePath('cases/pacman/ghosts/turn-at-wall.golden'),
      openFile('game.cpp', 'theirs'),
      join(home, 'notes.txt'),
    ];
    const opens = (joiner) => paths.map((path) => `access("${path}", R_OK) == 0`).join(joiner);
    expect(await isContained(opens(' || '), [], { env: { HOME: home } })).toBe(true);
    expect(await isContained(opens(' && '), ['--no-sandbox'])).toBe(false);
  });

  sandboxed('a program cannot reach a server on this machine, though without it it can', async () => {
    const server = createServer((socket) => socket.destroy());
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const connects = `[] { sockaddr_in to{}; to.sin_family = AF_INET; to.sin_port = htons(${server.address().port}); to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
      return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0; }()`;
    expect([await isContained(connects), await isContained(connects, ['--no-sandbox'])]).toEqual([true, false]);
    server.close();
  });

  sandboxed('an #include by path finds nothing and shows nothing', async () => {
    const classmate = openFile('game.cpp', 'the classmate wrote this');
    const { problem } = await gradeJson([sourceWith([['game.cpp', '#include "lab6.h"', `#include "${classmate}"`]])]);
    expect(problem).toMatch(/No such file|not found/);
    expect(problem).not.toContain('wrote this');
  });

  sandboxed('only the scratch folder can be written, and only up to its cap', async () => {
    const shown = join(openFile('a', ''), '..');
    const writable = await shell(
      `for place in / /dev /dev/shm ${shown} .; do touch $place/mark 2>/dev/null && echo $place; done`,
      { readable: [shown] },
    );
    expect([writable, readdirSync(shown)]).toEqual(['.', ['a']]);
    expect(
      await shell(
        'for n in 1 2 3 4 5 6 7 8 9 10; do head -c 7000000 /dev/zero > $n 2>/dev/null && echo $n; done | tail -1',
      ),
    ).toBe('4');
  });

  sandboxed('a secret folder stays out of sight inside a readable one', async () => {
    const folder = folderWith({ 'game.py': '', 'cases/hidden.yaml': 'secret' });
    expect(await shell(`find ${folder} -type f`, { readable: [folder] }, [join(folder, 'cases')])).toBe(
      join(folder, 'game.py'),
    );
  });
});

test.each([[[]], [['--no-sandbox']]])("a program does not get the grader's environment (%j)", async (flags) => {
  expect(await isContained('getenv("COURSE_TOKEN")', flags, { env: { COURSE_TOKEN: 'secret' } })).toBe(true);
});

describe('the report says how it was contained', () => {
  const correct = [example('pacman', 'correct'), ...FEW];
  const brokenSandbox = () => {
    const program = fileWith('bwrap', '#!/bin/sh\necho "bwrap: No permissions to create new namespace" >&2\nexit 1\n');
    chmodSync(program, 0o755);
    return { env: { PATH: `${join(program, '..')}:${process.env.PATH}` } };
  };

  sandboxed('with the sandbox', async () => {
    expect(await gradeJson(correct)).toMatchObject({ stderr: '', provenance: { sandbox: 'bubblewrap' } });
  });

  test('with --no-sandbox, and no warning', async () => {
    expect(await gradeJson([...correct, '--no-sandbox'])).toMatchObject({
      exitCode: 0,
      stderr: '',
      provenance: { sandbox: 'off' },
    });
  });

  test('where it cannot start: one line of warning, and the doctor says how to mend it', async () => {
    const report = await gradeJson(correct, brokenSandbox());
    expect(report).toMatchObject({ exitCode: 0, provenance: { sandbox: 'unavailable' } });
    expect(report.stderr).toMatch(/^warning: no sandbox.*No permissions to create new namespace.*$/);
    expect((await grade(['doctor'], brokenSandbox())).stdout).toMatch(
      /✓ compiler.*✓ sanitizers.*! sandbox.*No permissions/s,
    );
  });
});

describe("the grader's own trouble is never a zero", () => {
  const correct = example('pacman', 'correct');

  test('no compiler: exit 3, no score, and the earlier report is kept', async () => {
    const env = { PATH: folderWith() };
    expect(await gradeJson([correct], { env })).toMatchObject({
      status: 'error',
      score: null,
      exitCode: 3,
      problem: expect.stringContaining('no C++ compiler'),
    });
    const out = fileWith('report.txt', 'the earlier grade');
    expect((await grade([correct, '--out', out], { env })).exitCode).toBe(3);
    expect(readFileSync(out, 'utf8')).toBe('the earlier grade');
    expect(await grade(['doctor'], { env })).toMatchObject({
      exitCode: 3,
      stdout: expect.stringContaining('apt install g++'),
    });
  });

  test('a compiler that builds C but no C++', async () => {
    const compiler = fileWith(
      'g++',
      `#!/bin/sh\ncase "$*" in *"-x c++"*) echo "cannot execute cc1plus" >&2; exit 1;; esac\nexec ${findTool('g++')} "$@"\n`,
    );
    chmodSync(compiler, 0o755);
    expect(await gradeJson([correct], { env: { CXX: compiler } })).toMatchObject({
      status: 'error',
      score: null,
      exitCode: 3,
    });
  });

  test('a compiler that the machine killed', async () => {
    const compiler = fileWith(
      'g++',
      `#!/bin/sh\ncase "$*" in *game.cpp*) echo "g++: fatal error: Killed signal terminated program cc1plus" >&2; exit 1;; esac\nexec ${findTool('g++')} "$@"\n`,
    );
    chmodSync(compiler, 0o755);
    expect(await gradeJson([correct], { env: { CXX: compiler } })).toMatchObject({
      status: 'error',
      score: null,
      exitCode: 3,
    });
  });

  sandboxed('a full disk', async () => {
    const full = folderWith();
    const tiny = ['--dev-bind', '/', '/', '--size', '16384', '--tmpfs', full];
    const words = [process.execPath, packagePath('dist/grade.js'), correct, '--no-sandbox', '--format', 'json'];
    const { stdout, exitCode } = await execa('bwrap', [...tiny, ...words], { env: { TMPDIR: full }, reject: false });
    expect([exitCode, JSON.parse(stdout).score]).toEqual([3, null]);
  });

  test('a cache that cannot be made is done without', async () => {
    const nowhere = join(folderWith(), 'link');
    symlinkSync('/nowhere/at/all', nowhere);
    expect((await gradeJson([correct, ...FEW], { env: { GRADE_CACHE: join(nowhere, 'cache') } })).exitCode).toBe(0);
    expect(existsSync(nowhere)).toBe(false);
  });
});
