import { join } from 'node:path';
import { execaSync } from 'execa';
import { describe, expect, test } from 'vitest';
import { CompileError } from '../../src/api/errors.ts';
import { BIN, fileWith, folderWith, grade, gradeJson, testIfWorks, testOnLinux, zipOf } from '../support/index.ts';
import { courseWith, eachCase, inC, inCases, outputsOf, runsOf, script, withProgram } from '../support/runs.ts';

const onLinux = testOnLinux();
const EXITED = { kind: 'exit', code: 0 };

describe('building', () => {
  test('C is compiled as C, with the maths library', async () => {
    const body = 'int *new = malloc(4); *new = 16; printf("%g %d", sqrt(*new), (int)sizeof \'a\');';
    expect(await outputsOf({ 'a.c': `#include <math.h>\n${inC(body)['main.c']}` })).toEqual(['4 4']);
  });

  test("names that only newer C or POSIX has taken are the student's", async () => {
    const files = inC('int inline = getline(3); printf("%d", inline);', 'int getline(int n) { return n + 1; }');
    await withProgram(files, async ({ run, notes }) => {
      expect(await run([script('')])).toMatchObject([{ output: '4' }]);
      expect(notes.join()).toContain('-std=c89');
    });
  });

  test("functions named as the system's do not disturb the runs", async () => {
    const source = `int puts(const char *); int read(void) { return 1; } int fork[2]; void backtrace(void) {} void kill(void) {}
      int main(void) { return puts("ok") < read(); }`;
    expect(await outputsOf({ 'a.c': source }, ['', ''])).toEqual(['ok\n', 'ok\n']);
  });

  test('an archive of several files is built with the macros of its Makefile', async () => {
    const archive = zipOf({
      'lab/main.c': '#include <stdio.h>\n#include "twice.h"\nint main(void) { printf("%d", twice(BASE)); }',
      'lab/twice.h': 'int twice(int);',
      'lab/twice.c': 'int twice(int n) { return 2 * n; }',
      'lab/Makefile': 'lab: main.c twice.c\n\t$(CC) -DBASE=21 $^ -o $@\ndebug:\n\t$(CC) -DBASE=0 *.c\n',
    });
    expect(await outputsOf(fileWith('lab.zip', archive))).toEqual(['42']);
  });

  test('a global that two files define links as older compilers let it', async () => {
    const files = {
      ...inC('set(); printf("%d", count);', 'int count; void set(void);'),
      'b.c': 'int count; void set(void) { count = 3; }',
    };
    expect(await outputsOf(files)).toEqual(['3']);
  });

  test("the course's provided files fill in for those that are not handed in", async () => {
    const course = courseWith(
      {},
      { 'provided/util.h': 'int seven(void);', 'provided/util.c': 'int seven(void) { return 7; }' },
    );
    const files = { 'a.c': '#include <stdio.h>\n#include "util.h"\nint main(void) { printf("%d", seven()); }' };
    expect(await outputsOf(files, [''], { course })).toEqual(['7']);
  });

  test('code that does not compile is told with its line', async () => {
    const error = await runsOf(inC('int n = 1')).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(CompileError);
    expect(error.message).toMatch(/does not compile\.\n(.*\n)?main\.c:[56]:\d+: error/);
  });

  test('C++ reads in a constructor afresh for each run, and an uncaught exception has its line', async () => {
    const source = `#include <iostream>
      #include <vector>
      struct Early { int n; Early() { std::cin >> n; } } early;
      int main() { std::vector<int> v{5, 6};
        std::cout << v.at(early.n); }`;
    const [first, second, third] = await runsOf({ 'a.cpp': source }, ['0', '1', '2']);
    expect([first.output, second.output]).toEqual(['5', '6']);
    expect(third.fault).toMatchObject({
      verdict: 'crashed',
      description: expect.stringContaining('uncaught std::out_of_range'),
    });
    if (process.platform === 'linux') expect(third.fault.location).toBe('a.cpp:5');
  });

  onLinux('an executable runs as it is, and its own sanitizers do not fail it for a leak', async () => {
    const folder = folderWith(inC('puts(strcpy(malloc(9), argv[1]));'));
    execaSync('g++', ['-x', 'c', '-fsanitize=address', 'main.c', '-o', 'ready'], { cwd: folder });
    expect(await runsOf(join(folder, 'ready'), [{ args: ['hi'] }])).toMatchObject([{ output: 'hi\n', ending: EXITED }]);
  });
});

