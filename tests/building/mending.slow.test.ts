import { expect, test } from 'vitest';
import { folderWith, gradeJson } from '../support/index.ts';
import { GAME, HEADER } from '../support/pacman.ts';
import { built } from './built.ts';

const pacman = (files) => gradeJson([folderWith(files), '--filter', 'ghosts/turn-at-wall']);
// No compiler has this one yet.
const AHEAD = '#include <hazard_pointer>\n';

test("a renamed header without a guard is used, by the course's io.cpp too, and a starter is passed over", async () => {
  const report = await pacman({
    'game.cpp': '#include "lab6.h"\n// TODO\n',
    'pacman.cpp': `${GAME}\n#include "io.cpp"\n`,
    'lab6 (1).h': HEADER.replace(/^#.*/gm, ''),
    'main.cpp': `${AHEAD}int unseen;\nint main() {}`,
  });
  expect(report, report.problem).toMatchObject({ status: 'graded', score: report.maxScore });
  expect(report.notes.join()).toMatch(/Took pacman.cpp for game.cpp.*used lab6 \(1\).h/);
});

test("the first line says when the course's header stood in", async () => {
  const { problem } = await pacman({ 'game.cpp': GAME });
  expect(problem.split('\n')[0]).toContain('lab6.h was not handed in');
  const lacking = built({ 'main.cpp': '#include "size.h"\nint main() { return SIZE; }' }, '', { 'size.h': '' });
  await expect(lacking).rejects.toThrow(/^.*size.h was not handed in/);
});

test('a standard header that the compiler lacks is left to a person, in both games', async () => {
  const maze = gradeJson([folderWith({ 'main.cpp': `${AHEAD}int main() {}` }), '--assignment', 'maze']);
  for (const report of await Promise.all([pacman({ 'game.cpp': AHEAD + GAME, 'lab6.h': HEADER }), maze])) {
    expect(report).toMatchObject({ status: 'needs-review', exitCode: 4, deductions: [], brokenRules: [] });
    expect([report.problem, ...report.review].join()).toContain("a standard header that the grader's compiler lacks");
    expect(report.rules.filter(({ pendingPoints, maxPoints }) => pendingPoints < maxPoints)).toEqual([]);
  }
});

test("std::sqrtf, an exception with a text, GBK's false backslashes and a Ctrl-Z", async () => {
  const code = `#include <cmath>
#include <cstdio>
#include <stdexcept>
using std::floorl;
int main() {
  // \xd5\\
  printf("%g %zu ", std::sqrtf(9) + std::powf(2, 2), sizeof "\xd5\\");
  try { throw std::exception("bad"); } catch (const std::exception& error) { printf("%s ", error.what()); }
  try { throw std::out_of_range("far"); } catch (const std::exception& error) { printf("%s", error.what()); }
}
\x1a`;
  expect((await built({ 'main.cpp': Buffer.from(code, 'latin1') })).printed).toBe('7 3 bad far');
});
