import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect } from 'vitest';
import { packagePath } from '../../src/host/package.ts';
import { WAITS } from '../support/class.ts';
import { example, folderWith, testIfWorks, zipOf } from '../support/index.ts';
import { courseWith, NO_RISING_DIAGONAL, solutionWith } from '../support/plug-in.ts';

const installing = testIfWorks(
  'sh',
  '-c',
  `git -C "${packagePath()}" rev-parse && make --version && bwrap --unshare-all --ro-bind / / true`,
);
const SLOW = { timeout: 900_000 };
const QUIET = ['--no-audit', '--no-fund', '--prefer-offline'];

/** The working tree as a fresh repository, so that nothing built or ignored can help. */
async function freshRepository() {
  const repository = folderWith();
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: packagePath(),
  });
  for (const path of stdout
    .split('\0')
    .filter((name) => name && name !== 'node_modules' && existsSync(packagePath(name))))
    cpSync(packagePath(path), join(repository, path));
  await execa(
    'sh',
    ['-c', 'git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm all'],
    { cwd: repository },
  );
  return repository;
}

async function expectToGradeBothGames(prefix, bin) {
  const readOnly = ['--dev-bind', '/', '/', '--ro-bind', prefix, prefix, bin, '--format', 'json'];
  const scoreOf = async (folder) =>
    JSON.parse((await execa('bwrap', [...readOnly, folder], { cwd: folderWith(), reject: false })).stdout).score;
  expect([await scoreOf(example('pacman', 'correct')), await scoreOf(example('maze', 'emoji-typed'))]).toEqual([
    120, 85,
  ]);
}

/** The example imports only what the package makes public: it runs, and type-checks against the packed types. */
async function expectToRunTheThirdGame(project) {
  const [bin, course] = [join(project, 'node_modules', '.bin', 'grade'), courseWith()];
  const run = (...words) =>
    execa(bin, [...words, '--assignment', course], { cwd: folderWith(), reject: false, input: '1 4 2 5 3' });
  const faulty = folderWith(solutionWith(NO_RISING_DIAGONAL));
  expect((await run(example('tictactoe', 'solution'))).stdout).toContain('Score 20/20');
  expect((await run(faulty)).stdout).toMatch(/Score 18\/20.*cells 3, 5, 7 do not win/s);
  expect((await run('fuzz', faulty)).stdout).toContain('1 fault in 2000 games');
  expect((await run('audit')).stdout).toContain('catch 13 of 13');
  expect((await run('play', '--save', join(course, 'new.yaml'))).stdout).toContain('It judges win-row');
  expect((await run('record', '--check', course)).stdout).toContain('15 up to date');

  const code = readFileSync(example('tictactoe', 'game.js'), 'utf8');
  const typeCheck = (text) => {
    writeFileSync(join(project, 'game.js'), text);
    const flags = ['--noEmit', '--strict', '--checkJs', '--module', 'nodenext', '--target', 'es2023', 'game.js'];
    return execa(packagePath('node_modules', '.bin', 'tsc'), flags, { cwd: project, reject: false });
  };
  expect(await typeCheck(code)).toMatchObject({ exitCode: 0, stdout: '' });
  expect(
    (
      await execa(process.execPath, ['-e', "import('./game.js').then((m) => console.log(m.default.name))"], {
        cwd: project,
      })
    ).stdout,
  ).toBe('tictactoe');
  expect((await typeCheck(code.replace('({ strikes }) =>', '({ strikes, lives }) =>'))).stdout).toContain(
    "'lives' does not exist",
  );
}

describe('installed outside the checkout, in a read-only place', () => {
  installing(
    'from npm pack: it grades both games, ships no solution, and the library example runs and type-checks',
    SLOW,
    async () => {
      const repository = await freshRepository();
      const [{ filename, files }] = JSON.parse((await execa('npm', ['pack', '--json'], { cwd: repository })).stdout);
      expect(
        files.map(({ path }) => path).filter((path) => /^(examples|tests|bench)\/|game\.(cpp|py)$/.test(path)),
      ).toEqual([]);

      const [, code] = /```js\n([\s\S]*?)```/.exec(readFileSync(packagePath('docs', 'library.md'), 'utf8'));
      const bounce = 'title: Bounce\nassignment: pacman\nrules: [ghost-bounce]\nboard: C._>\ninput: i\n';
      const project = folderWith({
        'package.json': '{ "type": "module" }',
        'use.js': code,
        'lab6.zip': zipOf(WAITS),
        'bounce.yaml': bounce,
      });
      await execa('npm', ['install', ...QUIET, join(repository, filename)], { cwd: project });
      await expectToGradeBothGames(project, join(project, 'node_modules', '.bin', 'grade'));
      expect((await execa(process.execPath, ['use.js'], { cwd: project })).stdout).toBe(
        "0 [ 'ghost-bounce' ]\n[ 'C.@ ' ]\nwinning",
      );

      writeFileSync(
        join(project, 'use.ts'),
        `${code}\nimport { maze } from 'grade';\nconsole.log(maze.replay);\n// @ts-expect-error\nreport.nothing;\n`,
      );
      await execa(
        packagePath('node_modules', '.bin', 'tsc'),
        ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', 'use.ts'],
        { cwd: project },
      );

      await expectToRunTheThirdGame(project);
    },
  );

  installing('from a git URL', SLOW, async () => {
    const prefix = folderWith();
    await execa(
      'npm',
      ['install', '--global', '--install-links', '--prefix', prefix, ...QUIET, `git+file://${await freshRepository()}`],
      { cwd: prefix },
    );
    await expectToGradeBothGames(prefix, join(prefix, 'bin', 'grade'));
  });
});
