import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { under } from '../support/class.ts';
import { example, folderWith, grade, gradeJson, lostRules, testOnLinux } from '../support/index.ts';
import { executableOf, inGame, SCORE_SET, sourceWith } from '../support/pacman.ts';
import { courseWith, editIn, executableWith, solutionWith } from '../support/plug-in.ts';

const explanations = ({ causes }) => causes.map(({ explanation }) => explanation).toSorted();

async function newCourse() {
  const course = join(folderWith(), 'course');
  await grade(['init', 'pacman', course], { reject: true });
  editIn(course, 'assignment.yaml', 'games: 200', 'games: 40');
  return course;
}

testOnLinux()("after four constants change, last year's solution loses just their rules", async () => {
  const changes = [
    ['foodScore', 'FOOD_SCORE', 10, 15],
    ['capsuleScore', 'CAPSULE_SCORE', 50, 40],
    ['ghostScore', 'GHOST_SCORE', 200, 300],
    ['capsuleDuration', 'CAPSULE_DURATION', 10, 7],
  ];
  const course = await newCourse();
  for (const [key, , before, after] of changes)
    editIn(course, 'assignment.yaml', `${key}: ${before}`, `${key}: ${after}`);
  expect((await grade(['record', '--update', '--accept', course])).exitCode).toBe(0);
  expect((await grade(['audit', course, '--save', join(course, 'added')])).exitCode).toBe(1);
  expect((await grade(['audit', course])).exitCode).toBe(0);
  const edits = changes.map(([, name, before, after]) => ['lab6.h', `${name} = ${before}`, `${name} = ${after}`]);
  expect(await gradeJson([sourceWith(edits), '--assignment', course])).toMatchObject({ score: 120, exitCode: 0 });

  const built = await gradeJson([await executableOf(sourceWith()), '--assignment', course]);
  expect(lostRules(built).toSorted()).toEqual(['eat-capsule', 'eat-food', 'eat-ghost', 'power-length']);
  expect(explanations(built)).toEqual([
    'A capsule adds 50 to the score; it should add 40.',
    'A ghost adds 200 to the score; it should add 300.',
    'Food adds 10 to the score; it should add 15.',
    'Power lasts 10 moves; it should last 7.',
  ]);

  // Two constants on one line are two faults, and one constant on two lines is one.
  const twice = inGame('EatGhost(game, i);', 'game->score += GHOST_SCORE;\n            EatGhost(game, i);');
  const apart = [
    inGame('    game->score += GHOST_SCORE;\n', ''),
    inGame(
      'NO_GHOST) EatGhost(game, ghost);',
      'NO_GHOST) {\n        game->score += GHOST_SCORE;\n        EatGhost(game, ghost);\n    }',
    ),
  ];
  const source = await gradeJson([sourceWith([edits[3], ...apart, twice]), '--assignment', course]);
  expect(explanations(source)).toEqual(explanations(built).slice(0, 3));
  expect(lostRules(source).toSorted()).toEqual(['eat-capsule', 'eat-food', 'eat-ghost']);
});

describe("goldens from a course's program in which a blocked ghost turns right", async () => {
  const TURNS_RIGHT = inGame(
    'ghost.heading = Opposite(ghost.heading);',
    'Direction h = ghost.heading;\n        ghost.heading = h == up ? right : h == right ? down : h == down ? left : up;',
  );
  const [course, model] = [await newCourse(), sourceWith([TURNS_RIGHT])];
  const recorded = await grade(['record', '--update', '--from', model, course]);
  const graded = (path, ...words) => gradeJson([path, '--assignment', course, ...words]);

  test('record says which rule it changes, and show has its frames', async () => {
    expect(recorded.stdout).toContain('The program plays ghost-bounce in its own way');
    const { causes, checks } = await graded(example('pacman', 'correct'));
    expect(causes.map(({ rule }) => rule)).toEqual(['ghost-bounce']);
    const { id, evidence } = checks.find(({ id }) => id === causes[0].check);
    const { stdout } = await grade(['show', id, '--assignment', course]);
    expect(stdout).toContain(`|${evidence.expected.rows.join('|\n|')}|`);
    expect(stdout).not.toContain(
      `turn ${evidence.turn}: ${evidence.inputs.at(-1)}\n|${evidence.actual.rows.join('|\n|')}|`,
    );
  });

  test('it gets full marks itself, also under a filter', async () => {
    expect(await graded(model)).toMatchObject({ score: 120, exitCode: 0 });
    expect((await graded(model, '--filter', 'ghost')).exitCode).toBe(0);
  });

  test('a slip beside it costs its own rule, and is proved', async () => {
    const report = await graded(sourceWith([TURNS_RIGHT, SCORE_SET]));
    expect([lostRules(report), report.causes[0].proved]).toEqual([['eat-ghost'], true]);
  });
});

describe("a course's own game", () => {
  test('is brought along after its code or a constant changes, and tells of a wrong constant', async () => {
    const course = courseWith([['assignment.yaml', 'strikes: 3', 'strikes: 1']]);
    expect((await grade(['record', '--update', '--accept', course])).exitCode).toBe(0);
    const report = await gradeJson([await executableWith(), '--assignment', course]);
    expect([report.brokenRules, explanations(report)]).toEqual([
      ['forfeit'],
      ['The program plays as if strikes were 2 or more; it should be 1.'],
    ]);
    editIn(course, 'game.js', "= 'draw'", "= 'tie'");
    expect((await grade(['record', '--update', '--accept', course])).stdout).toContain('draw.yaml: state draw -> tie');
  });

  test('a class is warned once of a rule that nothing exercises, and audit finds it a game', async () => {
    const course = courseWith([['assignment.yaml', 'constants:', 'generated: { games: 0 }\nconstants:']]);
    for (const extension of ['yaml', 'golden']) rmSync(join(course, 'scenarios', `draw.${extension}`));
    const hands = folderWith({ ...under('ada/', solutionWith()), ...under('bob/', solutionWith(['= 3', '=  3'])) });
    const { all } = await grade(['class', hands, '--assignment', course, '--out', join(folderWith(), 'out')]);
    expect(all.match(/No scenario exercises draw/g)).toHaveLength(1);
    await grade(['audit', course, '--save', join(course, 'added')]);
    const { rules } = JSON.parse((await grade(['audit', course, '--format', 'json'])).stdout);
    expect(rules.filter(({ exercisedBy }) => exercisedBy === 0)).toEqual([]);
  });
});
