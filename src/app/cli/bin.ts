// The bin. It is built for a far older Node than the rest, so that such a one gets a sentence and no stack trace.

import { nodeProblem } from '../../host/node-version.ts';

/** The build gives it, for the files that lie beside this one. */
declare function load(path: string): void;

const problem = nodeProblem(process.versions.node);
if (problem) {
  process.stderr.write(`error: ${problem}\n`);
  process.exitCode = 3;
} else load('./start.cjs');
