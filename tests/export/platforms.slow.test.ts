import { chmodSync, cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateWorkflow } from '@action-validator/core';
import { omit } from 'es-toolkit';
import { execa } from 'execa';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { packagePath } from '../../src/host/package.ts';
import { readings } from '../pacman/planted.ts';
import { courseWith, FRUIT } from '../support/changed-lab.ts';
import { CHANGED_LAB, CHANGED_SOLUTION } from '../support/changed-solution.ts';
import { GOOD, WAITS } from '../support/class.ts';
import {
  edited,
  example,
  filesOf,
  fileWith,
  folderWith,
  grade,
  gradeJson,
  testIfWorks,
  testOnLinux,
} from '../support/index.ts';
import { GAME, sourceDoing } from '../support/pacman.ts';

const withUnzip = testIfWorks('unzip', '-v');

async function unpacked(target, into, assignment = 'pacman', flags = []) {
  const zip = join(folderWith(), 'export.zip');
  expect((await grade(['export', target, '--assignment', assignment, '--out', zip, ...flags])).exitCode).toBe(0);
  await execa('unzip', ['-q', zip, '-d', into]);
  return into;
}

describe('Gradescope', () => {
  async function autograde(
    filesFor,
    {
      submitted = '2024-12-09T07:00:00.000000-08:00',
      due = '2024-12-09T07:59:00.000000-08:00',
      assignment = 'pacman',
      env = {},
      flags = [],
    } = {},
  ) {
    const root = folderWith({
      'submission_metadata.json': JSON.stringify({
        created_at: submitted,
        assignment: { due_date: due },
      }),
    });
    chmodSync(root, 0o755);
    cpSync(folderWith(filesFor(root)), join(root, 'submission'), { recursive: true });
    mkdirSync(join(root, 'results'));
    cpSync(
      join(await unpacked('gradescope', join(root, 'source'), assignment, flags), 'run_autograder'),
      join(root, 'run_autograder'),
    );
    await execa(join(root, 'run_autograder'), { env });
    await execa('bash', ['-n', join(root, 'source', 'setup.sh')]);
    return JSON.parse(readFileSync(join(root, 'results', 'results.json'), 'utf8'));
  }

  withUnzip('a good, a late faulty and a non-compiling submission', async () => {
    expect((await autograde(() => GOOD)).score).toBe(120);
    expect(await autograde(() => WAITS, { submitted: '2024-12-10T08:00:00.000000-08:00' })).toMatchObject({
      score: 76,
      output: expect.stringContaining('2 days late'),
    });
    expect(await autograde(() => ({ ...GOOD, 'game.cpp': 'vector<int> x;' }))).toMatchObject({
      score: 0,
      output_format: 'text',
      output: expect.stringContaining('vector<int>'),
    });
  });

  testIfWorks(
    'sh',
    '-c',
    '[ "$(id -u)" = 0 ] && unzip -v',
  )('student code cannot read the cases or write the results', async () => {
    const prying = (root) =>
      filesOf(
        sourceDoing(
          'NewGame',
          `if (getuid() == 0 || !access("${root}/source/assignment/assignment.yaml", R_OK) || !access("${root}/results", W_OK)) abort();`,
        ),
      );
    expect((await autograde(prying)).score).toBe(120);
  });

  testIfWorks(
    'sh',
    '-c',
    'unzip -v && make --version && test -d /proc/self',
  )('a Maze submission', async () => {
    expect((await autograde(() => filesOf(example('maze', 'emoji-typed')), { assignment: 'maze' })).score).toBe(85);
  });

  withUnzip("a course's hidden scenario stays hidden", async () => {
    const settings = readFileSync(packagePath('cases/pacman/assignment.yaml'), 'utf8').replace(
      'games: 200',
      'games: 0',
    );
    const assignment = folderWith({
      'assignment.yaml': settings,
      'secret.yaml': 'title: Secret\nrules: [ghost-bounce]\nhidden: true\nboard: C.#.#_>#\ninput: i\n',
    });
    const results = await autograde(() => WAITS, { assignment });
    expect(results.tests.find(({ name }) => name.endsWith('ghost-bounce')).status).toBe('failed');
    expect(JSON.stringify(results)).not.toMatch(/secret|#\.#/i);
  });

  withUnzip(
    'a plain program in C or Python is graded without the model, and a hidden scenario stays hidden',
    async () => {
      const model = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", n < 0 ? -n : n); }';
      const assignment = folderWith({
        'assignment.yaml': 'game: program\nmodel: abs.c\n',
        'abs.c': model,
        'open.yaml': 'title: Open\ninput: [4]\n',
        'secret.yaml': 'title: Secret\nhidden: true\npoints: 2\ninput: [-987123]\n',
      });
      await grade(['record', assignment], { reject: true });
      expect((await autograde(() => ({ 'mine.c': model }), { assignment })).score).toBe(3);
      const results = await autograde(() => ({ 'mine.py': 'print(input())' }), { assignment });
      expect(results.score).toBe(1);
      expect(JSON.stringify(results)).not.toMatch(/secret|987123/i);
    },
  );

  withUnzip("days late are calendar days in the course's zone, after the grace", async () => {
    const assignment = folderWith({
      'assignment.yaml': 'game: pacman\npoints: { A: { win: 30 } }\nlatePerDay: 10\ngraceMinutes: 5\n',
      'a.yaml': 'title: Wins\nrules: [win]\nboard: C.\ninput: d\n',
    });
    const times = { due: '2024-11-02T23:59:00.000000-07:00', submitted: '2024-11-04T00:03:00.000000-08:00' };
    const flags = ['--time-zone', 'America/Los_Angeles'];
    const { tests } = await autograde(() => ({ 'game.cpp': 'oops' }), { assignment, flags, ...times });
    expect(tests.at(-1)).toMatchObject({ name: 'Late', score: -10 });
    expect((await grade(['export', 'gradescope', '--time-zone', 'PST'])).exitCode).toBe(2);
  });

  withUnzip.each([
    ['has no compiler', () => ({ CXX: 'no-such-compiler' }), 'no-such-compiler'],
    ['cannot start', () => ({ NODE_OPTIONS: '--no-such-option' }), 'did not finish'],
    [
      'is killed',
      () => ({
        NODE_OPTIONS: `--require ${fileWith('kill.cjs', "if (process.argv.includes('run')) process.kill(process.pid, 'SIGKILL');")}`,
      }),
      'did not finish',
    ],
  ])('when the grader %s, late work gets a valid result that says so, with no penalty', async (_, envOf, words) => {
    const results = await autograde(() => GOOD, { submitted: '2024-12-10T08:00:00.000000-08:00', env: envOf() });
    expect(results).toEqual({
      output: expect.stringContaining(words),
      output_format: 'text',
      visibility: 'visible',
      stdout_visibility: 'hidden',
      tests: [
        {
          name: 'Not graded: the grader failed',
          score: 0,
          max_score: 0,
          status: 'failed',
          output: expect.stringContaining('not a grade'),
          output_format: 'text',
          visibility: 'visible',
        },
      ],
    });
    expect(JSON.stringify(results)).not.toMatch(/\blate\b/i);
  });
});

describe('JOJ', () => {
  /** Builds as each configuration says, and compares as each judge does. Returns both scores. */
  async function judged(data, files) {
    const first = parseYaml(readFileSync(join(data, 'config.yaml'), 'utf8'));
    const [build, play] = parseToml(readFileSync(join(data, 'task.toml'), 'utf8')).stages;
    const cwd = folderWith(files);
    cpSync(join(data, first.compile_time_files), join(cwd, first.compile_time_files), { recursive: true });
    const scoreOf = async (command, cases, normalise) => {
      await execa('sh', ['-c', command], { cwd });
      let score = 0;
      for (const { input, output, points } of cases) {
        const { stdout, failed } = await execa('./main', { cwd, inputFile: join(data, input), reject: false });
        if (!failed && normalise(stdout) === normalise(readFileSync(join(data, output), 'utf8'))) score += points;
      }
      return score;
    };
    const thirdCases = Object.keys(play).flatMap((key) =>
      key.startsWith('case') ? [{ input: `${key}.in`, output: `${key}.out`, points: play[key].diff.score }] : [],
    );
    return [
      await scoreOf(
        first.languages[0].compiler_args.replace(/\/(in|out)\b/g, '.'),
        first.cases.map((one) => ({ ...one, points: one.score })),
        (text) => text.replace(/[ \t\r]+/g, ' ').trim(),
      ),
      await scoreOf(build.command, thirdCases, (text) => text.replace(/\s/g, '')),
    ];
  }

  testOnLinux()('every allowed reading passes, Part A alone earns 30, and Pacman one cell off fails', async () => {
    const data = await unpacked('joj', folderWith());
    const noisy = {
      ...GOOD,
      'game.cpp': `#include "io.cpp"\n${GAME.replace('game->score--;', 'game->score--; puts("debug");')}\nint main() { return 1; }`,
    };
    expect(await judged(data, noisy)).toEqual([120, 120]);
    for (const { name, edits } of readings)
      expect(
        await judged(
          data,
          edited(
            GOOD,
            edits.filter(([file]) => file in GOOD),
          ),
        ),
        name,
      ).toEqual([120, 120]);
    expect(await judged(data, filesOf(example('pacman', 'part-a-only')))).toEqual([30, 30]);
    const oneOff = edited(GOOD, [
      [
        'game.cpp',
        'game->grid[game->pacman.r][game->pacman.c] =',
        'game->grid[game->pacman.r][game->pacman.c == 2 && game->grid[game->pacman.r][1] == EMPTY ? 1 : game->pacman.c] =',
      ],
    ]);
    expect(Math.max(...(await judged(data, oneOff)))).toBeLessThan(120);
  });

  testOnLinux()('the driver follows names, glyphs, variants and an added item', async () => {
    const course = await courseWith(CHANGED_LAB, FRUIT);
    const { stderr } = await grade(['export', 'joj', '--assignment', course], { cwd: course });
    expect(stderr).toContain('no scenario exercises add-fruit');
    cpSync(example('pacman-fruit', 'scenarios'), join(course, 'fruit'), { recursive: true });
    await grade(['record', '--update', '--accept', course], { reject: true });
    const data = await unpacked('joj', folderWith(), course);
    const usingIo = edited(CHANGED_SOLUTION, [['game.cpp', '"lab6.h"', '"io.cpp"']]);
    expect(await judged(data, omit(usingIo, ['io.cpp']))).toEqual([126, 126]);
    const fruitless = edited(CHANGED_SOLUTION, [['game.cpp', 'bool AddFruit(', 'static bool Unused(']]);
    expect(await judged(data, fruitless)).toEqual([120, 120]);
  });
});

test('the workflow in the docs is valid, and a misspelt key would not be', () => {
  const workflow = readFileSync(packagePath('docs/examples/grade.yml'), 'utf8');
  expect(validateWorkflow(workflow).errors).toEqual([]);
  expect(validateWorkflow(workflow.replace('runs-on', 'run-on')).errors).not.toEqual([]);
});

describe('clang with libc++', () => {
  const withClang = testIfWorks('sh', '-c', 'echo "#include <string>" | clang++ -stdlib=libc++ -x c++ -fsyntax-only -');
  const env = { CXX: 'clang++ -stdlib=libc++' };

  withClang('a correct solution gets full marks', async () => {
    expect(await gradeJson([example('pacman', 'correct')], { env })).toMatchObject({
      score: 120,
      exitCode: 0,
      provenance: { sanitizers: true },
    });
  });

  withClang('a leak, a global and an overflow are found', async () => {
    const leaky = edited(filesOf(example('pacman', 'leaky-with-global')), [
      ['game.cpp', 'c < columns; c++) layer', 'c <= columns; c++) layer'],
    ]);
    const report = await gradeJson([folderWith(leaky)], { env });
    expect(report).toMatchObject({
      brokenRules: ['memory-safety', 'end-game'],
      deductions: [{ detail: 'game.cpp:10 ghostCount' }],
    });
    expect(report.checks.find(({ id }) => id === report.causes[0].check).evidence.location).toMatch(/^game.cpp:\d+$/);
  });
});

test('native Windows gets the steps for WSL, and no score', async () => {
  const asWindows = fileWith('windows.cjs', "Object.defineProperty(process, 'platform', { value: 'win32' });");
  const { stdout, exitCode } = await grade([example('pacman', 'correct')], {
    env: { NODE_OPTIONS: `--require ${asWindows}` },
  });
  expect([stdout, exitCode]).toEqual([expect.stringMatching(/^No score.*wsl --install/s), 3]);
});
