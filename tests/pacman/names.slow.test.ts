import { readFileSync } from 'node:fs';
import { mapValues, omit } from 'es-toolkit';
import { expect, test } from 'vitest';
import { courseWith, labWith, withScenario } from '../support/changed-lab.ts';
import { edited, example, filesOf, folderWith, grade, gradeJson, lostRules, testOnLinux } from '../support/index.ts';
import { CORRECT, executableOf, inGame, lineOf } from '../support/pacman.ts';

// The example has a private helper called StepPacman, so that name is overloaded.
const NAMES = {
  NewGame: 'Begin',
  EndGame: 'Finish',
  AddWall: 'PutWall',
  AddFood: 'PutFood',
  AddPacman: 'PutPacman',
  MovePacman: 'StepPacman',
  AddCapsule: 'PutCapsule',
  AddGhost: 'PutGhost',
  MoveGhosts: 'move_ghosts',
};
const OLD_NAME = new RegExp(`\\b(${Object.keys(NAMES).join('|')})\\b`, 'g');

const folder = await courseWith(`names: ${JSON.stringify(NAMES)}`);
const course = ['--assignment', folder];
const renamed = (edits = [], files = CORRECT) =>
  mapValues(edited(files, edits), (text) => text.replace(OLD_NAME, (name) => NAMES[name]));
const oldNamesIn = (said) => JSON.stringify(said).match(OLD_NAME) ?? [];

test("this year's source gets full marks, with the io.cpp that is supplied", async () => {
  const files = omit(renamed([inGame('#include "lab6.h"', '#include "io.cpp"')]), ['io.cpp', 'main.cpp']);
  const report = await gradeJson([folderWith(files), ...course]);
  expect([report.score, oldNamesIn(report)]).toEqual([120, []]);
});

testOnLinux().each([[[]], [['-g']]])('so does its executable, built with %j', async (flags) => {
  const files = renamed([['lab6.h', '{ up, down, left, right, idle }', '{ up, right, down, left, idle }']]);
  expect((await gradeJson([await executableOf(folderWith(files), flags), ...course])).score).toBe(120);
});

testOnLinux().each([
  ['source', () => example('pacman', 'correct')],
  ["source beside this year's io.cpp", () => folderWith({ ...renamed(), 'game.cpp': CORRECT['game.cpp'] })],
  ['executable', () => executableOf(folderWith(CORRECT))],
])("last year's %s is told so, and charged once", async (_, work) => {
  const report = await gradeJson([await work(), ...course]);
  expect([lostRules(report), report.exitCode]).toEqual([['api-signature'], 1]);
  expect(report.causes.map(({ explanation }) => explanation)).toEqual([
    expect.stringMatching(/^NewGame, .* are the old names; this year they must be Begin, /),
  ]);
});

test("an earlier year's own names are old names too, if the course lists them", async () => {
  const later = (names) => ['--assignment', withScenario(labWith(`names: ${names}`), 'setup: [NewGame 1 2]')];
  const work = folderWith(mapValues(CORRECT, (text) => text.replaceAll('NewGame', 'Begin')));
  const { causes } = await gradeJson([work, ...later('{ NewGame: [Start, Begin] }')]);
  expect(causes.map(({ explanation }) => explanation)).toEqual(['Begin is the old name; this year it must be Start.']);
  expect(JSON.stringify(await gradeJson([work, ...later('{ NewGame: Start }')]))).not.toContain('null pointer');
});

test('an edit in a renamed function proves a slip', async () => {
  const slip = inGame('game->score--;', 'game->score++;');
  const { causes } = await gradeJson([folderWith(renamed([slip])), ...course, '--show-fix']);
  expect(causes).toMatchObject([{ rule: 'turn-cost', proved: true, fix: { line: lineOf(slip[1]) } }]);
  expect(causes[0].lines[0].function).toBe('StepPacman');
});

const FAULTS = [
  inGame('    delete game;', ''),
  inGame('if (!IsEmpty(game, {r, c})) return false;', 'if (game->terrain[r][c] != EMPTY) return false;'),
  inGame(/void MoveGhosts[\s\S]*/.exec(CORRECT['game.cpp'])[0], 'void MoveGhosts(Game*) {}\n'),
];

test.each([['run'], ['fuzz', '--games', '100']])(
  '%s tells of a leak, an overflow and a stub by the new names',
  async (...words) => {
    const { stdout } = await grade([...words, folderWith(renamed(FAULTS)), ...course, '--format', 'json']);
    for (const words of ['Finish does not free', 'PutWall', 'move_ghosts is empty']) expect(stdout).toContain(words);
    expect(oldNamesIn(stdout)).toEqual([]);
  },
);

test('Part A alone is told what is missing by the new names', async () => {
  const report = await gradeJson([folderWith(renamed([], filesOf(example('pacman', 'part-a-only')))), ...course]);
  expect([report.score, oldNamesIn(report)]).toEqual([30, []]);
  expect(report.causes[0].explanation).toBe('PutGhost is empty, so it does nothing.');
});

test('show and the goldens have the new names', async () => {
  const { stdout } = await grade(['show', 'ghosts/turn-at-wall', ...course]);
  for (const text of [stdout, readFileSync(`${folder}/ghosts/turn-at-wall.golden`, 'utf8')]) {
    expect(text).toMatch(/Begin \d.*PutGhost/s);
    expect(oldNamesIn(text)).toEqual([]);
  }
});
