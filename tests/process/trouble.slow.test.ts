import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect } from 'vitest';
import { packagePath } from '../../src/host/package.ts';
import { findTool } from '../../src/host/tools.ts';
import { GOOD, QUICK } from '../support/class.ts';
import { BIN, fileWith, folderWith, gradeJson, testIfWorks, testOnLinux, testWithSandbox } from '../support/index.ts';
import { executableOf, GAME, CORRECT as WITH_MAIN } from '../support/pacman.ts';

const [onLinux, sandboxed] = [testOnLinux(), testWithSandbox()];
const CORRECT = folderWith(GOOD);
const FULL_MARKS = { status: 'graded', score: 4, exitCode: 0 };
const NO_SCORE = { status: 'error', score: null, exitCode: 3 };
const THEIRS = { status: 'not-built', exitCode: 1 };
const WITHOUT_SANITIZERS = {
  score: 4,
  provenance: { sanitizers: false },
  notes: expect.arrayContaining([expect.stringContaining('built without them')]),
};
const TINY_MAZE = { 'main.cpp': '#include <cstdio>\nint main() { puts("Hello"); }\n' };

const IMPATIENT = folderWith({
  'assignment.yaml': readFileSync(packagePath('cases', 'pacman', 'assignment.yaml'), 'utf8').replace(
    /^limits:[\s\S]*/m,
    'limits: { build: { idleSeconds: 1 } }\n',
  ),
  'step.yaml': 'title: A step\nrules: [move-step]\nboard: C_.\ninput: d\n',
});

const withGlobal = (code) =>
  folderWith({
    ...GOOD,
    'game.cpp': `#include <cstdio>\n#include <cstdlib>\n#include <unistd.h>\nconst struct Early { Early() { ${code} } } early;\n${GAME}`,
  });

function script(name, text) {
  const path = fileWith(name, `#!/bin/sh\n${text}\n`);
  chmodSync(path, 0o755);
  return path;
}

/** Grades by way of a command that sets up the machine. */
async function gradeUnder([program, ...setting], words, env = {}) {
  const all = [...setting, process.execPath, BIN, '--format', 'json', ...words];
  const { stdout, exitCode } = await execa(program, all, { env, reject: false });
  return { ...JSON.parse(stdout), exitCode };
}
const ulimit = (flags) => ['bash', '-c', `ulimit ${flags}; exec "$@"`, 'bash'];
const mounted = (...flags) => ['bwrap', '--dev-bind', '/', '/', ...flags];

describe('the cache', () => {
  const source = folderWith({ ...GOOD, 'game.cpp': `#include <iostream>\n${GAME}` });

  onLinux('with every file overwritten in its middle, the report is the same and the files are mended', async () => {
    const env = { GRADE_CACHE: folderWith() };
    const fresh = await gradeJson([source, ...QUICK], { env });
    await gradeJson([source, ...QUICK], { env });
    const paths = readdirSync(env.GRADE_CACHE).map((name) => join(env.GRADE_CACHE, name));
    for (const kind of ['code-run', 'suite', 'supervise', 'driver', 'version', 'sanitizers', '.gch'])
      expect(paths.join()).toContain(kind);
    // Without its mark, the header would not be asked for.
    const damaged = paths
      .filter((path) => !path.endsWith('.wanted') && !path.endsWith('.seal'))
      .map((path) => {
        const bytes = readFileSync(path);
        writeFileSync(path, bytes.fill(0x5a, bytes.length >> 2, bytes.length >> 1));
        return { path, bytes };
      });
    expect(await gradeJson([source, ...QUICK], { env })).toEqual(fresh);
    expect(damaged.filter(({ path, bytes }) => readFileSync(path).equals(bytes)).map(({ path }) => path)).toEqual([]);
  });

  sandboxed('on a full disk', async () => {
    const cache = folderWith();
    const full = mounted('--size', '4096', '--tmpfs', cache);
    expect(await gradeUnder(full, [source, ...QUICK, '--no-sandbox'], { GRADE_CACHE: cache })).toMatchObject(
      FULL_MARKS,
    );
  });
});

