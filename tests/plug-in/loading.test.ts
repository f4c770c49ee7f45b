import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { gradeSubmission, replayScenario, UsageError } from '../../dist/index.js';
import { folderWith, grade } from '../support/index.ts';
import { courseWith, editIn } from '../support/plug-in.ts';

const ENTRY = "import { defineTurnGame, z } from 'grade/game';";
const replayIn = (course) => replayScenario(join(course, 'scenarios', 'two-moves.yaml'), { assignment: course });
const suiteHashOf = async (assignment) => (await gradeSubmission(folderWith(), { assignment })).provenance.suite;

/** A course whose code leaves a file behind when it is run. */
function tellingCourse() {
  const mark = join(folderWith(), 'ran');
  const telling = `${ENTRY} import { writeFileSync } from 'node:fs'; writeFileSync(${JSON.stringify(mark)}, '');`;
  return {
    course: courseWith([['game.js', ENTRY, telling]], { 'main.cpp': 'int main() {}' }),
    hasRun: () => existsSync(mark),
  };
}

describe("a course's code is run only when it is asked for", () => {
  test.each([
    ['--cases', ['main.cpp', '--cases', 'scenarios']],
    ['--cases that is the course', ['main.cpp', '--cases', '.']],
    ['show', ['show', 'scenarios/draw']],
    ['record of a folder in it', ['record', 'scenarios']],
    ['record of a folder around it', ['record', '..']],
    ['audit', ['audit', 'scenarios']],
    ['audit --cases', ['audit', '--cases', '.']],
    ['play', ['play']],
  ])('not through %s', async (_, words) => {
    const { course, hasRun } = tellingCourse();
    const { exitCode, stderr } = await grade(words, { cwd: course, input: '' });
    expect([exitCode, hasRun()]).toEqual([2, false]);
    expect(stderr).toMatch(/assignment.yaml:2:7: .\/game.js is code.*add --assignment \.\//);
  });

  test("not through a scenario's assignment line, or the library", () => {
    const { course, hasRun } = tellingCourse();
    const path = join(folderWith({ 'a.yaml': `title: A\nassignment: ${course}\nrules: [draw]\n` }), 'a.yaml');
    expect(() => replayScenario(path)).toThrow('is code');
    expect(() => replayScenario(path, { assignment: 'pacman' })).toThrow('is code');
    expect(hasRun()).toBe(false);
    expect(replayScenario(path, { assignment: course }).turns).toHaveLength(1);
    expect(hasRun()).toBe(true);
  });

  test('not by a submission that brings an assignment.yaml', async () => {
    const { course, hasRun } = tellingCourse();
    expect([(await grade(['.'], { cwd: course })).exitCode, hasRun()]).toEqual([2, false]);
    writeFileSync(join(course, 'game.cpp'), '');
    const { stdout } = await grade(['.', '--filter', 'new-game/', '--format', 'json'], { cwd: course });
    expect([JSON.parse(stdout).assignment, hasRun()]).toEqual(['pacman', false]);
  });

  test.each([
    ['a submission', (course) => [course]],
    ['a link to a submission', (course) => [linkTo(course)]],
    ['a folder that is fuzzed', (course) => ['fuzz', join(course, '..')]],
    ['a class download', (course) => ['class', join(course, '..'), '--out', folderWith()]],
  ])('and never from inside %s', async (_, wordsFor) => {
    const { course, hasRun } = tellingCourse();
    const { exitCode, stderr } = await grade([...wordsFor(course), '--assignment', course]);
    expect([exitCode, stderr, hasRun()]).toEqual([2, expect.stringContaining('lies in what was handed in'), false]);
  });
});

function linkTo(target) {
  const link = join(folderWith(), 'link');
  symlinkSync(target, link);
  return link;
}

test("the code and all that it imports count toward the suite's hash, and are read afresh", async () => {
  const course = courseWith([['game.js', "const BLOCKED = '#';", "import { BLOCKED } from './lib/marks.js';"]], {
    'lib/marks.js': "import marks from './marks.json' with { type: 'json' };\nexport const BLOCKED = marks.blocked;\n",
    'lib/marks.json': '{ "blocked": "#" }',
    'notes.js': '// not imported',
  });
  const hashes = [await suiteHashOf(course)];
  for (const edit of [
    ['notes.js', 'not', 'never'],
    ['game.js', 'Cells are', 'The cells are'],
    ['lib/marks.json', '{ ', '{'],
  ]) {
    editIn(course, ...edit);
    hashes.push(await suiteHashOf(course));
  }
  expect(hashes.map((hash) => hashes.indexOf(hash))).toEqual([0, 0, 2, 3]);

  editIn(course, 'game.js', "const EMPTY = ' ';", "const EMPTY = '_';");
  expect(replayIn(course).turns[0].frame.rows).toEqual(['___', '___', '___']);
  await expect(suiteHashOf(course)).rejects.toThrow(/stale golden: the game's code no longer gives it.*--assignment/);
});

const lineOf = (text) => {
  const code = readFileSync(join(courseWith(), 'game.js'), 'utf8');
  return code.slice(0, code.indexOf(text)).split('\n').length;
};

test.each([
  ['a missing module', ['assignment.yaml', './game.js', './gam.js'], /.\/gam.js is not a file/],
  ['a name with no /', ['assignment.yaml', './game.js', 'game.js'], /needs a \/, as in .\/game.js/],
  ['a module outside the course', ['assignment.yaml', './game.js', '../game.js'], /inside the course's folder/],
  ['a package', ['game.js', ENTRY, `${ENTRY} import 'lodash';`], /game.js: lodash cannot be imported/],
  ['a syntax error', ['game.js', 'const EMPTY =', 'const EMPTY = ='], new RegExp(`game.js:${lineOf('const EMPTY')}: `)],
  [
    'an error at the top',
    ['game.js', "= '#'", '= HASH'],
    new RegExp(`game.js:${lineOf("= '#'")}: HASH is not defined`),
  ],
  ['no default export', ['game.js', 'export default', 'export const game ='], /no default export/],
  ['something else as the export', ['game.js', 'default defineTurnGame(', 'default ('], /parts: .*scenario: /s],
  ['a missing method', ['game.js', '  Block(cell) {', '  block(cell) {'], /a method called Block/],
  ['a misspelt member', ['game.js', '  mistakes: [', '  mistake: ['], /Unrecognized key: "mistake"/],
  [
    'a mistake under no rule',
    ['game.js', "rule: 'draw',", "rule: 'drew',"],
    /unknown rule "drew"; did you mean "draw"/,
  ],
  [
    'a wrong constant',
    ['assignment.yaml', 'strikes: 3', 'strikes: 0'],
    /assignment.yaml:\d+:\d+: "constants.strikes" is wrong/,
  ],
  ['a constant with no default', ['game.js', '.default(3)', ''], /game.js:\d+: constants: strikes needs a default/],
  ['points for no rule', ['assignment.yaml', 'draw: 2', 'drw: 2'], /did you mean "draw"/],
])("%s is the staff's error, with its place", (_, edit, message) => {
  const replay = () => replayIn(courseWith([edit]));
  expect(replay).toThrow(message);
  expect(replay).toThrow(UsageError);
});

test.each([
  ['fires an unknown rule', ["fire('new-game')", "fire('new-gam')"], /did you mean "new-game"/],
  ['shows a fact with a space', ["state = 'playing'", "state = 'in play'"], /without spaces/],
  ['draws a bar', ["EMPTY = ' '", "EMPTY = '|'"], /Show gave.*expected no \|/s],
  ['fires nothing in NewGame', ["this.fire('new-game');", ''], /NewGame must fire a rule/],
  ['never says whether it is over', ["return this.state !== 'playing';", ''], /isOver must return true or false/],
  [
    'keeps something between games',
    ['this.board.set(cell, this.next)', 'this.board.set(cell, String(LINES.push(LINES[0]) % 7))'],
    /one game in two ways/,
  ],
  ['throws', ['this.decide();', 'this.decid();'], /own code failed: .*decid.*\n {2}at .*game.js:\d+/],
  ['changes its facts', ['state: this.state }', "[this.next === 'X' ? 'state' : 'stage']: this.state }"], /same facts/],
])('a reference that %s is stopped, since no program could agree with it', (_, edit, message) => {
  expect(() => replayIn(courseWith([['game.js', ...edit]]))).toThrow(message);
});
