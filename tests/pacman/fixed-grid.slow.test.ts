import { expect } from 'vitest';
import { gradeJson, testOnLinux } from '../support/index.ts';
import { executableOf, sourceWith } from '../support/pacman.ts';

const onLinux = testOnLinux();
const NOTE = 'The grid has a fixed size';
const EACH_ROW = 'for (int r = 0; r < game->rows; r++)';
const FIXED_ROWS = [
  'char* grid[100];',
  `${EACH_ROW} game->grid[r] = new char[columns];`,
  `${EACH_ROW} delete[] game->grid[r];`,
];

const withGrid = (member, make = '', free = '') =>
  sourceWith([
    ['lab6.h', '#define LAB6_H', '#define LAB6_H\n#include <array>\n#include <vector>'],
    ['lab6.h', 'char** grid;', member],
    [
      'game.cpp',
      'game->grid = NewLayer(rows, columns);',
      `${make} ${EACH_ROW} for (int c = 0; c < columns; c++) game->grid[r][c] = EMPTY;`,
    ],
    ['game.cpp', 'DeleteLayer(game->grid, game->rows);', free],
  ]);

onLinux.each([
  ['char grid[100][100];'],
  FIXED_ROWS,
  ['typedef char Row[100]; Row* grid;', 'game->grid = new char[rows][100];', 'delete[] game->grid;'],
  ['std::array<std::array<char, 100>, 100> grid;'],
  ['std::vector<std::array<char, 100>> grid;', 'game->grid.resize(rows);'],
])('%s is noted and not charged', async (...grid) => {
  const { score, notes } = await gradeJson([withGrid(...grid)]);
  expect([score, notes.join()]).toEqual([120, expect.stringContaining(NOTE)]);
});

onLinux.each([
  ['char** grid;', 'game->grid = NewLayer(rows, columns);', 'DeleteLayer(game->grid, game->rows);'],
  ['std::vector<std::vector<char>> grid;', 'game->grid.assign(rows, std::vector<char>(columns));'],
])('%s is not noted', async (...grid) => {
  const { score, notes } = await gradeJson([withGrid(...grid)]);
  expect([score, notes.join()]).toEqual([120, expect.not.stringContaining(NOTE)]);
});

onLinux('an executable with debug information and a fixed grid is pending, and says why', async () => {
  const report = await gradeJson([await executableOf(withGrid(...FIXED_ROWS), ['-g'])]);
  expect(report).toMatchObject({ status: 'needs-review', brokenRules: [] });
  expect(report.review.join()).toContain(NOTE);
});
