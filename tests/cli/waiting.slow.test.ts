// What a run does so that nobody waits longer than they must.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { shellWord } from '../../src/api/words.ts';
import { under } from '../support/class.ts';
import { BIN, example, folderWith, grade, gradeJson, testIfWorks, testWithSandbox } from '../support/index.ts';
import { CORRECT } from '../support/pacman.ts';

const withGame = (change) => ({ ...CORRECT, 'game.cpp': change(CORRECT['game.cpp']) });
const classOf = (students) =>
  folderWith(Object.assign({}, ...Object.entries(students).map(([name, files]) => under(`${name}/`, files))));

testIfWorks(
  'script',
  '-qec',
  'true',
  '/dev/null',
)('a terminal hears of failed games before their cause', async () => {
  const onTerminal = async (name) => {
    const command = [process.execPath, BIN, example('pacman', name)].map(shellWord).join(' ');
    return (await execa('script', ['-qec', `stty cols 100; ${command}`, '/dev/null'], { reject: false })).stdout;
  };
  expect(await onTerminal('ghost-waits-at-wall')).toMatch(
    /[1-9]\d* games went wrong\. Looking for the cause….*116\/120/s,
  );
  expect(await onTerminal('correct')).toMatch(/^(?!.*went wrong).*120\/120/s);
  expect((await grade([example('pacman', 'ghost-waits-at-wall')])).all).not.toContain('went wrong');
});

test.each([
  ['run', () => [example('pacman', 'correct')]],
  ['fuzz', () => ['fuzz', example('pacman', 'correct'), '--games', '50']],
  ['class', () => ['class', classOf({ ada: CORRECT }), '--out', folderWith(), '--no-sandbox']],
])('the compiled code of %s is used again, though the run changed how V8 works', async (command, words) => {
  const cache = folderWith();
  const fileAfterRun = async () => {
    expect((await grade(words(), { env: { GRADE_CACHE: cache } })).exitCode).toBe(0);
    const name = readdirSync(cache).find((one) => one.includes(`code-${command}-`));
    return statSync(join(cache, name)).ino;
  };
  expect(await fileAfterRun()).toBe(await fileAfterRun());
});

testWithSandbox()('a class whose compilers share a sandbox gives the reports of single runs', async () => {
  const students = {
    ada: { ...withGame((text) => `#include "secret.h"\n${text}`), 'secret.h': '// Only ada has this.\n' },
    ben: withGame((text) => `#if __has_include("secret.h")\n#error\n#endif\n${text}`),
    cy: withGame((text) => `${text}\nint turns;\nvoid Count() { turns++; }\n`.replace('game->score--;', '')),
    // More errors than a shared sandbox keeps.
    dee: withGame((text) => `${text}${'int broken = missing;\n'.repeat(6000)}`),
  };
  const [folder, out] = [classOf(students), folderWith()];
  await grade(['class', folder, '--out', out, '--jobs', '1']);
  const essence = ({ status, score, problem, deductions, causes }) => {
    const lines = causes.map((cause) => cause.lines);
    return { status, score, problem, deductions, lines };
  };
  const scores = [];
  for (const name of Object.keys(students)) {
    const inClass = essence(JSON.parse(readFileSync(join(out, 'students', `${name}.json`), 'utf8')));
    expect(inClass, name).toEqual(essence(await gradeJson([join(folder, name)])));
    scores.push(inClass.score);
  }
  expect(scores).toEqual([120, 120, 108, 0]);
});
