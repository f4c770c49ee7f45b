import { describe, expect, test } from 'vitest';
import { edited, filesOf, folderWith, grade, gradeJson, testOnLinux } from '../support/index.ts';
import {
  benchSolution,
  executableOf,
  GAME,
  inGame,
  NO_STEP,
  rulesLost,
  SCORE_SET,
  sourceWith,
} from '../support/pacman.ts';

const onLinux = testOnLinux();
const definitionOf = (name) => new RegExp(String.raw`^static \w+ ${name}\(.*?^\}$`, 'ms').exec(GAME)[0];
const rewriting = (name, code) => inGame(definitionOf(name), code);
const including = (header) => ['lab6.h', '#define LAB6_H', `#define LAB6_H\n#include <${header}>`];

const STEP_TABLE = rewriting(
  'Neighbour',
  `const int STEP[5][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {0, 0}};
static Cell Neighbour(Cell from, Direction way) { return {from.r + STEP[way][0], from.c + STEP[way][1]}; }`,
);
const TURN_TABLE = rewriting(
  'Opposite',
  `const Direction BACK[] = {down, up, right, left, idle};
static Direction Opposite(Direction way) { return BACK[way]; }`,
);
const PAIRS = rewriting(
  'Neighbour',
  `#include <utility>
static std::pair<int, int> Offset(Direction way) { return {(way == down) - (way == up), (way == right) - (way == left)}; }
static Cell Neighbour(Cell from, Direction way) {
    auto [dr, dc] = Offset(way);
    return {from.r + dr, from.c + dc};
}`,
);
const returning = (type) => [
  inGame(
    'static void EatItem',
    `using Slot = char&;
static ${type} Under(Game* game, Cell cell) { return game->terrain[cell.r][cell.c]; }
static char Seen(Game* game, Cell cell) { return game->grid[cell.r][cell.c]; }
static void Clear(Game* game, Cell cell) {
    if (Seen(game, cell) != WALL) Under(game, cell) = EMPTY;
}
static void EatItem`,
  ),
  inGame('return;\n    game->terrain[cell.r][cell.c] = EMPTY;', 'return;\n    Clear(game, cell);'),
];
const EXCHANGE = [
  including('utility'),
  inGame(
    'static void EatItem',
    'bool IsOver(const Game* game) { return game->state != onGoing; }\nstatic void EatItem',
  ),
  inGame(
    'game->ghostsRest;\n    game->ghostsRest = !game->ghostsRest;',
    'std::exchange(game->ghostsRest, !game->ghostsRest);',
  ),
];
const POINTER_LOOP = inGame(
  'game->ghostCount--;\n    for (int i = index; i < game->ghostCount; i++) game->ghosts[i] = game->ghosts[i + 1];',
  `Ghost *at, *end;
    game->ghostCount--;
    for (at = game->ghosts + index, end = game->ghosts + game->ghostCount; at < end; at++) at[0] = at[1];`,
);
const THREE_CELLS = 'if (cell != EMPTY && cell != FOOD && cell != CAPSULE)';
const LIST_OF_EATEN = [
  including('vector'),
  ['lab6.h', 'bool ghostsRest;', 'bool ghostsRest; std::vector<int> eaten;'],
  inGame(
    'static void EatGhost',
    'static void Note(std::vector<int>& list, int index) { list.push_back(index); }\nstatic void EatGhost',
  ),
  inGame(
    'game->score += GHOST_SCORE;',
    'game->eaten.clear(); Note(game->eaten, index); game->score += GHOST_SCORE * game->eaten.size();',
  ),
];