describe('sanitizers', () => {
  const FAULTS = [
    ['int a[3]; a[n + 3] = 1;', 'memory-error', 'used index 3 of an array that has 3 elements'],
    ['char s[2]; strcpy(s, n ? "long" : "");', 'memory-error', 'went past the edge of a local array'],
    ['int *p = malloc(4); free(p); *p = 1;', 'memory-error', 'used memory after freeing it'],
    ['printf("%d", 2147483647 + n);', 'memory-error', "computed 3 + 2147483647, which does not fit in 'int'"],
    ['printf("%d", 7 / (n - 4));', 'memory-error', 'divided by zero'],
    ['int *p = 0; *p = 1;', 'memory-error', 'followed a null pointer'],
    ['assert(n < 0);', 'crashed', 'failed its assertion n < 0'],
  ];
  const faulty = inCases(FAULTS.map(([body]) => body));

  onLinux('each fault is described, at its line', async () => {
    const runs = await runsOf(faulty, eachCase(FAULTS));
    expect(runs.map(({ fault }) => fault)).toEqual(
      FAULTS.map(([, verdict, words], index) => ({
        verdict,
        description: expect.stringContaining(words),
        location: `main.c:${7 + index}`,
      })),
    );
  });

  onLinux('without them an overflow passes, and a crash still has its line', async () => {
    const [overflow, crash] = await runsOf(faulty, ['3', '5'], { sanitizers: false });
    expect(overflow).toEqual({ output: '-2147483646', errors: '', ending: EXITED });
    expect(crash.fault).toMatchObject({ verdict: 'crashed', location: 'main.c:12' });
  });

  test('what a plain build gets right is not failed', async () => {
    const before = `int depth(int n) { char a[4] = {1}, b[4] = {0}, c[4] = {0}; return n ? depth(n - 1) + a[0] + b[1] + c[2] : 0; }
      int big(void) { char a[8000000]; a[9] = 1; return a[9]; } int wide(int i) { int a[500000]; a[0] = i; return a[0] == i; }`;
    const cases = [
      'for (int i = 0; i < 9; i++) *(int *)malloc(99) = 1; puts("ok");',
      'if (depth(120000) == 120000) puts("ok");',
      'if (big()) puts("ok");',
      'int sum = 0; for (int i = 0; i < 200000; i++) sum += wide(i); if (sum == 200000) puts("ok");',
      'for (int i = 0; i < 1000000; i++) *(char *)malloc(1) = 1; puts("ok");',
      'if (!malloc((size_t)1 << 60)) puts("ok");',
      'int none[n - 6]; qsort(NULL, 0, 4, NULL); puts("ok");',
    ];
    const runs = await runsOf(inCases(cases, before), eachCase(cases), {
      limits: { run: { memoryMb: 48, cpuSeconds: 0.4 } },
    });
    expect(runs).toEqual(cases.map(() => ({ output: 'ok\n', errors: expect.any(String), ending: EXITED })));
  });

  onLinux('a fault is found however deep the recursion, and a recursion without end is one', async () => {
    const before =
      'int deep(int n, int end) { char a[4] = {0}, b[4] = {0}, c[4] = {0}; return n == end ? a[n % 5] : deep(n + 1, end) + b[0] + c[0]; }';
    const [late, endless] = await runsOf(inCases(['deep(0, 110004);', 'deep(0, -1);'], before), ['0', '1']);
    expect(late.fault.description).toContain('used index 4');
    expect(endless.fault).toMatchObject({
      description: expect.stringContaining('ran out of stack'),
      location: 'main.c:6',
    });
  });
});

