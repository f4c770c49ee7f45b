import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { courseWith } from '../support/changed-lab.ts';
import { under } from '../support/class.ts';
import { BIN, example, folderWith, grade } from '../support/index.ts';
import { GAME, HEADER } from '../support/pacman.ts';

/** Follows the kit's README, with `write` as the student. Returns all that was printed. */
async function followed(course, write) {
  const zip = join(folderWith(), 'kit.zip');
  await grade(['export', 'student', '--assignment', course, '--out', zip], { reject: true });
  const bin = { 'bin/grade': `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n` };
  const home = folderWith({ ...under('kit/', unzipSync(readFileSync(zip))), ...bin });
  chmodSync(join(home, 'bin/grade'), 0o755);
  const readme = readFileSync(join(home, 'kit/README.md'), 'utf8');
  const [, start, grading, showing] = [...readme.matchAll(/```sh\n(.*)/g)].map(([, command]) => command);
  const options = { cwd: join(home, 'kit'), all: true, env: { PATH: `${home}/bin:${process.env.PATH}` } };
  const run = async (command) => (await execa('sh', ['-c', command], options)).all;
  await run(start);
  write(join(home, 'work'));
  return `${await run(grading)}\n${await run(showing)}`;
}

test("a student who starts from a changed lab's template gets full marks", async () => {
  const course = await courseWith('names: { MovePacman: Advance }\nglyphs: { ghost: G }');
  const printed = await followed(course, (work) => {
    const structs = /typedef struct cell[\s\S]*} Game;/.exec(HEADER)[0];
    const template = readFileSync(join(work, 'lab6.h'), 'utf8');
    writeFileSync(join(work, 'lab6.h'), template.replace(/typedef struct game[\s\S]*} Game;/, structs));
    writeFileSync(join(work, 'game.cpp'), GAME.replace('MovePacman', 'Advance').replace("'@'", 'GHOST_GLYPH'));
  });
  expect(printed).toMatch(/^Score 120\/120.*NewGame \d/s);
});

test("a plain program's kit grades and shows, with no model in it", async () => {
  const course = join(folderWith(), 'bank');
  const sources = ['--from', example('bank', 'bank.c'), '--tests', example('bank', 'pairs')];
  await grade(['init', 'program', course, ...sources], { reject: true });
  const printed = await followed(course, (work) =>
    writeFileSync(join(work, 'mine.c'), readFileSync(example('bank', 'bank.c'))),
  );
  expect(printed).toMatch(/^Score 3\/3.*deposit/s);
});
