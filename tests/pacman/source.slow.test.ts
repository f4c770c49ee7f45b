import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  example,
  filesOf,
  fileWith,
  folderWith,
  grade,
  gradeJson,
  lostRules,
  shownFailure,
  testOnLinux,
} from '../support/index.ts';
import { CORRECT, GAME, HEADER, lineOf, sourceDoing, sourceWith } from '../support/pacman.ts';

const onLinux = testOnLinux();
const FEW = ['--filter', 'ghosts/turn-at-wall'];
const passes = async (submission) => {
  const report = await gradeJson([submission, ...FEW]);
  expect(report, report.problem).toMatchObject({ status: 'graded', score: report.maxScore, exitCode: 0 });
  return report;
};
const PART_A = filesOf(example('pacman', 'part-a-only'));

describe('the rubric', () => {
  onLinux('a correct solution earns 30 and 90, with the oral left to a person', async () => {
    const { stdout, exitCode } = await grade([example('pacman', 'correct')]);
    expect(stdout).toMatch(/^Score 120\/120 .*\nPart A 30\/30 {3}Part B 90\/90 {3}oral \(30\) is left to a person/);
    expect(exitCode).toBe(0);
  });

  test('Part A alone earns exactly 30, with stubs or with nothing for Part B', async () => {
    const undefinedB = PART_A['game.cpp'].replace(
      /^\w+ (AddCapsule|AddGhost|MoveGhosts)\(.*\) \{(\}|[\s\S]*?^\})/gm,
      '',
    );
    expect(undefinedB).not.toContain('MoveGhosts(');
    for (const game of [PART_A['game.cpp'], undefinedB]) {
      const report = await gradeJson([folderWith({ ...PART_A, 'game.cpp': game })]);
      expect(report).toMatchObject({ score: 30, status: 'graded', exitCode: 1 });
      expect(report.brokenRules).not.toContain('api-signature');
    }
  });

  test('a MoveGhosts that always crashes leaves Part A whole', async () => {
    const { rules } = await gradeJson([sourceDoing('MoveGhosts', '*(volatile int*)0 = 1;')]);
    expect(rules.filter(({ part, points }) => part === 'A' && points === 0)).toEqual([]);
  });

  test('stubs throughout earn nothing', async () => {
    const stubs = HEADER.match(/^(Game\*|void|bool) (?!P)\w+\(.*\);/gm).map((line) =>
      line.replace(';', line.startsWith('void') ? ' {}' : ' { return 0; }'),
    );
    expect(await gradeJson([fileWith('game.cpp', `#include "lab6.h"\n${stubs.join('\n')}`)])).toMatchObject({
      score: 0,
      exitCode: 1,
    });
  });

  onLinux('a leak costs only end-game, and a global 10 with its line', async () => {
    const report = await gradeJson([example('pacman', 'leaky-with-global')]);
    expect(lostRules(report)).toEqual(['end-game']);
    expect(report.deductions).toEqual([{ reason: 'global-variable', points: 10, detail: 'game.cpp:10 ghostCount' }]);
    expect([report.score, shownFailure(report).evidence.location]).toEqual([107, 'game.cpp:15']);
  });

  test('a harmless overflow costs only memory-safety, once, and gives the line', async () => {
    const loop = 'for (int c = 0; c < columns; c++) layer';
    const report = await gradeJson([sourceWith([['game.cpp', loop, loop.replace('<', '<=')]])]);
    expect([lostRules(report), report.score]).toEqual([['memory-safety'], 117]);
    expect(shownFailure(report)).toMatchObject({
      verdict: 'memory-error',
      evidence: { location: `game.cpp:${lineOf(loop)}` },
    });
  });

  test('freeing twice costs only end-game', async () => {
    const report = await gradeJson([
      sourceWith([['game.cpp', '    delete[] layer;', '    delete[] layer;\n    delete[] layer;']]),
    ]);
    expect(lostRules(report)).toEqual(['end-game']);
  });

  test('a misnamed function is shown, played, and costs only api-signature', async () => {
    const report = await gradeJson([sourceWith([['game.cpp', 'void MoveGhosts(', 'void MoveGhost(']])]);
    expect(lostRules(report)).toEqual(['api-signature']);
    expect(report.causes[0].explanation).toBe('Expected void MoveGhosts(Game*); found MoveGhost(Game*).');
  });

  test('an added parameter is shown beside what was expected', async () => {
    const report = await gradeJson([
      sourceWith([['game.cpp', 'void MoveGhosts(Game* game', 'void MoveGhosts(Game* game, int speed']]),
      ...FEW,
    ]);
    expect(report.causes[0].explanation).toBe('Expected void MoveGhosts(Game*); found MoveGhosts(Game*, int).');
  });

  onLinux('constants are free, a static local is reported, and every other global is charged', async () => {
    const declarations = `#include <string>
#include <vector>
const std::string NAME = "x"; constexpr int SIDE = 2; const char* const TEXT = "y"; const int TABLE[2][2] = {{1, 2}, {3, 4}};
static const std::vector<int> STEPS = {1};
int counter; static bool flag;
int dr[2] = {1, -1}, dc[2] = {0, 0};
namespace inner { std::string log; }
struct Tally { static int total; static const int MOST = 3; };
int Tally::total = 0;
int use() { static int calls; counter++; flag = true; inner::log += "a"; Tally::total = dr[0] + dc[1]; return ++calls; }
`;
    const io = `int coursesOwn;\n${CORRECT['io.cpp']}`;
    const report = await gradeJson([
      sourceWith([], { 'game.cpp': `${declarations}${GAME}\n#include "io.cpp"\n`, 'io.cpp': io }),
    ]);
    const details = report.deductions.map(({ detail }) => detail.replace('game.cpp:', ''));
    expect(details.toSorted()).toEqual(['5 counter', '5 flag', '6 dc', '6 dr', '7 inner::log', '9 Tally::total']);
    expect(report.notes.filter((note) => note.includes('never')).map((note) => note.split(' ')[1])).toEqual([
      'dr',
      'dc',
    ]);
    expect(report.notes.join()).toContain('game.cpp:10 calls is a static local');
    expect(report.score).toBe(60);
  });
});

