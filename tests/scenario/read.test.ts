import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HANDOUT_CONSTANTS } from '../../reference/pacman/index.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { loadScenarios } from '../../src/app/games/scenarios.ts';
import { scenarioText } from '../../src/core/scenario/save.ts';
import { generateGame } from '../../src/games/pacman/model/generate.ts';
import { fileWith } from '../support/index.ts';

const pacman = loadAssignment('pacman');
const HEAD = 'title: A case\nrules: [move-step]\n';
const PLAIN = `${HEAD}board: |\n  C_.\n  _>#\nsetup:\n  - AddWall 1 0\ninput: di\n`;

function read(content, name = 'case.yaml') {
  const path = fileWith(name, content);
  const { loaded, problems, unmet } = loadScenarios([path], pacman);
  return {
    scenario: loaded[0]?.scenario,
    problems: [...problems, ...unmet].map((problem) => problem.replace(`${path}:`, '')),
  };
}

test.each([
  ['CRLF and a BOM', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
  ['a call as in C++', PLAIN.replace('AddWall 1 0', 'AddWall(game, 1, 0);')],
  [
    'any letter case',
    PLAIN.replace('AddWall 1 0', 'addwall(1, 0)').replace('input: di', 'Input: D I').replace('move-step', 'Move-Step'),
  ],
  ['keys as a list', PLAIN.replace('input: di', 'input: [Right, i]')],
  ['rows between bars', PLAIN.replace('C_.', '|C .|').replace('_>#', '| >#|')],
  ['rows as a quoted list', PLAIN.replace('|\n  C_.\n  _>#', '\n  - "C_."\n  - "_>#"')],
  ['trailing blanks', PLAIN.replaceAll('\n', '  \n')],
])('%s reads the same', (_, text) => {
  const { scenario, problems } = read(text, 'case.yml');
  expect([problems, scenario?.hash]).toEqual([[], read(PLAIN).scenario.hash]);
});

test.each([
  ['an unquoted list of rows', `${HEAD}board:\n  - #..C#\n  - @..\n`, /^4:3: in an unquoted list.*write "board: \|"/],
  ['a folded board', `${HEAD}board: >\n  C.\n  ..\n`, /^3:8: ">" folds.*write "board: \|"/],
  ['rows with no bar', `${HEAD}board:\n  C.\n  ..\n`, /^3:1: without "\|"/],
  ['a first row that starts with a space', `${HEAD}board: |\n   C\n  ..\n`, /^5:1: this row is indented less/],
  ['ragged rows', `${HEAD}board: |\n  C_.\n  __\n`, /^5:5: ragged board: this row has 2 cells and the first has 3/],
  ['an unknown cell', `${HEAD}board: |\n  C_.\n  _@_\n`, /^5:4: unknown cell "@"/],
  ['a misspelt key', PLAIN.replace('input', 'inptu'), /^8:1: unknown key "inptu"; did you mean "input"/],
  ['a misspelt call', PLAIN.replace('AddWall', 'AddWal'), /^7:5: unknown call "AddWal"; did you mean "AddWall"/],
  [
    'a misspelt rule',
    PLAIN.replace('move-step', 'move-stop'),
    /^2:9: unknown rule "move-stop"; did you mean "move-step"/,
  ],
  ['a wrong key in the input', PLAIN.replace('di', 'dx'), /^8:9: unknown key "x"/],
  [
    'input after the end',
    `${HEAD}board: C.\ninput: dd\n`,
    /^4:8: input after the game has ended: it is won on turn 1 of 2/,
  ],
  [
    'an expect that is not met',
    `${PLAIN}expect: { score: 5 }\n`,
    /^9:18: expect.score is 5, but the reference gives -2/,
  ],
  ['a tab for indent', `${PLAIN}expect:\n\tscore: -2\n`, /^10:1: this line has a tab/],
  ['a no-break space', PLAIN.replace('title: ', 'title:\u00a0'), /^1:1: this line has .* no-break/],
  ['no title', PLAIN.replace('title: A case\n', ''), /^1:1: "title" is missing/],
  ['no board and no NewGame', `${HEAD}setup: [AddWall 0 0]\n`, /must begin with NewGame/],
  ['a later format', `formatVersion: 2\n${PLAIN}`, /^1:16: .*reads format 1/],
  ['too large a board', `${HEAD}setup: [NewGame 100000 100000]\n`, /limit of 200 cells/],
  ['too many turns', `${HEAD}board: C.\ninput: ${'i'.repeat(20_001)}\n`, /over the limit of 20000/],
  ['too large a file', `${PLAIN}#${'x'.repeat(1 << 20)}`, /limit of 1 MB/],
  ['an alias with no anchor', `${HEAD}board: *nowhere\n`, /Unresolved alias/],
  [
    'aliases that multiply',
    `a0: &a0 [x, x]\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}`,
    /aliases expand beyond/,
  ],
])('%s is reported with its place and cause', (_, text, problem) => {
  expect(read(text).problems).toEqual([expect.stringMatching(problem)]);
});

test('every problem of a file comes in one run', () => {
  const text = PLAIN.replace('move-step', 'mov-step')
    .replace('_>#', '_>')
    .replace('AddWall', 'Add')
    .replace('di', 'q')
    .replace('title', 'titel');
  expect(
    read(text)
      .problems.map((problem) => problem.split(':')[0])
      .toSorted(),
  ).toEqual(['1', '1', '2', '5', '7', '8']);
});

test('any game, an all-blank board included, is unchanged by saving and loading', () => {
  const games = fc.nat().map((index) => generateGame(3, index, HANDOUT_CONSTANTS));
  const property = fc.property(games, (script) => {
    expect(read(scenarioText({ title: 'Saved: #1', rules: ['win'], script }, pacman)).scenario.script).toEqual(script);
  });
  fc.assert(property, { seed: 2, numRuns: 60, examples: [[{ rows: 2, columns: 3, calls: [], turns: [] }]] });
});

test('a board of one row needs no bar, walls and a comment included', () => {
  expect(read(`${HEAD}board: C#. # one row\n`).scenario.script.calls.map(({ name }) => name)).toEqual([
    'AddPacman',
    'AddWall',
    'AddFood',
  ]);
});
