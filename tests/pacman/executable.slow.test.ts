import { chmodSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { example, filesOf, fileWith, folderWith, gradeJson, lostRules, testOnLinux, zipOf } from '../support/index.ts';
import { executableOf, GAME, HEADER, sourceWith } from '../support/pacman.ts';

const onLinux = testOnLinux();
const MAIN = '#include "lab6.h"\nint main() { Game* game = NewGame(2, 2); MovePacman(game, up); EndGame(game); }';

onLinux.each([[[]], [['-O2']], [['-no-pie']], [['-g']], [['-fsanitize=address']]])(
  'a correct executable built with %j gets full marks',
  async (flags) => {
    const report = await gradeJson([await executableOf(sourceWith(), flags)]);
    expect(report).toMatchObject({ score: 120, exitCode: 0, provenance: { kind: 'executable' } });
    expect(report.notes.join()).toContain('overflows or global variables');
  },
);

onLinux('one that lost its executable bit, or comes in a zip, is graded', async () => {
  const path = await executableOf(sourceWith());
  chmodSync(path, 0o600);
  for (const submission of [path, fileWith('lab6.zip', zipOf({ lab6: readFileSync(path) }))]) {
    expect((await gradeJson([submission, '--filter', 'win'])).exitCode).toBe(0);
  }
});

onLinux.each(['part-a-only', 'ghost-waits-at-wall', 'leaky-with-global'])(
  '%s gets the same verdicts as source and as an executable',
  async (name) => {
    const folder = folderWith({ ...filesOf(example('pacman', name)), 'main.cpp': MAIN });
    const [source, executable] = [await gradeJson([folder]), await gradeJson([await executableOf(folder)])];
    expect(executable.rules).toEqual(source.rules);
    expect(executable.checks.map(({ verdict }) => verdict)).toEqual(source.checks.map(({ verdict }) => verdict));
  },
);

onLinux('the members are found in another order even when the bugs mislead the probe', async () => {
  const folder = sourceWith([
    ['lab6.h', '    int score;\n    GameState state;', '    int turns;\n    int one = 1;'],
    ['lab6.h', '    char** grid;', '    GameState state;\n    int zero;\n    int score;\n    char** grid;'],
    ['game.cpp', 'game->score--;', 'game->turns++;'],
    ['game.cpp', 'game->state = onGoing;', 'game->state = winning;'],
    ['game.cpp', 'if (game->state != onGoing || !game->hasPacman) return;', ''],
    ['game.cpp', 'if (game->state != onGoing) return;', ''],
  ]);
  expect(lostRules(await gradeJson([await executableOf(folder)]))).toEqual(
    expect.arrayContaining(['new-game', 'turn-cost']),
  );
  expect((await gradeJson([await executableOf(folder)])).brokenRules.toSorted()).toEqual(['new-game', 'turn-cost']);
});

onLinux.each([
  [['-s'], /is stripped/],
  [['-static'], /statically linked/],
  [['-O2', '-flto'], /-flto/],
  [['-flto'], /-flto/],
  [['-ffunction-sections', '-Wl,--gc-sections'], /--gc-sections/],
])('one built with %j is told what to hand in', async (flags, cause) => {
  const report = await gradeJson([
    await executableOf(sourceWith([], { 'main.cpp': MAIN }), flags),
    '--assignment',
    'pacman',
  ]);
  expect(report).toMatchObject({ status: 'not-built', exitCode: 1, problem: expect.stringMatching(cause) });
  expect(report.problem).toContain('Hand in the source');
});

onLinux('a grid that cannot be read leaves the points pending, and its source is graded', async () => {
  const header = `#include <vector>\n${HEADER.replace('char** grid;', 'std::vector<std::vector<char>> grid;')}`;
  const game = GAME.replace(
    'game->grid = NewLayer(rows, columns);',
    "game->grid.assign(rows, std::vector<char>(columns, ' '));",
  ).replace('DeleteLayer(game->grid, game->rows);', '');
  const folder = folderWith({ 'main.cpp': MAIN, 'lab6.h': header, 'game.cpp': game });
  expect(await gradeJson([await executableOf(folder)])).toMatchObject({
    status: 'needs-review',
    exitCode: 4,
    brokenRules: [],
  });
  expect((await gradeJson([folder, '--filter', 'new-game'])).exitCode).toBe(0);
});

test.each([
  ['4d5a90000300', 'a Windows executable'],
  ['cffaedfe0c00', 'a Mac executable'],
])('a foreign executable is named (%s)', async (start, kind) => {
  const { problem, exitCode } = await gradeJson([fileWith('lab6', Buffer.from(start, 'hex'))]);
  expect([problem, exitCode]).toEqual([`lab6 is ${kind}. Hand in the source files, as a .zip.`, 1]);
});