describe('on a machine that worked a moment ago', () => {
  const folder = folderWith();
  const [STEP, START, COUNT] = ['step', 'start', 'count'].map((name) => join(folder, name));
  const env = { GRADE_CACHE: join(folder, 'cache') };
  /** `step` is run by the compiler first. Of every `period` starts of a program that holds `runtime`, all but the last crash. */
  const gradeWith = ({ step = '', runtime = '', period = 1 }, words = [CORRECT, ...QUICK]) => {
    writeFileSync(STEP, step);
    writeFileSync(START, `${period} ${runtime || 'none'}`);
    writeFileSync(COUNT, '');
    return gradeJson([...words, '--no-sandbox'], { env });
  };

  beforeAll(async () => {
    const crash = `#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
__attribute__((constructor(101))) static void crash(void) {
  int period; char symbol[64];
  FILE *start = fopen("${START}", "r");
  if (fscanf(start, "%d %63s", &period, symbol) != 2 || fclose(start) || !dlsym(RTLD_DEFAULT, symbol)) return;
  int count = open("${COUNT}", O_WRONLY | O_APPEND);
  if (write(count, ".", 1) != 1 || lseek(count, 0, SEEK_END) % period) raise(SIGSEGV);
  close(count);
}`;
    const object = join(folder, 'crash.o');
    await execa('g++', ['-x', 'c', '-fPIC', '-c', '-', '-o', object], { input: crash });
    const compiler = findTool('g++');
    env.CXX = script(
      'g++',
      `. ${STEP}\ncase " $* " in *" -c "* | *" -O2 "* | *-header* | *" --version "*) exec ${compiler} "$@";; esac\nexec ${compiler} "$@" -x none ${object} -ldl`,
    );
    expect(await gradeWith({})).toMatchObject({ ...FULL_MARKS, provenance: { sanitizers: true } });
  });

  onLinux('a sanitizer that crashes on most starts changes nothing', async () => {
    expect(await gradeWith({ runtime: '__asan_init', period: 5 })).toMatchObject({
      ...FULL_MARKS,
      provenance: { sanitizers: true },
    });
  });

  onLinux('a sanitizer that always crashes is done without', async () => {
    expect(await gradeWith({ runtime: '__asan_init', period: 1000 })).toMatchObject(WITHOUT_SANITIZERS);
  });

  onLinux('a sanitizer whose library has gone is done without', async () => {
    expect(await gradeWith({})).toMatchObject({ provenance: { sanitizers: true } });
    const step = 'case "$*" in *" -c "*) ;; *-fsanitize*) echo "ld: cannot find -lasan" >&2; exit 1;; esac';
    expect(await gradeWith({ step })).toMatchObject(WITHOUT_SANITIZERS);
  });

  onLinux('where no program starts, neither game gives a score', async () => {
    const broken = { runtime: 'malloc', period: 1000 };
    expect(await gradeWith(broken)).toMatchObject(NO_SCORE);
    expect(await gradeWith(broken, [folderWith(TINY_MAZE), '--assignment', 'maze'])).toMatchObject(NO_SCORE);
  });

  onLinux.each([
    'cc1plus: out of memory allocating 65536 bytes',
    'g++: fatal error: cannot execute cc1plus: vfork: Resource temporarily unavailable',
    '{standard input}:812: Error: unknown pseudo-op\ng++: fatal error: Killed signal terminated program cc1plus',
    'g++: fatal error: cannot execute cc1plus: execvp: Text file busy',
    'cc1plus: error: cannot load plugin',
    'game.cpp:9:1: internal compiler error: Segmentation fault',
    'game.cpp:9:1: fatal error: error writing to /tmp/cc.s: No space left on device',
    '',
  ])('a compiler that fails with "%s" gives no score', async (words) => {
    const step = `case "$*" in *game.cpp*) echo "${words}" >&2; exit 1;; esac`;
    expect(await gradeWith({ step })).toMatchObject(NO_SCORE);
  });

  onLinux('a compiler that is killed once is tried again', async () => {
    const step = `case "$*" in *game.cpp*) [ -s ${COUNT} ] || { echo . > ${COUNT}; kill -9 $$; };; esac`;
    expect(await gradeWith({ step })).toMatchObject(FULL_MARKS);
  });

  onLinux('a compiler that gives up once is tried again', async () => {
    const words = 'g++: fatal error: cannot execute as: Permission denied';
    const step = `case "$*" in *game.cpp*) [ -s ${COUNT} ] || { echo . > ${COUNT}; echo ${words} >&2; exit 1; };; esac`;
    expect(await gradeWith({ step })).toMatchObject(FULL_MARKS);
  });

  onLinux('a compiler that leaves an empty file gives no score', async () => {
    const step = 'case "$*" in *main.cpp*) : > output; exit 0;; esac';
    expect(await gradeWith({ step }, [folderWith(TINY_MAZE), '--assignment', 'maze'])).toMatchObject(NO_SCORE);
  });

  onLinux('a compiler that stalls gives no score, also where the program names a device', async () => {
    const game = `// #include "/dev/stdin"\nconst char TERMINAL[] = "/dev/tty";\n${GAME}`;
    const words = [folderWith({ ...GOOD, 'game.cpp': game }), '--assignment', IMPATIENT];
    expect(await gradeWith({ step: 'case "$*" in *game.cpp*) sleep 60;; esac' }, words)).toMatchObject({
      ...NO_SCORE,
      problem: expect.stringContaining('slept or waited'),
    });
  });

  onLinux('a broken linker gives no score', async () => {
    const step = `case "$*" in *" -c "*) ;; *) echo "ld: unrecognized option '--eh-frame-hdr'" >&2; exit 1;; esac`;
    expect(await gradeWith({ step })).toMatchObject(NO_SCORE);
  });

  onLinux('a cache that is removed at every step changes nothing', async () => {
    expect(await gradeWith({ step: `rm -rf ${env.GRADE_CACHE}` })).toMatchObject(FULL_MARKS);
  });
});

