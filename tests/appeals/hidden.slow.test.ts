import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { gradeSubmission } from '../../src/app/library.ts';
import { hiddenAliases } from '../../src/core/marking/redact.ts';
import { classOf, GOOD, under, WAITS } from '../support/class.ts';
import { example, fileWith, folderWith, grade, gradeJson } from '../support/index.ts';

const show = (name, ...words) => grade(['show', name, ...words]);

async function copyOf(assignment) {
  const course = join(folderWith(), 'course');
  await grade(['init', assignment, course], { reject: true });
  return course;
}

describe('a plain program', async () => {
  const ECHO = "console.log(require('fs').readFileSync(0, 'utf8').trim());\n";
  const wrong = fileWith('a.js', ECHO.replace('.trim()', ".trim().replace('zebra', '')"));
  const scenario = (word, more = '') => `title: About ${word}\ninput: [${word}]\n${more}`;
  const HIDDEN = 'hidden: true\n';
  const base = folderWith({
    ...{ 'assignment.yaml': 'game: program\nmodel: model/a.js\n', 'model/a.js': ECHO, '01.yaml': scenario('open') },
    ...{ 'hidden/2.yaml': scenario('yak', HIDDEN), 'secret/stripes.yaml': scenario('zebra', HIDDEN) },
  });
  await grade(['record', base], { reject: true });
  const { brokenRules } = await gradeJson([wrong, '--assignment', base]);
  const [rule] = brokenRules;

  function waiving(names) {
    const course = folderWith();
    cpSync(base, course, { recursive: true });
    appendFileSync(join(course, 'assignment.yaml'), `waive: ${names}\n`);
    return course;
  }

  test.each(['secret/stripes', 'secret/stripes.yaml', rule])(
    'waives %s without naming it to students',
    async (name) => {
      const report = await gradeSubmission(wrong, { assignment: waiving(name) });
      expect(report).toMatchObject({ score: 3, waived: [rule], brokenRules: [] });
      expect(JSON.stringify(report)).not.toMatch(/stripes|zebra/);
    },
  );

  test('waives by a number, with a warning, unless a file has that name too', async () => {
    const first = await gradeJson([wrong, '--assignment', waiving('hidden/1')]);
    expect(first.stderr).toContain(`hidden/1, which is ${first.waived[0]} today`);
    expect(first.score).toBe(2);
    expect((await grade([wrong, '--assignment', waiving('hidden/2')])).stderr).toMatch(
      new RegExp(`assignment.yaml:3:8: .*write hidden/2.yaml for the first or ${rule} for the second`),
    );
  });

  test('a waiver outside a filter is no error', async () => {
    const report = await gradeJson([wrong, '--assignment', waiving('secret/stripes'), '--filter', 'open']);
    expect([report.exitCode, report.waived]).toEqual([0, undefined]);
  });

  test("the kit waives only what it holds, and Gradescope's copy all", async () => {
    const course = waiving('[01, secret/stripes]');
    const unpacked = async (target) => {
      const zip = join(folderWith(), 'out.zip');
      await grade(['export', target, '--assignment', course, '--out', zip], { reject: true });
      return unzipSync(readFileSync(zip));
    };
    const kit = await unpacked('student');
    expect(
      Object.values(kit)
        .map((bytes) => strFromU8(bytes))
        .join(),
    ).not.toContain('stripes');
    expect(await gradeJson([wrong, '--assignment', folderWith(kit)])).toMatchObject({ waived: ['01'], exitCode: 0 });
    const staff = join(folderWith(await unpacked('gradescope')), 'assignment');
    const { score, tests } = JSON.parse((await grade([wrong, '--assignment', staff, '--format', 'gradescope'])).stdout);
    expect([score, tests.at(-1).output]).toEqual([3, 'Waived: everyone gets these points.']);
  });

  test('is looked up by either name, and a file of that name wins with a warning', async () => {
    expect((await show(rule, '--assignment', base)).stdout).toMatch(/is secret\/stripes\.\n\nAbout zebra/);
    expect((await show('hidden/1', '--assignment', base)).stdout).toMatch(/^hidden\/1 is hidden\/2,.*About yak/s);
    expect(await show('hidden/2', '--assignment', base)).toMatchObject({
      stdout: expect.stringMatching(/^About yak/),
      stderr: expect.stringContaining('calls hidden/2 is secret/stripes'),
    });
  });

  test('is looked up in the results, which know what a name meant before the suite changed', async () => {
    const course = waiving('[]');
    const lab = classOf(folderWith({ 'ada/a.js': readFileSync(wrong) }), '--assignment', course, '--no-sandbox');
    await lab.run();
    const lookUp = async () => (await show('hidden/2', '--results', lab.out, '--student', 'Ada')).stdout;
    expect(await lookUp()).toMatch(/^For ada, hidden\/2 is secret\/stripes\..*Exit status 0/s);
    writeFileSync(join(course, 'a.yaml'), scenario('ant', HIDDEN));
    await grade(['record', course], { reject: true });
    expect(await lookUp()).toMatch(/is secret\/stripes\..*may have changed[^\n]*$/s);
    await lab.run();
    expect(await lookUp()).toMatch(/is hidden\/2\.\n\nBefore ada was last graded, it stood for secret\/stripes/);
  });
});

