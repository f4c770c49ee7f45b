import { expect } from 'vitest';
import { MOST_WARNINGS } from '../../src/kit/cpp/warnings.ts';
import { example, filesOf, folderWith, grade, gradeJson, testOnLinux } from '../support/index.ts';
import { courseWith, inC, withProgram } from '../support/runs.ts';

const test = testOnLinux();
const places = (warnings) => warnings?.map(({ file, line }) => `${file}:${line}`);
const warningsOf = (files, settings) => withProgram(files, async ({ warnings }) => warnings, settings);
const GAME = {
  'src/main.cpp': '#include "../lib/shared.h"\n#include <cstdio>\nint main() {\n  int unused;\n  std::getchar();\n}\n',
  'src/other.cpp': '#include "../lib/shared.h"\nint other() { return shared(); }\n',
  'lib/shared.h': '// Both files include this.\ninline int shared() { int idle; return 1; }\nint other();\n',
};
const BOTH = ['lib/shared.h:2', 'src/main.cpp:4'];

test.for([
  ['no Makefile', {}, BOTH],
  ['a Makefile in a folder', { 'src/Makefile': 'maze:\n\tg++ -Wall -fdiagnostics-color=always *.cpp -o maze\n' }, BOTH],
  ['a Makefile that gives whole paths', { Makefile: 'maze:\n\tg++ -Wall $(CURDIR)/src/*.cpp -o maze\n' }, BOTH],
  ['a Makefile that changes folder', { Makefile: 'maze:\n\tcd src && g++ -Wall *.cpp -o ../maze\n' }, BOTH],
  ['a Makefile that asks for none', { Makefile: 'maze:\n\tg++ src/*.cpp -o maze\n' }, undefined],
])("Maze's warnings, with %s", async ([, makefile, expected]) => {
  const report = await gradeJson([
    folderWith({ ...GAME, ...makefile }),
    '--assignment',
    'maze',
    '--filter',
    'exit-point',
  ]);
  expect(report.status).toBe('needs-review');
  expect(places(report.warnings)).toEqual(expected);
});

test("Pac-Man's warnings cost nothing, and are the same with the ready-made header", async () => {
  const files = filesOf(example('pacman', 'correct'));
  const source = `#include <iostream>\n${files['game.cpp']}\nint Unfinished() {}`;
  const folder = folderWith({ ...files, 'game.cpp': source });
  const env = { GRADE_CACHE: folderWith() };
  for (let run = 0; run < 3; run++) {
    const { warnings, score, maxScore } = await gradeJson([folder], { env });
    const text = expect.stringMatching(/\[-Wreturn-type\]$/);
    expect([score, warnings]).toEqual([maxScore, [{ file: 'game.cpp', line: source.split('\n').length, text }]]);
  }
});

test("a plain program's report has its own warnings, and not those of the course's files", async () => {
  const provided = {
    'provided/list.h': 'int size(void);\n',
    'provided/list.c': 'int size(void) { int idle; return 1; }\n',
  };
  const files = inC('int unused; printf("%d", size());', '#include "list.h"');
  const course = courseWith({ model: 'model' }, { ...provided, 'model/main.c': files['main.c'], 'a.yaml': 'title: A' });
  await grade(['record', course]);
  expect(await gradeJson([folderWith(files), '--assignment', course])).toMatchObject({
    score: 1,
    warnings: [{ file: 'main.c', line: 5, text: expect.stringMatching(/^unused variable .unused. /) }],
  });
});

test("a course's own build command gives them too", async () => {
  expect(places(await warningsOf(inC('int unused;'), { build: 'gcc -Wall ./main.c' }))).toEqual(['main.c:5']);
});

test('only the first are kept', async () => {
  const lines = Array.from({ length: MOST_WARNINGS + 20 }, (_, index) => `int unused${index};`);
  const warnings = await warningsOf(inC(lines.join('\n')));
  expect(warnings.map(({ line }) => line - 5)).toEqual([...Array(MOST_WARNINGS).keys()]);
});
