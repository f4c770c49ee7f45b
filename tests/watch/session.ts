import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { folderWith, grade } from '../support/index.ts';

const HEADING = /^(?=── \d\d:\d\d:\d\d)/m;

/** A real `grade --watch`, with a temporary folder of its own. It is ended with the test. */
export function watching(words, options = {}) {
  const temporary = folderWith();
  const child = grade(['--watch', ...words], { ...options, env: { TMPDIR: temporary, ...options.env } });
  const heard = { stdout: '', stderr: '' };
  let [taken, wake, hasEnded] = [0, () => {}, false];
  for (const name of ['stdout', 'stderr'])
    child[name]?.on('data', (chunk) => {
      heard[name] += chunk;
      wake();
    });
  const ended = child.finally(() => {
    hasEnded = true;
    wake();
  });
  const until = async (isDone) => {
    while (!isDone()) {
      if (hasEnded) throw new Error(`the watch ended:\n${heard.stdout}${heard.stderr}`);
      await new Promise((resolve) => {
        wake = resolve;
      });
    }
  };
  const stop = (signal = 'SIGINT') => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(() => stop());
  const answers = () => heard.stdout.split(options.byLine ? /(?<=\n)/ : HEADING).filter(Boolean);
  return {
    child,
    ended,
    heard,
    until,
    stop,
    temporary,
    /** The next answer that no test has taken, so that one too many fails the test that follows it. */
    async next() {
      await until(() => answers().length > taken && heard.stdout.endsWith('\n'));
      return answers()[taken++].trimEnd();
    },
    workspaces: () => readdirSync(temporary).flatMap((root) => readdirSync(join(temporary, root))),
  };
}
