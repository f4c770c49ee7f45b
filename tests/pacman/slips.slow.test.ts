import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { edited, example, filesOf, folderWith, grade, gradeJson, shownFailure, testOnLinux } from '../support/index.ts';
import {
  CORRECT,
  executableOf,
  inGame,
  lineOf,
  NO_STEP,
  rulesLost,
  SCORE_SET,
  sourceDoing,
  sourceWith,
} from '../support/pacman.ts';

const onLinux = testOnLinux();
const forStaff = (edits) => gradeJson([sourceWith(edits), '--show-fix']);

const BY_VALUE = inGame('Ghost& ghost', 'Ghost ghost');
const NO_COLUMN_TEST = inGame(' && cell.c < game->columns', '');
const UNSET = inGame(
  'new Game();',
  'new Game; game->foodCount = game->score = game->powerLeft = 0; game->hasPacman = game->ghostsRest = game->justAteCapsule = false;',
);

describe('a proved slip', () => {
  onLinux.each([
    ['another operator', SCORE_SET, 'eat-ghost'],
    ['a lost &', BY_VALUE, 'ghost-step'],
    ['a missing statement', NO_STEP, 'move-step'],
    ['a missing clause in a shared helper', NO_COLUMN_TEST, 'memory-safety'],
    ['a wrong constant', inGame("WALL = '#'", "WALL = '.'"), 'add-wall'],
    [
      'a test that lets the wrong code run',
      inGame('ghost != NO_GHOST && !HasPower', 'ghost != NO_GHOST || !HasPower'),
      'pacman-meets-ghost',
    ],
  ])('%s costs one rule, is pointed at, and its edit mends the program', async (_, edit, rule) => {
    const report = await forStaff([edit]);
    expect([report.status, rulesLost(report)]).toEqual(['graded', [rule]]);
    const [{ proved, lines, fix }, ...others] = report.causes;
    expect([proved, others]).toEqual([true, []]);
    expect(lines.some(({ line }) => Math.abs(line - lineOf(edit[1])) <= 1)).toBe(true);

    const files = edited(CORRECT, [edit]);
    const text = files[fix.file].split('\n');
    for (const { line, now } of [fix, ...(fix.more ?? [])]) text[line - 1] = now;
    expect((await gradeJson([folderWith({ ...files, [fix.file]: text.join('\n') })])).score).toBe(120);
  });

  onLinux('is found beside lambdas and macros that declare variables', async () => {
    const unusual = `#include <algorithm>
#define EACH(i, n) for (int i = 0; i < (n); i++)
int CountAt(const Game* game, int r) {
    int total = 0;
    EACH(k, game->ghostCount) { total += game->ghosts[k].cell.r; }
    return total + std::count_if(game->ghosts, game->ghosts + 1, [&](const Ghost& g) { return g.cell.r == r && g.cell.c > 0; });
}
const char EMPTY`;
    expect((await forStaff([inGame('const char EMPTY', unusual), NO_STEP])).causes).toMatchObject([
      { rule: 'move-step', proved: true },
    ]);
  });

  onLinux.each(['\r\n', '\r'])('has the same line and edit where lines end in %j', async (ending) => {
    const files = edited(CORRECT, [SCORE_SET]);
    const folder = folderWith({ ...files, 'game.cpp': files['game.cpp'].replaceAll('\n', ending) });
    expect((await gradeJson([folder, '--show-fix'])).causes).toMatchObject([
      { lines: [{ line: lineOf(SCORE_SET[1]), code: SCORE_SET[2] }], fix: { now: SCORE_SET[1] } },
    ]);
  });

  onLinux('two are two causes, and mending one raises the score', async () => {
    const [both, one] = [await forStaff([SCORE_SET, BY_VALUE]), await forStaff([SCORE_SET])];
    expect(both.causes.map(({ rule, proved }) => [rule, proved]).toSorted()).toEqual([
      ['eat-ghost', true],
      ['ghost-step', true],
    ]);
    expect([both.score, one.score]).toEqual([109, 115]);
  });

  onLinux('is told as what was seen, in a small game and with its pattern', async () => {
    const report = await forStaff([
      inGame('static void EatItem(Game* game, Cell cell)', 'static void EatItem(Game* game, Cell cell, Direction way)'),
      inGame('if (item == CAPSULE) GainPower', 'if (item == CAPSULE && way != down) GainPower'),
      inGame('Cell target) {', 'Cell target, Direction way) {'),
      inGame('EatItem(game, target)', 'EatItem(game, target, way)'),
      inGame('StepPacman(game, target)', 'StepPacman(game, target, direction)'),
    ]);
    expect(report.causes).toMatchObject([
      { rule: 'eat-capsule', explanation: expect.stringContaining('only when moving down') },
    ]);
    expect(shownFailure(report).evidence.turn).toBeLessThanOrEqual(2);
  });

  onLinux("in a course's own game is pointed at too", async () => {
    const slip = ['main.cpp', 'game.strikes[game.player] == STRIKES', 'game.strikes[game.player] > STRIKES'];
    const folder = folderWith(edited(filesOf(example('tictactoe', 'solution')), [slip]));
    const { causes } = await gradeJson([folder, '--assignment', example('tictactoe')]);
    expect(causes).toMatchObject([{ proved: true }]);
    expect(causes[0].lines[0]).toMatchObject({ function: 'Turn', code: expect.stringContaining('> STRIKES') });
  });
});

