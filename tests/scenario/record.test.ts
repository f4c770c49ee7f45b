import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/host/package.ts';
import { example, failures, folderWith, grade, gradeJson } from '../support/index.ts';

const SCENARIO = 'title: A step\nassignment: pacman\nrules: [move-step]\nboard: C_.\ninput: d\n';
const CORRECT = example('pacman', 'correct');

async function recorded() {
  const folder = folderWith({ 'step.yaml': SCENARIO });
  expect((await grade(['record', folder])).exitCode).toBe(0);
  const [scenario, golden] = [join(folder, 'step.yaml'), join(folder, 'step.golden')];
  return { folder, scenario, golden, text: readFileSync(golden, 'utf8') };
}

test('the built-in goldens are all there and up to date', async () => {
  expect(await grade(['record', '--check', packagePath('cases')])).toMatchObject({ exitCode: 0, stderr: '' });
});

test('format 1 of a golden, hash included, stays as it is', async () => {
  expect((await recorded()).text).toBe(`grade golden 1
origin: reference
scenario: 1f11310dc3f27233

NewGame 1 3
AddPacman 0 0 -> true
AddFood 0 2 -> true

start
|C .|
score 0  food 1  state onGoing

turn 1: d
| C.|
score -1  food 1  state onGoing
`);
});

test('a changed scenario makes its golden stale: exit 2 in grading, a diff in record, and no silent overwrite', async () => {
  const { folder, scenario, golden, text } = await recorded();
  writeFileSync(scenario, SCENARIO.replace('input: d', 'input: i'));
  expect(await grade([CORRECT, '--cases', folder])).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringMatching(/step.golden:3: stale.*record --update/),
  });
  for (const flags of [['--check'], []]) {
    expect(await grade(['record', folder, ...flags])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('-turn 1: d'),
    });
    expect(readFileSync(golden, 'utf8')).toBe(text);
  }
  expect((await grade(['record', folder, '--update'])).exitCode).toBe(0);
  expect((await grade([CORRECT, '--cases', folder])).exitCode).toBe(0);
});

test('a new title, CRLF, a BOM or added blanks leave a golden good', async () => {
  const { folder, scenario, golden, text } = await recorded();
  writeFileSync(scenario, SCENARIO.replace('A step', 'Another title'));
  writeFileSync(golden, `\ufeff${text.replaceAll('\n', ' \r\n')}`);
  expect((await grade(['record', '--check', folder])).exitCode).toBe(0);
});

test.each([
  ['cut short', (text) => text.slice(0, text.indexOf('turn 1'))],
  ['empty', () => ''],
  ['of a later format', (text) => text.replace('golden 1', 'golden 2')],
])("a golden that is %s is the staff's error", async (_, damage) => {
  const { folder, golden, text } = await recorded();
  writeFileSync(golden, damage(text));
  expect(await grade([CORRECT, '--cases', folder])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/step.golden:\d+:/),
  });
});

test('a submission is held against the golden where there is one', async () => {
  const { folder, golden, text } = await recorded();
  writeFileSync(golden, text.replace('score -1', 'score -2'));
  const report = await gradeJson([CORRECT, '--cases', folder]);
  expect(failures(report)[0].evidence.expected.facts.score).toBe(-2);
  expect(report.notes.join()).toContain('not what the reference gives');
});

test('--check reports missing and orphaned goldens and writes nothing', async () => {
  const { folder, scenario } = await recorded();
  rmSync(scenario);
  writeFileSync(join(folder, 'new.yaml'), SCENARIO);
  expect(await grade(['record', '--check', folder])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/missing .*new.golden\norphaned .*step.golden/),
  });
  expect(existsSync(join(folder, 'new.golden'))).toBe(false);
});