describe('in other styles, one slip is one proved cause', () => {
  onLinux.each([
    ['an entry of a table of rows', [STEP_TABLE], inGame('{0, -1}', '{0, -2}'), 'move-step'],
    ['two entries of a table that are swapped', [TURN_TABLE], inGame('right, left', 'left, right'), 'ghost-bounce'],
    ['a name from a structured binding', [PAIRS], inGame('from.c + dc', 'from.c + dr'), 'move-step'],
    [
      'a return that was the body of an if',
      [inGame('if (item == EMPTY) return;', 'if (item == EMPTY)\n        return;')],
      inGame('if (item == EMPTY)\n        return;', 'if (item == EMPTY)'),
      'eat-food',
    ],
    [
      'the return of a yes or no',
      [],
      inGame('return IsOnBoard(game, cell) && game->terrain[cell.r][cell.c] != WALL;', ''),
      'memory-safety',
    ],
    ['a statement, beside a helper that returns a reference', returning('char&'), NO_STEP, 'move-step'],
    ['a statement, beside a function in which edits do not compile', returning('Slot'), NO_STEP, 'move-step'],
    ['a statement, beside a template that writes to its argument', EXCHANGE, NO_STEP, 'move-step'],
    ['an operator, beside a loop that starts by assigning pointers', [POINTER_LOOP], SCORE_SET, 'eat-ghost'],
    ['a vector that is passed by value', LIST_OF_EATEN, inGame('int>& list', 'int> list'), 'eat-ghost'],
    [
      'a guard of two clauses',
      [inGame('IsFloor(game, target)', 'IsOnBoard(game, target) && game->terrain[target.r][target.c] != WALL')],
      inGame('if (IsOnBoard(game, target) && game->terrain[target.r][target.c] != WALL) ', ''),
      'memory-safety',
    ],
    [
      'a guard that lists three cells',
      [
        inGame(
          'if (!IsUnoccupied(game, {r, c})) return false;',
          `if (!IsOnBoard(game, {r, c})) return false;\n    char cell = game->grid[r][c];\n    ${THREE_CELLS}\n        return false;`,
        ),
      ],
      inGame(THREE_CELLS, ''),
      'add-ghost',
    ],
    [
      'a guard that no helper holds',
      [],
      inGame('if (game->hasPacman || !IsEmpty(game, {r, c})) return false;', ''),
      'memory-safety',
    ],
  ])('%s', async (_, style, slip, rule) => {
    expect((await gradeJson([sourceWith(style)])).score).toBe(120);
    const folder = sourceWith([...style, slip]);
    const report = await gradeJson([folder, '--show-fix']);
    expect([report.status, rulesLost(report)]).toEqual(['graded', [rule]]);
    expect(report.causes).toMatchObject([{ proved: true }]);

    const [{ fix }] = report.causes;
    const files = filesOf(folder);
    const lines = files[fix.file].split('\n');
    for (const { line, now } of [fix, ...(fix.more ?? [])]) lines[line - 1] = now;
    expect((await gradeJson([folderWith({ ...files, [fix.file]: lines.join('\n') })])).score).toBe(120);
  });
});

onLinux('a call is put back though a parameter hides the name of its type', async () => {
  const folder = folderWith(edited(benchSolution('vectors'), [inGame('advance(target, direction);', '')]));
  const { causes } = await gradeJson([folder, '--show-fix']);
  expect(causes).toMatchObject([
    { rule: 'move-step', fix: { now: expect.stringContaining('advance(target, direction);') } },
  ]);
});

onLinux('a set gives way to another of its type', async () => {
  const folder = sourceWith([
    including('set'),
    inGame(
      'if (item == EMPTY) return;',
      'std::set<char> blanks{EMPTY}, capsules{CAPSULE};\n    if (blanks.count(item)) return;',
    ),
    inGame('if (item == CAPSULE) GainPower', 'if (blanks.count(item)) GainPower'),
  ]);
  const { causes } = await gradeJson([folder, '--show-fix']);
  expect(causes).toMatchObject([{ proved: true, fix: { now: expect.stringContaining('if (capsules.count(item))') } }]);
});

onLinux('an edit that wrecks the stack does not end the search', async () => {
  const slip = inGame(
    'game->score += GHOST_SCORE;',
    'long note[1]; if (index < 0) __builtin_memset(note, 1, 6000);\n    game->score = GHOST_SCORE;',
  );
  const { causes } = await gradeJson([sourceWith([slip]), '--show-fix']);
  expect(causes).toMatchObject([{ proved: true, fix: { now: expect.stringContaining('+= GHOST_SCORE') } }]);
});

describe('an edit that mends only some games', () => {
  onLinux('does not accuse a function that is right', async () => {
    const noFloor = inGame("game->floor.assign(rows, std::vector<char>(columns, ' '));", '');
    const report = await gradeJson([folderWith(edited(benchSolution('vectors'), [noFloor])), '--show-fix']);
    expect([report.status, rulesLost(report)]).toEqual(['needs-review', ['memory-safety']]);
    expect(report.causes.filter(({ proved }) => proved)).toEqual([]);
  });
});

describe('points that wait for a person', () => {
  test.each(['text', 'html'])('%s names the fault that hides them, once', async (format) => {
    const idleGhosts = await executableOf(sourceWith([inGame('Ghost& ghost', 'Ghost ghost')]));
    const { stdout } = await grade([idleGhosts, '--format', format]);
    expect(stdout.replace(/\s+/g, ' ').match(/Games go wrong over ghost-step before they can test this/g)).toHaveLength(
      1,
    );
  });
});

