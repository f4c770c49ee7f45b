import { describe, expect, test } from 'vitest';
import { courseWith, FRUIT, moduleOf } from '../support/changed-lab.ts';
import { edited, example, filesOf, folderWith, grade, gradeJson, lostRules } from '../support/index.ts';
import { CORRECT, executableOf, inGame, sourceWith } from '../support/pacman.ts';

const WRAPPED = inGame(
  'static bool IsOnBoard(',
  `static Cell Wrapped(const Game* game, Cell cell) {
    return {(cell.r + game->rows) % game->rows, (cell.c + game->columns) % game->columns};
}

static bool IsOnBoard(`,
);
const GHOST_AHEAD = inGame(
  'ahead = Neighbour(ghost.cell, ghost.heading);',
  'ahead = Wrapped(game, Neighbour(ghost.cell, ghost.heading));',
);
const member = (name) => ['lab6.h', 'bool ghostsRest;', `bool ghostsRest;\n    int ${name};`];

const CHANGES = [
  {
    name: 'glyphs',
    keys: 'glyphs: { ghost: G, scaredGhost: "@", wall: "=", food: o, capsule: . }',
    edits: [
      inGame("'X' : '@'", "'@' : 'G'"),
      inGame("'#'", "'='"),
      inGame("CAPSULE = 'o'", "CAPSULE = '.'"),
      inGame("FOOD = '.'", "FOOD = 'o'"),
    ],
    rule: 'add-ghost',
    told: /^(.* is drawn as '.'; it should be '.'\.\n?){5}$/,
  },
  {
    name: 'wrapAround',
    keys: 'variants: { wrapAround: true }',
    edits: [WRAPPED, inGame('Neighbour(game->pacman, direction)', 'Wrapped(game, Neighbour(game->pacman, direction))')],
    rule: 'move-blocked',
    told: /^The edge of the board stops Pacman/,
  },
  {
    name: 'ghostsWrap',
    keys: 'variants: { ghostsWrap: true }',
    edits: [WRAPPED, GHOST_AHEAD, GHOST_AHEAD],
    rule: 'ghost-bounce',
    told: /^A ghost turns at the edge/,
  },
  {
    name: 'fastScaredGhosts',
    keys: 'variants: { fastScaredGhosts: true }',
    edits: [inGame('if (!resting) StepAllGhosts', 'StepAllGhosts')],
    rule: 'scared-pace',
    told: /^Scared ghosts rest in every second turn/,
  },
  {
    name: 'doublingGhostScore',
    keys: 'variants: { doublingGhostScore: true }',
    edits: [
      member('factor'),
      inGame('+= GHOST_SCORE;', '+= GHOST_SCORE * game->factor;\n    if (game->factor < 8) game->factor *= 2;'),
      inGame('game->justAteCapsule = true;', 'game->justAteCapsule = true;\n    game->factor = 1;'),
    ],
    rule: 'eat-ghost',
    told: /^Every ghost adds the same/,
  },
  {
    name: 'a replaced rule',
    module: moduleOf(`{ rules: { 'turn-cost': {
      statement: 'A turn costs 1, or 5 if it is blocked.',
      turnCost: ({ outcome }) => (outcome === 'blocked' ? 5 : undefined),
    } } }`),
    edits: [inGame('StepPacman(game, target);', 'StepPacman(game, target);\n    else game->score -= 4;')],
    rule: 'turn-cost',
    told: /before the course changed it\. The rule: A turn costs 1, or 5 if it is blocked\.$/,
  },
  {
    name: 'an added rule',
    module: moduleOf(`{ constants: { lastTurn: 12 }, rules: { 'time-limit': {
      points: 3,
      statement: ({ lastTurn }) => 'Pacman loses if he has not won in ' + lastTurn + ' moves.',
      stateAfterMove: ({ turn, usual, constants }) => (usual === 'onGoing' && turn >= constants.lastTurn ? 'losing' : usual),
    } } }`),
    edits: [
      member('moves'),
      inGame(
        'game->powerLeft--;',
        'game->powerLeft--;\n    if (++game->moves >= 12 && game->state == onGoing) game->state = losing;',
      ),
    ],
    rule: 'time-limit',
    told: /The rule: Pacman loses if he has not won in 12 moves\.$/,
  },
];

const hasFullMarks = (report) => expect([report.status, lostRules(report), report.exitCode]).toEqual(['graded', [], 0]);

test.each(CHANGES)(
  "$name: this year's solution gets full marks, and last year's loses only $rule",
  async ({ keys, module, edits, rule, told }) => {
    const course = ['--assignment', await courseWith(keys, module)];
    hasFullMarks(await gradeJson([sourceWith(edits), ...course]));
    const old = await gradeJson([example('pacman', 'correct'), ...course]);
    expect([old.status, lostRules(old)]).toEqual(['graded', [rule]]);
    expect(old.causes.map(({ explanation }) => explanation)).toEqual([expect.stringMatching(told)]);
  },
);

test('a program with no ghosts is told only of the old glyphs that it draws, and Part A pays', async () => {
  const course = await courseWith("glyphs: { ghost: G, scaredGhost: S, capsule: O, wall: '=' }");
  const { score, causes } = await gradeJson([example('pacman', 'part-a-only'), '--assignment', course]);
  expect(causes.filter(({ mistake }) => mistake.includes('glyph')).map(({ explanation }) => explanation)).toEqual([
    "A wall is drawn as '#'; it should be '='.",
  ]);
  expect(score).toBe(28);
});

describe('a fruit', async () => {
  const folder = await courseWith('', FRUIT);
  const course = ['--assignment', folder];
  const solution = (edits = []) =>
    folderWith(edited({ ...CORRECT, ...filesOf(example('pacman-fruit', 'solution')) }, edits));

  test('the example earns its points, as source and as an executable', async () => {
    const report = await gradeJson([example('pacman-fruit', 'solution'), '--assignment', example('pacman-fruit')]);
    expect([report.score, report.exitCode]).toEqual([126, 0]);
    hasFullMarks(await gradeJson([await executableOf(solution()), ...course]));
  });

  test("last year's solution loses only the fruit's rules", async () => {
    const report = await gradeJson([example('pacman', 'correct'), ...course]);
    expect([report.score, lostRules(report)]).toEqual([120, ['add-fruit', 'eat-fruit']]);
  });

  test.each([
    ['eat-fruit', ['lab6.h', 'FRUIT_SCORE = 100', 'FRUIT_SCORE = 30'], /30.* 100/],
    ['add-fruit', inGame("FRUIT = '%'", "FRUIT = 'F'"), /^A fruit is stored as 'F'; it should be '%'/],
    ['eat-fruit', inGame('+= FRUIT_SCORE;', '+= FRUIT_SCORE;\n        game->foodCount--;'), /foodCount/],
  ])('a slip in %s costs that rule: %j', async (rule, edit, told) => {
    const report = await gradeJson([solution([edit]), ...course]);
    expect(lostRules(report)).toEqual([rule]);
    expect(report.causes[0].explanation).toMatch(told);
  });

  test('fuzz finds a fault with fruit, and shrinks it to a board that has one', async () => {
    const faulty = solution([inGame('+= FRUIT_SCORE;', '+= HasPower(game) ? 0 : FRUIT_SCORE;')]);
    const { all, exitCode } = await grade(['fuzz', faulty, ...course]);
    expect(exitCode, all).toBe(1);
    expect(all).toMatch(/eat-fruit[\s\S]*%/);
  });
});
