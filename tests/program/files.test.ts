import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { scenarioText } from '../../src/app/program/save.ts';
import { pairUp, scenarioStems } from '../../src/app/program/test-names.ts';
import { readTestPairs } from '../../src/app/program/test-pairs.ts';
import { readScenario } from '../../src/core/scenario/scenario.ts';
import { jsonSchemaOf } from '../../src/core/schemas.ts';
import { YamlFile } from '../../src/core/yaml-file.ts';
import { dialogueOf, toTranscript } from '../../src/games/program/dialogue.ts';
import { goldenLines, readGolden } from '../../src/games/program/golden.ts';
import { linesOf } from '../../src/games/program/script.ts';
import { packagePath } from '../../src/host/package.ts';
import { fileWith, folderWith, zipOf } from '../support/index.ts';

const course = loadAssignment(folderWith({ 'assignment.yaml': 'game: program\n' }));
const AWKWARD = [...'a0 \t\r\n\n#:-|>\\"\'é\u00a0\x1b\u2028😀', 'exit 0', 'null', '1.50'];
const awkward = fc.string({ unit: fc.constantFrom(...AWKWARD) });

function read(text) {
  const file = new YamlFile('case.yaml', undefined, text);
  return { scenario: readScenario(file, 'case', course), problems: file.problems };
}

describe('a scenario', () => {
  test.each([
    ['input: [deposit 5, withdraw 9]', 'deposit 5\nwithdraw 9\n'],
    ['input: |\n  a\n\n   b', 'a\n\n b\n'],
    ['input: [007, 1.50, 0x10, 1e3, yes, true, null, ~, 12:30]', '007\n1.50\n0x10\n1e3\nyes\ntrue\nnull\n~\n12:30\n'],
    ['input: 3.10', '3.10\n'],
    ['input: [a, "", b]\nfinalNewline: false', 'a\n\nb'],
    ['points: 2', ''],
  ])('%j gives the program %j', (text, input) => {
    expect(read(`title: t\n${text}\n`).scenario.script.input).toBe(input);
  });

  test.each([
    ['input:\n  - name: Ada', /in quotes/],
    ['input:\n  3\n  1 2 3', /join these lines/],
    ['input: [ok]\nargs: --verbose', /expected a list/],
    ['input:\n  - colour #ff0000', /drops all from/],
    ['files: { ../x: a }', /outside the program's folder/],
    ['files: { a: x, a/b: y }', /clashes/],
    ['points: 0.5', /whole number/],
    ['inputs: [a]', /did you mean "input"/],
  ])('%j is refused', (text, reason) => {
    expect(read(`title: t\n${text}\n`).problems.join('\n')).toMatch(reason);
  });

  test('is read back as it was written', () => {
    fc.assert(
      fc.property(awkward, fc.array(awkward, { maxLength: 2 }), awkward, (input, args, content) => {
        const script = { args, input, files: { 'data.txt': `${content}\n` } };
        expect(read(scenarioText({ title: 't', script })).scenario?.script).toEqual(script);
      }),
      { seed: 16, numRuns: 500 },
    );
  });
});

test('a golden is read back as it was written, and no line of it ends in a blank', () => {
  fc.assert(
    fc.property(awkward, fc.infiniteStream(awkward), fc.nat(255), (input, outputs, exitStatus) => {
      const exchanges = [undefined, ...linesOf(input)].map((line) => ({ input: line, output: outputs.next().value }));
      const lines = goldenLines(toTranscript({ exchanges, exitStatus }));
      expect(lines.filter((line) => /\s$|[\r\n]/.test(line))).toEqual([]);
      expect(dialogueOf(readGolden(lines, { input }, (_, message) => expect.fail(message)))).toEqual({
        exchanges,
        exitStatus,
      });
    }),
    { seed: 16, numRuns: 500 },
  );
});

describe('existing tests', () => {
  test.each([
    ['1.in', '1.out'],
    ['ex01_2.IN', 'ex01_2.Out'],
    ['big.in', 'big.ans'],
    ['6.txt', '6.ans'],
    ['input3.txt', 'output3.txt'],
    ['t1.in.txt', 't1.expected.txt'],
    ['in/7.txt', 'out/7.txt'],
    ['input/input07.txt', 'output/output07.txt'],
    ['case-a/input', 'case-a/expected_output'],
    ['login_in.txt', 'login_out.txt'],
  ])('%s is paired with %s', (input, output) => {
    const { tests, others } = pairUp([input, output, 'README.md', 'input.c']);
    expect(tests).toMatchObject([{ input, output }]);
    expect(others).toEqual(['README.md', 'input.c']);
  });

  test('keep their order, and each gets a file of its own', () => {
    expect(scenarioStems(['t2', 't10', 'T10', 'assignment', '.x'])).toEqual([
      't02',
      't10',
      'T10-2',
      'assignment_',
      '_x',
    ]);
  });

  test('are hidden where their names say so', () => {
    const names = ['hidden_tests/1', 'hidden4', 'private-tests/3', 'public/1', 'secretary'];
    const { pairs } = readTestPairs(folderWith(Object.fromEntries(names.map((name) => [`${name}.in`, '1']))));
    expect(pairs.filter(({ isHidden }) => !isHidden).map(({ name }) => name)).toEqual(['public/1', 'secretary']);
  });

  test('read the same from Windows and from a zip', () => {
    const windows = { 'a.in': Buffer.from('\ufeff1\r\n2\r\n', 'utf16le'), 'a.out': '\ufeff3\r\n' };
    const zip = fileWith('tests.zip', zipOf({ 'tests/a.in': '1\n2\n', 'tests/a.out': '3\n', '__MACOSX/._a.in': 'x' }));
    for (const place of [folderWith(windows), zip])
      expect(readTestPairs(place).pairs).toMatchObject([{ input: { text: '1\n2\n' }, output: { text: '3\n' } }]);
  });
});

test.each(['scenario', 'assignment'])('the published %s schema is current', (kind) => {
  const stored = readFileSync(join(packagePath('schemas'), `program-${kind}.json`), 'utf8');
  expect(JSON.parse(stored)).toEqual(JSON.parse(jsonSchemaOf(kind, course.game)));
});