test("Pac-Man's names are the suite's, but for those that a student's faults add", async () => {
  const course = await copyOf('pacman');
  const path = join(course, 'assignment.yaml');
  writeFileSync(path, readFileSync(path, 'utf8').replace('games: 200', 'games: 5\n  hidden: true'));
  for (const name of readdirSync(join(course, 'ghosts')).filter((file) => file.endsWith('.yaml')))
    appendFileSync(join(course, 'ghosts', name), 'hidden: true\n');
  const lab = classOf(folderWith({ ...under('ada/', GOOD), ...under('ben/', WAITS) }), '--assignment', course);
  await lab.run(['--no-sandbox']);
  const aliases = [
    ...hiddenAliases(await gradeSubmission(folderWith(WAITS), { assignment: course, showHidden: true })),
  ];
  const planned = aliases.filter(([id]) => !id.includes('#'));
  for (const [id, name] of [planned[2], planned.at(-1)]) {
    expect((await show(name, '--assignment', course)).stdout).toContain(`${name} is ${id},`);
    expect((await show(name, '--results', lab.out)).stdout).toContain(`${name} is ${id}.`);
  }
  expect(await show(`hidden/${planned.length + 1}`, '--assignment', course)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--results <folder> --student <name>'),
  });
});

test('a number that two Maze scenarios share names both', async () => {
  const course = await copyOf('maze');
  for (const name of ['first-seed', 'second-seed']) {
    const rules = name === 'first-seed' ? 'move-step, moves-listed' : 'move-step';
    writeFileSync(
      join(course, 'board', `${name}.yaml`),
      readFileSync(join(course, 'board', `${name}.yaml`), 'utf8')
        .replace(/^rules:.*/m, `rules: [${rules}]\nhidden: true`)
        .replace(/^(input|expect):.*(\n .*)*/gm, '')
        .concat('input: [down]\n'),
    );
  }
  await grade(['record', '--update', course], { reject: true });
  const { checks } = await gradeJson([example('maze', 'emoji-typed'), '--assignment', course]);
  expect(checks.filter(({ hidden }) => hidden).map(({ id }) => id)).toEqual(['hidden/1', 'hidden/2', 'hidden/2']);
  expect((await show('hidden/1', '--assignment', course)).stdout).toContain('is board/first-seed');
  expect((await show('hidden/2', '--assignment', course)).stderr).toContain(
    'board/first-seed (under moves-listed) and board/second-seed (under move-step)',
  );
});