describe('memory that was never set', () => {
  const withFills = testIfWorks('g++', '-ftrivial-auto-var-init=zero', '-fsyntax-only', '-x', 'c', '/dev/null');

  withFills('is zeros, and is named on request where it changes the output', async () => {
    const files = inC('int a, *p = malloc(8); scanf("%d", &a); printf("%d", a == 1 ? p[1] : a);');
    await withProgram(files, async ({ run }) => {
      const scripts = ['', '1', '2'].map(script);
      expect((await run(scripts)).map(({ output, fault }) => fault ?? output)).toEqual(['0', '0', '2']);
      const faults = (await run(scripts, { findsUnset: true })).map(({ fault }) => fault?.description);
      expect(faults).toEqual([expect.stringContaining('before giving it a value'), faults[0], undefined]);
    });
  });

  withFills('is named unasked, with its line, where the compiler suspects it', async () => {
    const [{ fault }] = await runsOf(inC('int sum; sum += 2; printf("%d", sum);'));
    expect(fault).toMatchObject({ description: expect.stringContaining('look at sum'), location: 'main.c:5' });
  });

  withFills('is not blamed for output that differs anyway', async () => {
    const files = inC('printf("%d", getpid());', 'int getpid(void);');
    const [run] = await withProgram(files, ({ run }) => run([script('')], { findsUnset: true }));
    expect(run.fault).toBeUndefined();
  });
});

onLinux('the suspect lines are those that only failing runs reach', async () => {
  const source = `#include <stdio.h>
int magnitude(int n) {
  if (n < 0) {
    return n;
  }
  return n;
}
int main(void) { int n; scanf("%d", &n); printf("%d", magnitude(n)); }`;
  await withProgram({ 'abs.c': source }, async ({ suspectLines }) => {
    const [failed, passed] = [script('-1'), script('1')];
    expect(await suspectLines(failed, [passed], [])).toEqual([
      { file: 'abs.c', line: 4, function: 'magnitude', code: 'return n;' },
    ]);
    expect(await suspectLines(failed, [], [passed])).toEqual([]);
    expect(await suspectLines(script('2'), [passed], [])).toEqual([]);
  });
});

onLinux('where every scenario fails, the suspect line is the one that printed the first difference', async () => {
  const lines = [
    'printf("Número? ");',
    'int n = getchar() - 48;',
    'puts("read");',
    'n *= 2;',
    'printf("Twice: ");',
    '',
    'printf("%d\\n", n);',
  ];
  const sourceWith = (from, to) => `#include <stdio.h>\nint main(void) {\n${lines.join('\n').replace(from, to)}\n}`;
  const slips = { label: ['Twice', 'twice', 7], end: ['%d\\n', '%d', 9], first: ['read', 'Read', 5] };
  const works = Object.entries(slips).map(([name, [from, to]]) => [`${name}.c`, sourceWith(from, to)]);
  const cwd = folderWith({
    'model.c': sourceWith('', ''),
    't/1.in': '4\n',
    't/1.out': 'Número? read\nTwice: 8\n',
    ...Object.fromEntries(works),
  });
  await grade(['init', 'program', 'course', '--from', 'model.c', '--tests', 't', '--compare', 'exact'], { cwd });
  for (const [name, [, , line]] of Object.entries(slips)) {
    const { causes } = await gradeJson([`${name}.c`, '--assignment', './course'], { cwd });
    expect(causes[0].lines).toMatchObject([{ file: `${name}.c`, line, function: 'main' }]);
  }
});

onLinux(
  'where the sanitizers cannot start, a right program is graded without them, and the report says so',
  async () => {
    const cwd = folderWith({ ...inC('puts("hi");'), 't/1.in': '', 't/1.out': 'hi\n' });
    await grade(['init', 'program', 'course', '--from', 'main.c', '--tests', 't'], { cwd });
    const words = [process.execPath, BIN, 'main.c', '--assignment', './course', '--format', 'json'];
    const report = JSON.parse(execaSync('sh', ['-c', 'ulimit -v 8000000; exec "$@"', 'sh', ...words], { cwd }).stdout);
    expect(report).toMatchObject({ score: 1, provenance: { sanitizers: false } });
    expect(report.notes.join()).toContain('memory errors were not looked for');
  },
);
