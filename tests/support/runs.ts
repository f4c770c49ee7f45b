import { join } from 'node:path';
import { stringify } from 'yaml';
import { targetOf } from '../../src/app/pipeline/target.ts';
import { withRunnable } from '../../src/games/program/running/prepare.ts';
import { folderWith } from './index.ts';

export const script = (given) => ({
  args: [],
  input: '',
  files: {},
  ...(typeof given === 'string' ? { input: given } : given),
});

export const courseWith = (settings = {}, files = {}) =>
  folderWith({ 'assignment.yaml': stringify({ game: 'program', ...settings }), ...files });

/** `work` is a path, a command, or files by name. */
export async function withProgram(work, use, { course, sandbox = true, ...settings } = {}) {
  const names = Object.keys(work);
  const isGiven = typeof work === 'string' || Array.isArray(work);
  const given = isGiven ? work : join(folderWith(work), names.length === 1 ? names[0] : '');
  const { assignment, open, start } = await targetOf(given, { assignment: course ?? courseWith(settings), sandbox });
  return withRunnable({ assignment, submission: await open(), launcher: await start() }, use);
}

export const runsOf = (work, scripts = [''], settings = {}) =>
  withProgram(work, (runnable) => runnable.run(scripts.map(script)), settings);

export const outputsOf = async (...given) => (await runsOf(...given)).map(({ output }) => output);

/** The body is on line 5. */
export const inC = (body, before = '') => ({
  'main.c': `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n${before.replaceAll('\n', ' ')}\nint main(int argc, char **argv) { ${body}\nreturn 0; }\n`,
});

/** A program that reads a number and runs the case of that number. Case 0 is on line 7, and each has a line. */
export const inCases = (cases, before = '') => ({
  'main.c': `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <assert.h>\n#include <unistd.h>\n${before} int main(void) { int n = 0; scanf("%d", &n); switch (n) {\n${cases.map((body, index) => `case ${index}: { ${body} } break;\n`).join('')}} return 0; }\n`,
});
export const eachCase = (cases) => cases.map((_, index) => `${index}\n`);
