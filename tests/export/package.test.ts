import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect } from 'vitest';
import { packagePath } from '../../src/host/package.ts';
import { WAITS } from '../support/class.ts';
import { example, folderWith, testIfWorks, zipOf } from '../support/index.ts';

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
