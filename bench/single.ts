// One submission, as a student grades it: with warm caches, beside the compile that they would run anyway.
import {
  CORRECT,
  executableOf,
  folderWith,
  GRADE,
  gameWith,
  HANDOUT_LINE,
  MISTAKES,
  report,
  run,
  sideBySide,
  sourcesOf,
  UNCATALOGUED,
} from './tools.ts';

export function single() {
  const stubs = CORRECT['lab6.h']
    .match(/^(Game\*|void|bool) (?!P)\w+\(.*\);/gm)
    .map((line) => line.replace(';', line.startsWith('void') ? ' {}' : ' { return 0; }'));
  const grading = (path, status) => () => run([...GRADE, path], { statuses: [status] });
  const cwd = folderWith(sourcesOf(1));
  const [compile, node, source, slip, passing, one, three, empty] = sideBySide([
    () => run(HANDOUT_LINE.split(' '), { cwd }),
    () => run([process.execPath, '-e', '0']),
    grading(folderWith(sourcesOf(1)), 0),
    grading(folderWith(sourcesOf(1, UNCATALOGUED.slice(0, 1))), 1),
    grading(executableOf(gameWith([])), 0),
    grading(executableOf(gameWith(MISTAKES.slice(0, 1))), 1),
    grading(executableOf(gameWith(MISTAKES)), 1),
    grading(executableOf(`#include "lab6.h"\n${stubs.join('\n')}`), 1),
  ]);
  report('One correct source / its compile', source, compile, 'at most 1.3x');
  report('A source with a slip, proved / its compile', slip, compile);
  report('One correct executable / that compile', passing, compile, 'at most 0.5x');
  report('The same / `node -e 0`', passing, node);
  report('An executable with one mistake / a passing one', one, passing, 'at most 2x');
  report('With three mistakes / a passing one', three, passing, 'at most 2x');
  report('With stubs / a passing one', empty, passing, 'at most 2x');
}
