import { expect, test } from 'vitest';
import { folderWith, grade, gradeJson } from '../support/index.ts';
import { GAME, HEADER } from '../support/pacman.ts';

const FEW = ['--filter', 'ghosts/turn-at-wall'];
const handIn = (game, final) => folderWith({ 'lab6.h': HEADER, 'game.cpp': game, 'game_final.cpp': final });

test('of two versions the likeliest that builds is graded for now, until a person chooses', async () => {
  const folder = handIn(GAME, `${GAME}oops`);
  const asked = await gradeJson([folder, ...FEW]);
  expect(asked).toMatchObject({ status: 'needs-review', score: asked.maxScore, exitCode: 4 });
  expect(asked.questions).toMatchObject([{ kind: 'several-versions', choices: ['game_final.cpp', 'game.cpp'] }]);
  expect(asked.review[0]).toMatch(/game\.cpp was graded for now, since game_final\.cpp did not build.*--use/);

  const chosen = await gradeJson([folder, ...FEW, '--use', 'GAME_FINAL.cpp']);
  expect(chosen).toMatchObject({ status: 'not-built', review: [] });
  expect(chosen.notes).toContain('Graded game_final.cpp, as chosen, and left out game.cpp.');

  const { exitCode, stderr } = await grade([folder, '--use', 'game2.cpp']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('Choose game_final.cpp or game.cpp.')]);
});

test('a version that earns nothing is passed over too', async () => {
  const crashing = GAME.replace('Game* game = new Game();', 'Game* game = nullptr; __builtin_trap();');
  const report = await gradeJson([handIn(GAME, crashing)]);
  expect(report).toMatchObject({ status: 'needs-review', score: 120 });
  expect(report.review[0]).toContain('since game_final.cpp earned nothing');
});

test('of versions that all build, the one that earns most is graded for now, and the student is told what to do', async () => {
  const idle = GAME.replace(/void MoveGhosts\(.*\{/, '$& return;');
  const report = await gradeJson([handIn(GAME, idle), ...FEW]);
  expect(report).toMatchObject({ status: 'needs-review', score: report.maxScore });
  expect(report.review[0]).toMatch(/game\.cpp was graded for now, since game_final\.cpp earned less.*hand in again/);
});

test('where no version builds, the points are pending and not lost', async () => {
  const report = await gradeJson([handIn(`${GAME}one`, `${GAME}two`)]);
  expect(report).toMatchObject({ status: 'needs-review', exitCode: 4, problem: expect.stringContaining('two') });
  expect(report.rules.filter(({ standing }) => standing !== 'pending')).toEqual([]);
});