describe('what compiles', () => {
  test('a game.cpp that includes io.cpp, handed in without it', async () => {
    const { notes } = await passes(folderWith({ 'game.cpp': `${GAME}\n#include "io.cpp"`, 'lab6.h': HEADER }));
    expect(notes).toContain("io.cpp was not handed in; used the course's.");
  });

  test('the same, with a header that has no include guard', () =>
    passes(folderWith({ 'game.cpp': `${GAME}\n#include "io.cpp"`, 'lab6.h': HEADER.replace(/^#.*/gm, '') })));

  test('one file with its own main, which is never run, and a call to a PlayGame that is nowhere', () =>
    passes(
      fileWith(
        'pacman.cpp',
        `${GAME.replace('#include "lab6.h"', HEADER)}\nint main() { PlayGame(NewGame(1, 1)); for (;;) {} }`,
      ),
    ));

  test('game.cpp named alone, with its header beside it', () => passes(join(sourceWith(), 'game.cpp')));

  test('a helper in a file of its own', () =>
    passes(
      sourceWith([['game.cpp', 'game->score--;', 'int Cost(); game->score -= Cost();']], {
        'cost.cpp': 'int Cost() { return 1; }',
      }),
    ));

  test('other types for the given members, and other values for the enums', () =>
    passes(
      sourceWith([
        ['lab6.h', 'int score;', 'long long score;'],
        ['lab6.h', '{ up, down, left, right, idle }', '{ idle = 1, left, right, up, down }'],
      ]),
    ));

  test('other tags behind the given typedefs', () =>
    passes(
      sourceWith([
        ['lab6.h', 'enum direction', 'enum Dir'],
        ['lab6.h', 'struct game', 'struct PacmanGame'],
      ]),
    ));

  test('a given function that is inline', () =>
    passes(sourceWith([['game.cpp', 'bool AddWall(', 'inline bool AddWall(']])));

  test("a grid of vectors, with the course's io.cpp", () => {
    const game = GAME.replace(
      'game->grid = NewLayer(rows, columns);',
      "game->grid.assign(rows, std::vector<char>(columns, ' '));",
    ).replace('DeleteLayer(game->grid, game->rows);', '');
    return passes(
      folderWith({
        'game.cpp': `${game}#include "io.cpp"`,
        'lab6.h': `#include <vector>\n${HEADER.replace('char** grid;', 'std::vector<std::vector<char>> grid;')}`,
      }),
    );
  });

  test('a C file', async () => {
    const game = `#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
typedef enum { losing, onGoing, winning } GameState;
typedef enum { up, down, left, right, idle } Direction;
typedef struct { char **grid; int rows, columns, foodCount, score; GameState state; } Game;
Game *NewGame(int rows, int columns) {
  Game *new = calloc(1, sizeof *new);
  *new = (Game){malloc(rows * sizeof(char *)), rows, columns, 0, 0, onGoing};
  while (rows--) new->grid[rows] = memset(malloc(columns), ' ', columns);
  return new;
}`;
    const { rules } = await gradeJson([fileWith('pacman.c', game), '--filter', 'new-game/']);
    expect(rules.find(({ id }) => id === 'new-game').points).toBe(3);
  });

  test('scanf_s outside the graded functions is noted, not charged', async () => {
    const { notes } = await passes(
      sourceWith([], { 'game.cpp': `${GAME}\nvoid PlayGame(Game*) { char key; scanf_s("%c", &key, 1); }` }),
    );
    expect(notes.join()).toContain('uses scanf_s');
  });

  test('UTF-16 and GBK sources', async () => {
    expect(
      (await passes(sourceWith([], { 'game.cpp': Buffer.from(`\ufeff${GAME}`, 'utf16le') }))).notes.join(),
    ).toContain('UTF-16');
    await passes(
      sourceWith([], { 'game.cpp': Buffer.concat([Buffer.from('2f2fd7b2b9ed0d0a', 'hex'), Buffer.from(GAME)]) }),
    );
  });
});

describe('what does not compile', () => {
  test.each([
    [
      'a full-width semicolon',
      [['game.cpp', 'game->score--;', 'game->score--；']],
      new RegExp(`game.cpp:${lineOf('game->score--;')}:.*；`, 's'),
    ],
    ['a missing include', [['game.cpp', 'game->score--;', 'game->score -= strlen("a");']], /strlen/],
    [
      'a missing last brace',
      [['game.cpp', '(game);\n    Redraw(game);\n}', '(game);\n    Redraw(game);\n']],
      /game\.cpp:\d+:\d+: error: expected/,
    ],
    [
      'a helper that is never defined',
      [['game.cpp', 'game->score--;', 'void Tick(); Tick();']],
      /does not link.*Tick/s,
    ],
  ])('%s gets the cause, a zero and exit 1', async (_, edits, cause) => {
    const report = await gradeJson([sourceWith(edits)]);
    expect(report).toMatchObject({
      status: 'not-built',
      score: 0,
      maxScore: 120,
      exitCode: 1,
      problem: expect.stringMatching(cause),
    });
    expect(report.problem).not.toMatch(/the-grader|\/grade-/);
  });

  test('a renamed member is named', async () => {
    const renamed = (text) => text.replaceAll('foodCount', 'foods');
    const { problem } = await gradeJson([folderWith({ 'game.cpp': renamed(GAME), 'lab6.h': renamed(HEADER) })]);
    expect(problem).toMatch(/not with the types that the lab gives.*no member named .foodCount/s);
  });
});

onLinux('where the sanitizers fail on an empty program, memory-safety is pending and not lost', async () => {
  const compiler = fileWith(
    'g++',
    '#!/bin/sh\ncase "$*" in *-fsanitize*) echo "cannot find -lasan" >&2; exit 1;; esac\nexec g++ "$@"\n',
  );
  chmodSync(compiler, 0o755);
  const report = await gradeJson([example('pacman', 'correct')], { env: { CXX: compiler } });
  expect(report).toMatchObject({ status: 'needs-review', score: 114, exitCode: 4, brokenRules: [] });
  expect(report.rules.filter(({ pendingPoints }) => pendingPoints > 0).map(({ id }) => id)).toEqual([
    'memory-safety',
    'memory-safety',
  ]);
  expect(report.notes.join()).toContain('cannot find -lasan');
});

test('a precompiled <iostream> does not change what compiles', async () => {
  const withIostream = (header) =>
    folderWith({
      'game.cpp': GAME.replace('"lab6.h"', '"lab6.h"\n#include <iostream>'),
      'lab6.h': HEADER.replace('// Part B', header),
    });
  // The second compile makes it, and the third uses it.
  for (let round = 0; round < 3; round++) await passes(withIostream(''));
  for (const header of ['std::string Name();', '#define width 3 +'])
    expect((await gradeJson([withIostream(header)])).status, header).toBe('not-built');
});

onLinux('a global that is never reset does not spoil the games that share a fork', async () => {
  const edit = [
    'game.cpp',
    '    game->state = onGoing;',
    '    static int games;\n    game->score = games++;\n    if (games == 30) __builtin_trap();\n    game->state = onGoing;',
  ];
  expect(await gradeJson([sourceWith([edit])])).toMatchObject({ score: 120, brokenRules: [] });
});
