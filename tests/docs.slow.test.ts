import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packagePath } from '../src/host/package.ts';
import { BIN, folderWith, testIfWorks } from './support/index.ts';

const PAGES = [
  'README.md',
  ...readdirSync(packagePath('docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];
const textOf = (page) => readFileSync(packagePath(page), 'utf8');

function commandsOf(page) {
  const blocks = [...textOf(page).matchAll(/^```console\n([\s\S]*?)^```/gm)].map(([, block]) => block);
  return blocks.flatMap((block) => block.split(/^\$ /m).slice(1)).map((step) => step.trimEnd().split('\n'));
}

/** A block whose first line is a comment with a path stands for that file. */
function filesIn(page) {
  const blocks = [...textOf(page).matchAll(/^```\w+\n((?:\/\/|#) (\S+\/\S+)\n[\s\S]*?)^```/gm)];
  return Object.fromEntries(blocks.map(([, text, path]) => [path, text]));
}

const withAllTools = testIfWorks(
  'sh',
  '-c',
  'python3 --version && make --version && bwrap --unshare-all --ro-bind / / true',
);

withAllTools.each(PAGES.filter((page) => commandsOf(page).length > 0))(
  'the commands in %s do what it says',
  async (page) => {
    const cwd = folderWith({ ...filesIn(page), 'bin/grade': `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n` });
    chmodSync(join(cwd, 'bin', 'grade'), 0o755);
    cpSync(packagePath('examples'), join(cwd, 'examples'), { recursive: true });
    for (const [command, ...lines] of commandsOf(page)) {
      const { all, exitCode } = await execa('sh', ['-c', command], {
        cwd,
        all: true,
        reject: false,
        env: { PATH: `${cwd}/bin:${process.env.PATH}` },
      });
      expect(exitCode, `${command}\n${all}`).toBe(Number(/# exit (\d)/.exec(command)?.[1] ?? 0));
      for (const line of lines) expect(all, command).toContain(line);
    }
  },
);

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const targets = [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(dirname(packagePath(page)), target)))).toEqual([]);
});
