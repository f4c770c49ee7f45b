import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { replayScenario } from '../../src/app/library.ts';
import { FRUIT, labWith, withScenario } from '../support/changed-lab.ts';

test.each([
  ['MovePacman: delete', /"delete" is a keyword/],
  ['MovePacman: Step Pacman', /expected a C\+\+ name/],
  ['MovePacman: 2Step', /expected a C\+\+ name/],
  [`MovePacman: ${'a'.repeat(61)}`, /at most 60/],
  ['MovePacman: _Step', /is reserved/],
  ['MovePacman: left', /"left" already means something else/],
  ['MovePacman: FOOD_SCORE', /already means something else/],
  ['MovePacman: MoveGhosts', /the handout's name for another function/],
  ['MovePacman: Step, MoveGhosts: Step', /"Step" is also the name of MoveGhosts/],
  ['MovePacmen: Step', /MovePacmen.*MovePacman/],
  ['PrintGame: Draw', /PrintGame/],
])('names: { %s } is refused, with its line', (names, reason) => {
  const load = () => loadAssignment(labWith(`names: { ${names} }`));
  expect(load).toThrow(reason);
  expect(load).toThrow(/assignment\.yaml:\d+/);
});

test("a function cannot take the name of an added item's", () => {
  expect(() => loadAssignment(labWith('names: { AddFood: AddFruit }', FRUIT))).toThrow(
    /"AddFruit" is the function of an item/,
  );
});

test("a scenario may write a call by either name, and its transcript has this year's", () => {
  const course = labWith('names: { NewGame: Begin, AddWall: PutWall }');
  withScenario(course, 'setup: [Begin 1 3, AddWall 0 0, "putwall(game, 0, 1);"]');
  const { setup } = replayScenario(join(course, 'case.yaml'), { assignment: course });
  expect(setup.map(({ call }) => call)).toEqual(['Begin 1 3', 'PutWall 0 0', 'PutWall 0 1']);
});
