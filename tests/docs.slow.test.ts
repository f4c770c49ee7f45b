import { chmodSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { packagePath } from '../src/host/package.ts';
import { PAGES, textOf } from './support/docs.ts';
import { BIN, folderWith, testIfWorks } from './support/index.ts';
import { mismatchOf } from './support/shown-output.ts';

/** These follow one class through a term, so each goes on in the folder that the last one left. */
const TERM = ['docs/grading.md', 'docs/review.md', 'docs/feedback.md', 'docs/appeals.md'];

function examplesIn(page) {
  const blocks = [...textOf(page).matchAll(/^```console\n([\s\S]*?)^```/gm)].map(([, block]) => block);
  return blocks
    .flatMap((block) => block.split(/^\$ /m).slice(1))
    .map((step) => {
      const [command, ...lines] = step.split('\n');
      return { page, command, shown: lines.join('\n'), status: Number(/# exit (\d)/.exec(command)?.[1] ?? 0) };
    });
}

/** A block whose first line is a comment with a path stands for that file. */
function filesIn(page) {
  const blocks = [...textOf(page).matchAll(/^```\w+\n((?:\/\/|#) (\S+\/\S+)\n[\s\S]*?)^```/gm)];
  return blocks.map(([, text, path]) => [path, text]);
}

/** What a reader of these pages has: the examples of a fresh clone, and `grade` to put on the path. */
function cloneFor(pages) {
  const folder = folderWith({
    ...Object.fromEntries(pages.flatMap(filesIn)),
    'bin/grade': `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`,
  });
  chmodSync(join(folder, 'bin', 'grade'), 0o755);
  for (const path of ['examples', 'docs/examples']) cpSync(packagePath(path), join(folder, path), { recursive: true });
  return folder;
}

const withAllTools = testIfWorks(
  'sh',
  '-c',
  'python3 --version && make --version && bwrap --unshare-all --ro-bind / / true',
);

const alone = PAGES.filter((page) => !TERM.includes(page) && examplesIn(page).length > 0);

withAllTools.each([TERM, ...alone.map((page) => [page])].map((pages) => [pages.join(', '), pages]))(
  'the commands in %s print what is shown',
  async (_, pages) => {
    const cwd = cloneFor(pages);
    for (const { page, command, shown, status } of pages.flatMap(examplesIn)) {
      // One pipe for both streams keeps their lines in the order that a terminal shows.
      const { stdout, exitCode } = await execa('sh', ['-c', `exec 2>&1\n${command}`], {
        cwd,
        reject: false,
        env: { PATH: `${cwd}/bin:${process.env.PATH}` },
      });
      const run = `${page}: $ ${command}\n${stdout}\n`;
      expect(exitCode, run).toBe(status);
      expect.soft(mismatchOf(shown, stdout), run).toBeUndefined();
    }
  },
);