describe('who sees what', () => {
  onLinux.each(['text', 'json', 'html'])('%s shows a student the line, and staff alone the edit', async (format) => {
    const shown = async (...flags) =>
      (await grade([sourceWith([SCORE_SET]), '--filter', 'eat-ghost', '--format', format, ...flags])).stdout;
    const student = await shown();
    expect(student).toContain('score = GHOST_SCORE');
    expect(student).not.toContain('+= GHOST_SCORE');
    expect(await shown('--show-fix')).toContain('+= GHOST_SCORE');
  });

  onLinux('showLines: false keeps the lines for staff', async () => {
    const course = join(folderWith(), 'course');
    await grade(['init', 'pacman', course]);
    const settings = join(course, 'assignment.yaml');
    writeFileSync(settings, readFileSync(settings, 'utf8').replace('showLines: true', 'showLines: false'));
    const words = [sourceWith([SCORE_SET]), '--assignment', course, '--filter', 'eat-ghost'];
    expect((await gradeJson(words)).causes[0].lines).toBeUndefined();
    expect((await gradeJson([...words, '--show-fix'])).causes[0].lines[0].line).toBe(lineOf(SCORE_SET[1]));
  });

  onLinux(
    "source that does not compile stays not-built, and staff learn what the compiler's suggestions would earn",
    async () => {
      const edits = [inGame('game->score--;', 'game->score--')];
      expect(await forStaff(edits)).toMatchObject({ status: 'not-built', score: 0, ifMended: { score: 120 } });
      expect((await gradeJson([sourceWith(edits)])).ifMended).toBeUndefined();
    },
  );

  test('a file in the scratch folder carries nothing from a hidden game to a visible one', async () => {
    const scenario = (size, more) =>
      `title: A game\nassignment: pacman\n${more}rules: [add-pacman]\nsetup: [NewGame ${size}, AddPacman 0 0]\n`;
    const cases = folderWith({ 'a.yaml': scenario('7 19', 'hidden: true\n'), 'b.yaml': scenario('1 2', '') });
    const telling =
      'FILE* f = fopen("seen", "a+"); fprintf(f, "wide%d ", game->columns); rewind(f); for (int x; (x = fgetc(f)) != EOF;) fputc(x, stderr); exit(1);';
    const { stdout } = await grade([sourceDoing('AddPacman', telling), '--cases', cases]);
    expect(stdout).toContain('wide2');
    expect(stdout).not.toContain('wide19');
  });
});

describe('undefined behaviour is one finding', () => {
  onLinux('an unset member is named, and the rest is judged on zeroed memory', async () => {
    const report = await forStaff([UNSET]);
    expect([report.score, report.causes.length]).toEqual([117, 1]);
    expect(report.causes[0].explanation).toContain('NewGame never sets ghostCount');
  });

  onLinux('one that matters only when positive is found too, in an executable', async () => {
    const edit = inGame(UNSET[1], UNSET[2].replace('game->powerLeft', 'game->ghostCount'));
    const report = await gradeJson([await executableOf(sourceWith([edit]), ['-g'])]);
    expect(report.score).toBe(117);
    expect(report.causes[0].explanation).toContain('NewGame never sets powerLeft');
  });

  onLinux('a missing return is named', async () => {
    const report = await forStaff([
      inGame('game->foodCount++;\n    Redraw(game);\n    return true;', 'game->foodCount++;\n    Redraw(game);'),
    ]);
    expect([report.score, report.causes.length]).toEqual([117, 1]);
    expect(report.causes[0].explanation).toContain('AddFood lacks "return true"');
  });
});

describe('without a proof', () => {
  onLinux('the first line is in the branch that goes with failure, not in code that every ghost runs', async () => {
    const [{ lines }] = (await gradeJson([example('pacman', 'ghost-waits-at-wall')])).causes;
    expect(lines[0].code).toBe('ghost.heading = Opposite(ghost.heading);');
  });

  onLinux('a function that only looks empty is not called so, and what it hides goes to a person', async () => {
    const report = await gradeJson([await executableOf(sourceWith([BY_VALUE]))]);
    expect([report.status, rulesLost(report)]).toEqual(['needs-review', ['ghost-step']]);
    expect(report.causes[0].explanation).not.toMatch(/empty|defined/);
  });

  onLinux('a bounds test that all the Add functions lack is one charge', async () => {
    const edits = [
      inGame('IsUnoccupied(game, cell) && game->terrain[cell.r][cell.c] == EMPTY', "game->grid[cell.r][cell.c] == ' '"),
      inGame(
        '!IsUnoccupied(game, {r, c}) || game->terrain[r][c] == CAPSULE',
        "game->grid[r][c] != ' ' && game->grid[r][c] != '.'",
      ),
      inGame(
        '!IsUnoccupied(game, {r, c})',
        "game->grid[r][c] == '#' || game->grid[r][c] == 'C' || game->grid[r][c] == '@'",
      ),
    ];
    for (const submission of [sourceWith(edits), await executableOf(sourceWith(edits))]) {
      const report = await gradeJson([submission]);
      expect([report.causes.length, rulesLost(report).length]).toEqual([1, 1]);
    }
  });

  onLinux('a Pacman who never moves is not told of mistakes in eating', async () => {
    const report = await gradeJson([
      await executableOf(sourceWith([inGame('Neighbour(game->pacman, direction)', 'game->pacman')])),
    ]);
    expect(report.causes.map(({ rule, mistake }) => [rule, mistake])).toEqual([['move-step', undefined]]);
  });

  test('games that need an empty function accuse nothing else', async () => {
    const partA = filesOf(example('pacman', 'part-a-only'));
    const eager = inGame(
      'void MoveGhosts(Game*) {}',
      'void MoveGhosts(Game* game) { if (game->foodCount == 0) game->state = winning; }',
    );
    const report = await gradeJson([folderWith(edited(partA, [eager]))]);
    expect([report.score, report.status, report.brokenRules.toSorted()]).toEqual([
      30,
      'graded',
      ['add-capsule', 'add-ghost'],
    ]);
  });
});
