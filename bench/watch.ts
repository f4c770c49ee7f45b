import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { median } from 'es-toolkit';
import { shellWord } from '../src/api/words.ts';
import { CLEAN_ENV, folderWith, GRADE, HANDOUT_LINE, MISTAKES, report, run, sourcesOf } from './tools.ts';

const ROUNDS = 9;
const CTRL_C = '\x03';

/** In a terminal, since only there does a watch say that games went wrong before it knows why. */
export async function watching() {
  const [folder, cwd] = [0, 0].map((student) => folderWith(sourcesOf(student)));
  const command = [...GRADE, folder, '--watch'].map(shellWord).join(' ');
  const watch = spawn('script', ['-qfec', `stty cols 100; exec ${command}`, '/dev/null'], {
    env: { ...CLEAN_ENV, NO_COLOR: '1' },
  });
  const closed = once(watch, 'close');
  const output = watch.stdout.setEncoding('utf8')[Symbol.asyncIterator]();
  let [saves, screen, savedAt] = [0, '', 0];

  const secondsUntil = async (pattern) => {
    while (!pattern.test(screen)) {
      const { value, done } = await output.next();
      if (done) throw new Error(`the watch ended: ${screen}`);
      screen += value;
    }
    return (performance.now() - savedAt) / 1000;
  };
  const secondsToScore = async (score) => {
    const seconds = await secondsUntil(/Score .*\/120\r\n/);
    if (!screen.includes(` ${score}/120\r\n`)) throw new Error(`the watch said: ${screen}`);
    return seconds;
  };
  /** Each save is of a text that was never graded. */
  const save = async (mistakes) => {
    await setTimeout(200);
    [screen, savedAt] = ['', performance.now()];
    writeFileSync(join(folder, 'game.cpp'), sourcesOf(++saves, mistakes)['game.cpp']);
  };
  const round = async () => {
    const [mistake] = MISTAKES;
    await save([mistake]);
    const [sign, cause] = [await secondsUntil(/went wrong|Score/), await secondsToScore(mistake.score)];
    await save([]);
    return { sign, cause, correct: await secondsToScore(120), compile: run(HANDOUT_LINE.split(' '), { cwd }).seconds };
  };
  try {
    await secondsUntil(/Watching/);
    // It warms the caches.
    await round();
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push(await round());
    const [sign, cause, correct, compile] = Object.keys(rounds[0]).map((key) => median(rounds.map((one) => one[key])));
    report('A correct save under `--watch` / its compile', correct, compile, 'at most 1x');
    report('A save that breaks a rule, until it is said that games went wrong', sign, compile, 'at most 1x');
    report('The same, until its score, rule and line', cause, compile, 'at most 1x');
  } finally {
    watch.stdin.end(CTRL_C);
    await output.return();
    await closed;
  }
}
