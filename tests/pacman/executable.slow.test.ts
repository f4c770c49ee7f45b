import { chmodSync, readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { startLauncher } from '../../src/app/pipeline/launcher.ts';
import { withProgram } from '../../src/games/pacman/program/prepare.ts';
import { openSubmission } from '../../src/host/submission/open.ts';
import {
  edited,
  example,
  filesOf,
  fileWith,
  folderWith,
  gradeJson,
  lostRules,
  testOnLinux,
  zipOf,
} from '../support/index.ts';
import { CORRECT, executableOf, GAME, HEADER, inGame, sourceWith } from '../support/pacman.ts';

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

describe('the enums of an executable', () => {
  const directions = (list) => ['lab6.h', '{ up, down, left, right, idle }', `{ ${list} }`];
  const states = (list) => ['lab6.h', '{ losing, onGoing, winning }', `{ ${list} }`];
  const beforeMove = (code) => inGame('    game->score--;', `    ${code}\n    game->score--;`);
  const gradeBuilt = async (edits, flags = [], files = CORRECT) =>
    gradeJson([await executableOf(folderWith({ ...edited(files, edits), 'main.cpp': MAIN }), flags)]);
  const orderNotes = ({ notes }) => notes.filter((note) => note.includes("template's order")).join();

  const KEYS = directions("up = 'w', down = 's', left = 'a', right = 'd', idle = 'i'");
  const FROM_ONE = directions('up = 1, down, left, right, idle');
  const CLOCKWISE = directions('up, right, down, left, idle');
  const STEP = 'Cell target = Neighbour(game->pacman, direction);';
  const DOWN = 'case down: return {from.r + 1, from.c};';
  const KNOWN = 'direction == up || direction == down || direction == left || direction == right || direction == idle';
  const ELSE_RIGHT = inGame(
    STEP,
    'Cell target = Neighbour(game->pacman, direction == up || direction == down || direction == left || direction == idle ? direction : right);',
  );
  const NEVER_WINS = inGame('game->state = winning;', ';');
  const table = (index) =>
    inGame(
      '    switch (direction) {\n        case up: return {',
      `    static const int steps[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}}; const int* step = steps[${index}];
    return direction == idle ? from : Cell{from.r + step[0], from.c + step[1]};
    switch (direction) {\n        case up: return {`,
    );

  onLinux.each([
    ['both reordered', [CLOCKWISE, states('onGoing, winning, losing')], 'right = 1, idle = 4.*losing = 2, onGoing = 0'],
    ['idle first', [directions('idle, left, right, up, down'), beforeMove(`if (!(${KNOWN})) return;`)], 'idle = 0'],
    ['idle before right', [directions('up, down, left, idle, right')], 'right = 4, idle = 3'],
    ['winning first', [states('winning, onGoing, losing')], 'losing = 2, onGoing = 1, winning = 0'],
    ['from 1', [FROM_ONE, states('losing = 1, onGoing, winning')], 'up = 1.*winning = 3'],
    ['from 1, as the index of a table', [FROM_ONE, table('direction - 1')], 'up = 1'],
    [
      'from 1, where only a known value uses up power',
      [FROM_ONE, inGame('if (HasPower(game) && !game->justAte', `if ((${KNOWN}) && HasPower(game) && !game->justAte`)],
      'idle = 5',
    ],
    ['letters', [KEYS, states("losing = 'L', onGoing = 'G', winning = 'W'")], 'up = 119.*idle = 105.*losing = 76'],
    ['letters, and an abort for any other', [KEYS, beforeMove(`if (!(${KNOWN})) __builtin_trap();`)], 'idle = 105'],
    ['letters, with right in a last else', [KEYS, ELSE_RIGHT], 'right = 100'],
    ['idle below zero', [directions('idle = -1, up, down, left, right'), ELSE_RIGHT], 'idle = -1'],
    [
      'signed, and far apart',
      [directions('up = -777, down = 777, left = -1, right = 1, idle = 0'), states('losing = -1, onGoing, winning')],
      'up = -777.*losing = -1',
    ],
    [
      'reordered, with the win and the redraw left to MoveGhosts',
      [
        CLOCKWISE,
        states('onGoing, losing, winning'),
        NEVER_WINS,
        inGame(
          'game->powerLeft--;\n    Redraw(game);',
          'game->powerLeft--;\n    if (game->state != onGoing) Redraw(game);',
        ),
        inGame(
          '    bool resting',
          '    if (!game->foodCount) { game->state = winning; return Redraw(game); }\n    bool resting',
        ),
      ],
      'winning = 2',
    ],
  ])('%s: full marks and a note', async (_, edits, values) => {
    const report = await gradeBuilt(edits);
    expect(report).toMatchObject({ score: 120, exitCode: 0 });
    expect(orderNotes(report)).toMatch(new RegExp(values));
  });

  onLinux.each([[['-O2']], [['-g']], [['-fsanitize=address']]])('other values, built with %j', async (flags) => {
    const decoy = ['lab6.h', 'typedef struct cell', 'enum class Side { left, right };\ntypedef struct cell'];
    const used = ['lab6.h', 'bool ghostsRest;', 'bool ghostsRest; Side side;'];
    const report = await gradeBuilt([KEYS, states('onGoing, winning, losing'), decoy, used], flags);
    expect(report).toMatchObject({ score: 120, exitCode: 0 });
  });

  onLinux('Part A alone earns its 30 in another order', async () => {
    const edits = [KEYS, states('onGoing, winning, losing')];
    expect(await gradeBuilt(edits, [], filesOf(example('pacman', 'part-a-only')))).toMatchObject({
      score: 30,
      status: 'graded',
    });
  });

  onLinux.each([
    ['starts as winning', [inGame('game->state = onGoing;', 'game->state = winning;')]],
    ['starts as losing', [inGame('game->state = onGoing;', '')]],
    ['never wins', [NEVER_WINS]],
    ['loses in place of winning', [inGame('game->state = winning;', 'game->state = losing;')]],
    ['Pacman never moves', [inGame(STEP, 'Cell target = game->pacman;')]],
    ['nothing moves', [inGame('    switch (direction) {', '    return from;\n    switch (direction) {')]],
    ['down stays', [inGame(DOWN, '')]],
    ['down goes up', [inGame(DOWN, DOWN.replace('+', '-'))]],
    ['Pacman alone swaps up and down', [beforeMove('if (direction <= down) direction = Opposite(direction);')]],
    ['idle is free', [beforeMove('if (direction == idle) return;')]],
    [
      'idle goes right',
      [beforeMove('if (direction != up && direction != down && direction != left) direction = right;')],
    ],
    ['idle goes up', [beforeMove('if (direction == idle) direction = up;')]],
    ['idle saves power', [beforeMove('if (direction == idle) { game->score--; return; }')]],
  ])("a fault in the template's order is graded as if the enums were known: %s", async (_, edits) => {
    const [probed, known] = [await gradeBuilt(edits), await gradeBuilt(edits, ['-g'])];
    expect(probed.score).toBeLessThan(120);
    expect([probed.rules, orderNotes(probed)]).toEqual([known.rules, '']);
  });

  onLinux('a fault costs the same in another order', async () => {
    const edits = [CLOCKWISE, states('onGoing, winning, losing'), beforeMove('if (direction == idle) return;')];
    expect((await gradeBuilt(edits)).rules).toEqual((await gradeBuilt(edits.slice(2))).rules);
  });

  onLinux.each([
    ['Direction', [CLOCKWISE, inGame(DOWN, '')]],
    ['Direction', [directions('up = 11, down = 22, left = 33, right = 77, idle = 44'), ELSE_RIGHT]],
    ['GameState', [states('onGoing, winning, losing'), NEVER_WINS]],
  ])('values of %s that play does not show leave the points pending (%#)', async (type, edits) => {
    const report = await gradeBuilt(edits);
    expect(report).toMatchObject({ status: 'needs-review', exitCode: 4, brokenRules: [] });
    expect(report.review.join()).toContain(`values for ${type}`);
  });

  onLinux.each(['correct', 'part-a-only'])("in the template's order, %s is probed in one launch", async (name) => {
    const path = await executableOf(folderWith({ ...filesOf(example('pacman', name)), 'main.cpp': MAIN }));
    const assignment = loadAssignment('pacman');
    const submission = await openSubmission(path, assignment.limits.unpack);
    const launcher = await startLauncher({ sandbox: false });
    const launch = vi.fn((options) => launcher.launch(options));
    await withProgram({ submission, assignment, launcher: { ...launcher, launch } }, async () => {});
    expect(launch.mock.calls.filter(([{ env }]) => env?.GRADE_LAYOUT)).toHaveLength(1);
  });
});
