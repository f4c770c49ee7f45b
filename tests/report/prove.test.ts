import { execa } from 'execa';
import { Parser } from 'tap-parser';
import { beforeAll, expect } from 'vitest';
import { renderTap } from '../../src/app/report/tap.ts';
import { QUICK } from '../support/class.ts';
import { example, fileWith, folderWith, gradeJson, testIfWorks } from '../support/index.ts';

const withProve = testIfWorks('prove', '--version');
const AWKWARD = '...\n---\n  ...\n"quoted": \\" \\\\ # TODO 名\nBail out!\n';
const reports = {};

beforeAll(async () => {
  const command = ['--assignment', 'maze', '--', 'true'];
  [reports.passing, reports.failing, reports.pending, reports['not built'], reports.error] = await Promise.all([
    gradeJson([example('pacman', 'correct'), ...QUICK]),
    gradeJson([example('pacman', 'ghost-waits-at-wall'), ...QUICK]),
    gradeJson(command),
    gradeJson([fileWith('game.cpp', `#error ${AWKWARD}`), '--assignment', 'pacman']),
    gradeJson([example('pacman', 'correct')], { env: { PATH: folderWith() } }),
  ]);
  reports['long and awkward'] = { ...reports['not built'], problem: AWKWARD.repeat(5000) };
  reports.wordless = { ...reports['not built'], problem: '\n' };
});

withProve.each([
  ['passing', 'PASS'],
  ['failing', 'FAIL'],
  ['pending', 'FAIL'],
  ['not built', 'FAIL'],
  ['error', 'FAIL'],
  ['long and awkward', 'FAIL'],
  ['wordless', 'FAIL'],
])('prove and tap-parser read a report that is %s alike', async (name, verdict) => {
  const tap = renderTap(reports[name]);
  const [, parsed] = Parser.parse(tap, { strict: true }).find(([event]) => event === 'complete');
  expect(parsed.failures.filter(({ tapError }) => tapError)).toEqual([]);
  expect(parsed.count).toBe(parsed.plan.end);

  const { stdout, stderr } = await execa('prove', ['--exec', 'cat', fileWith('report.tap', tap)], { reject: false });
  expect(stderr).toBe('');
  expect(stdout).not.toContain('Parse errors');
  expect(stdout).toContain(`Tests=${parsed.count},`);
  expect(Number(/Failed: (\d+)/.exec(stdout)?.[1] ?? 0)).toBe(parsed.fail);
  expect(stdout).toContain(`Result: ${verdict}`);
});
