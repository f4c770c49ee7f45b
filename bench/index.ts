// npm run bench [-- name…] measures each pair side by side and prints the rows of docs/performance.md.
import { availableParallelism, cpus } from 'node:os';
import { compiling, interrupted, scaling } from './class.ts';
import { COPYING } from './copying/index.ts';
import { fuzzing, runners } from './executable.ts';
import { maze } from './maze.ts';
import { programs } from './programs.ts';
import { reviewing } from './review.ts';
import { single } from './single.ts';
import { watching } from './watch.ts';

const BENCHMARKS = {
  single,
  watching,
  runners,
  fuzzing,
  compiling,
  programs,
  scaling,
  maze,
  interrupted,
  reviewing,
  ...COPYING,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
if (names.some((name) => !(name in BENCHMARKS)))
  throw new Error(`the benchmarks are: ${Object.keys(BENCHMARKS).join(', ')}`);
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}\n`);
console.log('| Work / beside | Ours | Beside | Ratio | Target |\n|---|---|---|---|---|');
for (const name of names) await BENCHMARKS[name]();
