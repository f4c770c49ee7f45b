// npm run bench [-- name…] measures each pair side by side and prints the rows of docs/performance.md.
import { availableParallelism, cpus } from 'node:os';
import { packagePath } from '../src/host/package.ts';
import { compiling, interrupted, scaling } from './class.ts';
import { COPYING } from './copying/index.ts';
import { fuzzing, runners, startUp } from './executable.ts';
import { programs } from './programs.ts';
import { reviewing } from './review.ts';
import { run } from './tools.ts';

const maze = () => run([process.execPath, packagePath('bench', 'maze.js')], { stdio: 'inherit' });
const BENCHMARKS = {
  'start-up': startUp,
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