onLinux(
  'a source that is too long for edits is still pointed at, and the report says that it is less sure',
  async () => {
    const padding = inGame(
      'const char EMPTY',
      `int Long(int n) {\n${'n += n / 2;\n'.repeat(1500)}return n; }\nconst char EMPTY`,
    );
    const report = await gradeJson([sourceWith([padding, inGame('score += GHOST_SCORE', 'score = GHOST_SCORE')])]);
    expect(report.notes.join()).toContain('could not try edits');
    expect(report.causes[0].lines.map((line) => line.function)).toContain('EatGhost');
  },
);

onLinux(
  'code that runs when it should not is charged to its own rule, and not to one that is only looked at',
  async () => {
    const eatenTwice = [
      ['lab6.h', '#define LAB6_H', '#define LAB6_H\n#include <algorithm>\n#include <vector>'],
      ['lab6.h', 'bool ghostsRest;', 'bool ghostsRest; std::vector<int> items;'],
      inGame('game->foodCount++;\n', 'game->foodCount++; game->items.push_back(r * 1000 + c);\n'),
      inGame('game->foodCount++;  //', '{ game->foodCount++; game->items.push_back(r * 1000 + c); } //'),
      inGame(
        'static void EatItem',
        `static bool Take(std::vector<int>& items, int place) {
    auto found = std::find(items.begin(), items.end(), place);
    if (found == items.end()) return false;
    items.erase(found);
    return true;
}
static void EatItem`,
      ),
      inGame('if (item == EMPTY) return;', 'if (!Take(game->items, cell.r * 1000 + cell.c)) return;'),
    ];
    expect((await gradeJson([sourceWith(eatenTwice)])).score).toBe(120);
    expect(rulesLost(await gradeJson([sourceWith([...eatenTwice, inGame('int>& items', 'int> items')])]))).toEqual([
      'eat-food',
    ]);
  },
);

onLinux.each([
  [
    'a ghost that turns the wrong way, and so seems boxed in',
    inGame('case down: return up;', 'case down: return down;'),
    'ghost-bounce',
  ],
  ['food that is eaten on every cell', inGame('if (item == EMPTY) return;', 'if (item == WALL) return;'), 'eat-food'],
])('the rule that is named is the root one: %s', async (_, slip, rule) => {
  expect(rulesLost(await gradeJson([sourceWith([slip])]))).toEqual([rule]);
});

describe('a slip that takes two edits is charged once, for what the program itself does', () => {
  onLinux('a pasted branch is not accused of the unset member that our first edit leaves', async () => {
    const headings = [
      ['lab6.h', 'Direction heading;', 'int dr; int dc;'],
      inGame(
        'new Game();',
        'new Game; game->foodCount = game->score = game->powerLeft = game->ghostCount = 0; game->hasPacman = game->ghostsRest = game->justAteCapsule = false;',
      ),
      inGame(
        '    game->ghosts[game->ghostCount++] = {{r, c}, direction};',
        `    Ghost& ghost = game->ghosts[game->ghostCount++];
    ghost.cell = {r, c};
    if (direction == up) { ghost.dr = -1; ghost.dc = 0; }
    else { ghost.dr = direction == down; ghost.dc = (direction == right) - (direction == left); }`,
      ),
      rewriting(
        'StepGhost',
        `static void StepGhost(Game* game, Ghost& ghost) {
    if (!GhostCanEnter(game, {ghost.cell.r + ghost.dr, ghost.cell.c + ghost.dc})) { ghost.dr = -ghost.dr; ghost.dc = -ghost.dc; }
    Cell ahead = {ghost.cell.r + ghost.dr, ghost.cell.c + ghost.dc};
    if (GhostCanEnter(game, ahead)) ghost.cell = ahead;
}`,
      ),
    ];
    expect((await gradeJson([sourceWith(headings)])).score).toBe(120);
    const report = await gradeJson([
      sourceWith([...headings, inGame('dr = -1; ghost.dc = 0', 'dr = 0; ghost.dc = -1')]),
    ]);
    expect(rulesLost(report)).toHaveLength(1);
    expect(JSON.stringify(report.causes)).not.toContain('never sets');
  });

  onLinux('a test that is always true is not told as a mistake about some cells', async () => {
    const slip = inGame(
      'if (!IsUnoccupied(game, {r, c})) return false;',
      "if (!IsOnBoard(game, {r, c})) return false;\n    char cell = game->grid[r][c];\n    if (cell == '#' || 'C' || '@') return false;",
    );
    const report = await gradeJson([sourceWith([slip])]);
    expect(rulesLost(report)).toEqual(['add-ghost']);
    expect(JSON.stringify(report.causes)).not.toContain('only empty cells');
  });
});