describe('under limits that the machine sets', () => {
  const NARROW = ulimit('-v 4000000');

  onLinux('ulimit -v: source is built without sanitizers, and an executable that has them gets no score', async () => {
    await gradeJson([CORRECT, ...QUICK]);
    expect(await gradeUnder(NARROW, [CORRECT, ...QUICK])).toMatchObject(WITHOUT_SANITIZERS);
    const sanitized = await executableOf(folderWith(WITH_MAIN), ['-fsanitize=address']);
    for (const game of ['pacman', 'maze'])
      expect(await gradeUnder(NARROW, [sanitized, '--assignment', game])).toMatchObject({
        ...NO_SCORE,
        problem: expect.stringContaining('ulimit -v'),
      });
  });

  onLinux('ulimit -f: a build that it stops gives no score', async () => {
    await gradeJson([CORRECT, ...QUICK]);
    const large = folderWith({ ...GOOD, 'game.cpp': `${GAME}\nextern const char TABLE[9000000] = {1};\n` });
    expect(await gradeUnder(ulimit('-f 8000'), [large, ...QUICK])).toMatchObject(NO_SCORE);
  });

  onLinux('an interpreter that cannot run an empty program gives no score', async () => {
    const python = script('python3', 'echo "Fatal Python error: init_fs_encoding" >&2; exit 1');
    const words = ['--assignment', 'pacman', '--', python, fileWith('game.py', 'print()')];
    expect(await gradeJson(words)).toMatchObject(NO_SCORE);
  });

  testIfWorks(
    'unshare',
    '-rm',
    'mount',
    '-t',
    'tmpfs',
    'none',
    '/mnt',
  )('a noexec temporary folder is named', async () => {
    const noexec = ['unshare', '-rm', 'sh', '-c', 'mount -t tmpfs -o noexec none "$TMPDIR" && exec "$@"', 'sh'];
    const words = [folderWith(TINY_MAZE), '--assignment', 'maze', '--no-sandbox'];
    expect(await gradeUnder(noexec, words, { TMPDIR: folderWith() })).toMatchObject({
      ...NO_SCORE,
      problem: expect.stringContaining('noexec'),
    });
  });

  onLinux.each(['exit 1', 'exit 0'])('an nm that does only "%s" gives no score', async (text) => {
    const PATH = `${join(script('nm', text), '..')}:${process.env.PATH}`;
    expect(await gradeJson([CORRECT, ...QUICK, '--no-sandbox'], { env: { PATH } })).toMatchObject(NO_SCORE);
  });
});

describe('nothing of a student passes for our failure', () => {
  onLinux.each([
    ['exit(70);', THEIRS],
    [
      'fputs("ERROR: AddressSanitizer failed to allocate\\nAddressSanitizer:DEADLYSIGNAL\\n", stderr); abort();',
      THEIRS,
    ],
    ['dprintf(3, "@grade hello 1 pacman\\n"); _exit(70);', { score: 0, exitCode: 1 }],
  ])('a global that does %s', async (code, outcome) => {
    expect(await gradeJson([withGlobal(code), ...QUICK])).toMatchObject(outcome);
  });

  onLinux("the compiler's words for a shortage, in source", async () => {
    const words =
      'g++: fatal error: Killed signal terminated program cc1plus\\nvirtual memory exhausted\\nNo space left on device';
    const source = fileWith('game.cpp', `#pragma GCC error "\\n${words}"\n`);
    expect(await gradeJson([source, '--assignment', 'pacman', '--no-sandbox'])).toMatchObject(THEIRS);
  });

  onLinux('the same from a Makefile', async () => {
    const folder = folderWith({
      'main.cpp': 'int main() { oops }',
      Makefile: 'all:\n\t@echo "virtual memory exhausted" >&2; exit 1\n',
    });
    expect(await gradeJson([folder, '--assignment', 'maze'])).toMatchObject(THEIRS);
  });

  onLinux.each(['#include "/dev/stdin"', '#define KEYS "/dev/stdin"\n#include KEYS'])('code with %j', async (code) => {
    const folder = folderWith({ ...GOOD, 'game.cpp': `${code}\noops\n${GAME}` });
    expect(await gradeJson([folder, '--assignment', IMPATIENT])).toMatchObject(THEIRS);
  });

  onLinux('an executable for another C library', async () => {
    const program = await executableOf(folderWith(WITH_MAIN), ['-Wl,--dynamic-linker=/lib/ld-other.so']);
    expect(await gradeJson([program, ...QUICK])).toMatchObject({
      ...THEIRS,
      problem: expect.stringContaining('Hand in the source'),
    });
  });

  onLinux('a command that exits with 70', async () => {
    expect(await gradeJson(['--assignment', 'pacman', '--', 'sh', '-c', 'exit 70'])).toMatchObject(THEIRS);
  });
});
