import { canvasSheet, desk, rubric, work } from '../support/cheap-course.ts';

/** Each is worth 30 by machine and 10 for style. Ben leaves 10 pending. */
export async function smallClass(files = {}) {
  const at = desk({
    'course/assignment.yaml': rubric({ more: 'manual: { style: 10 }\n' }),
    'class/ada/main.cpp': work(),
    'class/ben/main.cpp': work('leaves move'),
    'class/cy/main.cpp': work('breaks start'),
    'sheet.csv': canvasSheet(['ada', 'ben', 'cy'].map((name, id) => [name, id + 1])),
    ...files,
  });
  await at.first(['class', '--gradebook', 'sheet.csv']);
  return at;
}
