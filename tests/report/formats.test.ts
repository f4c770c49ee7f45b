import { readFileSync } from 'node:fs';
import { SaxesParser } from 'saxes';
import { Parser } from 'tap-parser';
import { describe, expect, test } from 'vitest';
import { RENDERERS } from '../../src/app/report/index.ts';
import { NO_COLOURS } from '../../src/app/report/test-cases.ts';
import { packagePath } from '../../src/host/package.ts';
import { fileWith, folderWith, gradeJson } from '../support/index.ts';
import { sourceWith } from '../support/pacman.ts';

const HOSTILE = ']]></failure><b a="1">&amp; \x1b[2J\x07\u009b\uffff # SKIP \\\n...\nok 99 - forged\nBail out!';

function parseXml(text) {
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => tags.push(tag));
  parser.write(text).close();
  return tags;
}

function renderings(report) {
  return Object.fromEntries(
    Object.entries(RENDERERS).map(([format, render]) => [format, render(report, { colours: NO_COLOURS })]),
  );
}

function expectAllToSay(report, failures) {
  const { text, html, junit, tap, gradescope } = renderings(report);
  const total = `${report.score}/${report.maxScore}`;
  for (const output of [text, html, tap]) expect(output).toContain(total);
  for (const output of [text, html, junit, tap, gradescope])
    expect(output.replace(/[\n\t]/g, '')).not.toMatch(/[\p{Cc}\uffff]/u);

  const tags = parseXml(junit);
  expect(tags.find(({ attributes }) => attributes.name === 'score').attributes.value).toBe(String(report.score));
  expect([Number(tags[0].attributes.failures), tags.filter(({ name }) => name === 'failure').length]).toEqual([
    failures,
    failures,
  ]);
  expect(tags.map(({ name }) => name)).not.toContain('b');

  const [, result] = Parser.parse(tap, { strict: true }).find(([event]) => event === 'complete');
  expect(result).toMatchObject({ fail: failures, bailout: false, count: result.plan.end });
  expect(result.failures.filter(({ tapError }) => tapError)).toEqual([]);

  const results = JSON.parse(gradescope);
  expect([results.score, results.tests.reduce((sum, { score }) => sum + score, 0), results.output_format]).toEqual([
    report.score,
    report.score,
    'text',
  ]);
}

describe('every format parses and gives the same total', () => {
  test('with weights 0, 1 and 9, one failing, and NUL bytes and three foods in its frames', async () => {
    const settings = readFileSync(packagePath('cases/pacman/assignment.yaml'), 'utf8')
      .replace(/^points:[\s\S]*?(?=^manual)/m, 'points: { A: { new-game: 9, add-food: 1, add-wall: 0 } }\n')
      .replace('games: 200', 'games: 0');
    const scenario = (rule, board) => `title: ${JSON.stringify(HOSTILE)}\nrules: [${rule}]\nboard: "${board}"\n`;
    const course = folderWith({
      'assignment.yaml': settings,
      'a.yaml': scenario('new-game', '_'),
      'b #1.yaml': scenario('add-food', '...'),
      'c.yaml': scenario('add-wall', '#'),
    });
    const report = await gradeJson([
      sourceWith([['game.cpp', "const char FOOD = '.';", 'const char FOOD = 0;']]),
      '--assignment',
      course,
    ]);
    expect([report.score, report.maxScore]).toEqual([9, 10]);
    expectAllToSay(report, 1);
  });

  test('with hostile text in a compiler error and in the name', async () => {
    const report = await gradeJson([fileWith('<b>\x1b.cpp', `#error ${HOSTILE}`), '--assignment', 'pacman']);
    expect(report.problem).toContain('</failure>');
    expectAllToSay(report, 1);
  });
});

test("the grader's failure is a score in no format", async () => {
  const { junit, tap, gradescope } = renderings(await gradeJson([sourceWith()], { env: { PATH: folderWith() } }));
  expect(parseXml(junit)[0].attributes).toMatchObject({ errors: '1', failures: '0' });
  expect(tap).toContain('# no score');
  expect(JSON.parse(gradescope)).not.toHaveProperty('score');
});
