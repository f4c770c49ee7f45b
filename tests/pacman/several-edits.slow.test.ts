import { describe, expect } from 'vitest';
import { edited, folderWith, gradeJson, testOnLinux } from '../support/index.ts';
import { benchSolution, inGame, rulesLost } from '../support/pacman.ts';

const onLinux = testOnLinux();
const gradeWith = (solution, ...slips) => gradeJson([folderWith(edited(benchSolution(solution), slips)), '--show-fix']);

describe('a slip that shows in two ways costs one rule', () => {
  onLinux('when each way has its own edit', async () => {
    const report = await gradeWith('pasted-branches', inGame("if (y > 0 && game->grid[x][y - 1] != '#')", ''));
    expect([report.status, rulesLost(report)]).toEqual(['graded', ['memory-safety']]);
  });

  onLinux('when no edit mends it, and a sanitizer finds it at two lines', async () => {
    const slip = inGame('}\n        if (stops_ghost(get(game, to))) continue;', '}');
    expect(rulesLost(await gradeWith('malloc', slip))).toHaveLength(1);
  });
});

onLinux('mending a crash that hid a dearer slip beside it does not lower the score', async () => {
  const crash = inGame('game->ghostNum++;', 'game->rows++;');
  const hidden = inGame("game->grid[r][c] == 'C' || game->grid[r][c] == '@')", "game->grid[r][c] == '@')");
  const [both, mended] = [
    await gradeWith('pasted-branches', crash, hidden),
    await gradeWith('pasted-branches', hidden),
  ];
  expect([both.status, rulesLost(both), rulesLost(mended)]).toEqual(['needs-review', ['memory-safety'], ['add-ghost']]);
  expect(mended.score).toBeGreaterThanOrEqual(both.score);
});

onLinux('what shows only after code that we made up goes to a person', async () => {
  const noGhost = inGame('game->head=node;', '');
  const report = await gradeWith('linked-list', noGhost, inGame("if(p->onCapsule) return 'o';", "return 'o';"));
  expect([report.status, rulesLost(report)]).toEqual(['needs-review', ['add-ghost']]);
  expect(report.rules.filter(({ pendingPoints }) => pendingPoints > 0)).toMatchObject([{ id: 'ghost-step' }]);
});

onLinux('a number that is used as a flag gives way to another name', async () => {
  const { causes } = await gradeWith('malloc', inGame('if (p->dead) continue;', 'if (p->dr) continue;'));
  expect(causes).toMatchObject([{ proved: true, fix: { now: expect.stringMatching(/^ *if \(p->dead\) continue;$/) } }]);
});

describe('a sentence is true of the student’s own program', () => {
  onLinux('not only of a copy with half of the slip mended', async () => {
    const report = await gradeWith('malloc', inGame('if (p->dead) continue;', 'if (p->dr * p->dr > 0) continue;'));
    expect(rulesLost(report)).toEqual(['ghost-step']);
    expect(report.causes[0].explanation).toContain('The rule: A ghost takes one step');
    expect(JSON.stringify(report.causes)).not.toContain('No ghost ever moves');
  });

  onLinux('NewGame is not blamed for what a loop elsewhere should not have read', async () => {
    const loop = (bound) => `}\n\tfor (int k = 0; k < game->${bound}; k++) {`;
    const { causes } = await gradeWith('two-files', ['ghosts.cpp', loop('numGhosts'), loop('slowPhase')]);
    expect(causes).toMatchObject([{ explanation: expect.stringMatching(/^ghostDir.* are read before being set/) }]);
  });

  onLinux('no member is blamed for an unset block that only has its struct’s size', async () => {
    const loop = (from) => `for(int a=${from}; a<rows; a++){\n    g->grid[a]=new`;
    const { causes } = await gradeWith('linked-list', inGame(loop(0), loop(1)));
    expect(causes).toMatchObject([{ explanation: expect.stringMatching(/^The program reads memory .* never set/) }]);
  });
});
