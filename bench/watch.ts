import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { median as middleOf } from 'es-toolkit';
import { CLEAN_ENV, folderWith, GRADE, HANDOUT_LINE, MISTAKES, median, report, sourcesOf } from './tools.ts';

const SAVES = 7;

export async function watching() {
  const compiling = median(HANDOUT_LINE.split(' '), { cwd: folderWith(sourcesOf(0)) });
  const folder = folderWith(sourcesOf(0));
  const [program, ...words] = GRADE;
  const watch = spawn(program, [...words, folder, '--watch'], { env: CLEAN_ENV, stdio: ['ignore', 'pipe', 'ignore'] });
  const closed = once(watch, 'close');
  const answers = watch.stdout.setEncoding('utf8')[Symbol.asyncIterator]();
  let saves = 0;

  /** Each save is of a text that was never graded. */
  const secondsToAnswer = async (mistakes, score) => {
    await setTimeout(200);
    const started = performance.now();
    writeFileSync(join(folder, 'game.cpp'), sourcesOf(++saves, mistakes)['game.cpp']);
    const { value: answer = 'nothing' } = await answers.next();
    if (!new RegExp(`^Score (.* → )?${score}/120$`, 'm').test(answer)) throw new Error(`the watch said: ${answer}`);
    return (performance.now() - started) / 1000;
  };
  try {
    await answers.next();
    const [mistake] = MISTAKES;
    const pair = async () => [await secondsToAnswer([mistake], mistake.score), await secondsToAnswer([], 120)];
    // It warms the caches.
    await pair();
    const pairs = [];
    while (pairs.length < SAVES) pairs.push(await pair());
    const [breaking, correct] = [0, 1].map((index) => middleOf(pairs.map((seconds) => seconds[index])));
    report("A correct save under `--watch` / the handout's compile line", correct, compiling, 'at most 1x');
    report('A save that breaks a rule / the same line', breaking, compiling, 'at most 1x');
  } finally {
    watch.kill('SIGINT');
    await closed;
  }
}
