// npm run accuracy -- --seed N plants slips in correct solutions, grades each, and prints how well they were diagnosed.
// With --game maze it grades generated Maze games instead.
import { existsSync, readdirSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import pLimit from 'p-limit';
import { keepFailures, keepSlip } from './keeping.ts';
import { measureMaze } from './maze/measure.ts';
import { type Discard, sampleSlips } from './sampling.ts';
import { OWN_SOLUTIONS, solutionsIn } from './solutions.ts';
import { markdownTable } from './table.ts';

interface Options {
  game: 'pacman' | 'maze';
  seed: number;
  slips: number;
  games: number;
  jobs: number;
  solutions: string;
  out?: string;
}

const options = new Command('npm run accuracy --')
  .addOption(new Option('--game <name>', 'which grader to measure').choices(['pacman', 'maze']).default('pacman'))
  .requiredOption('--seed <n>', 'the same seed gives the same slips or games', wholeNumberFrom(0))
  .option('--slips <n>', 'pacman: how many slips that change behaviour', wholeNumberFrom(1), 300)
  .option('--games <n>', 'maze: how many games to generate', wholeNumberFrom(1), 300)
  .option('--jobs <n>', 'how many to grade at a time', wholeNumberFrom(1), 2)
  .option('--solutions <folder>', 'pacman: correct solutions to plant in, a folder each', OWN_SOLUTIONS)
  .option('--out <folder>', 'keep each slip or game with its report, and list the failures', freshFolder)
  .parse()
  .opts<Options>();

await (options.game === 'maze' ? measureMaze(options) : measurePacman(options));

async function measurePacman({ seed, slips: count, jobs, solutions, out }: Options): Promise<void> {
  const discards: Record<Discard, number> = { 'does not compile': 0, 'does not change behaviour': 0 };
  let gradedCount = 0;
  const slips = await sampleSlips({
    solutions: solutionsIn(solutions),
    seed,
    count,
    limit: pLimit(jobs),
    onSlip(slip) {
      console.error(`${++gradedCount}/${count} ${slip.name}: ${slip.report.score} in ${slip.seconds.toFixed(1)} s`);
      if (out) keepSlip(out, slip);
    },
    onDiscard: (reason) => discards[reason]++,
  });
  if (out) keepFailures(out, slips);

  const discarded = Object.entries(discards).map(([reason, times]) => `${reason}, ${times}`);
  console.log(`Seed ${seed}, ${slips.length} slips, ${jobs} at a time. Discarded: ${discarded.join('; ')}.\n`);
  console.log(markdownTable(slips));
}

function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Give a whole number from ${least}.`);
    return Number(text);
  };
}

/** Slips left by another run would pass for this one's. */
function freshFolder(path: string): string {
  if (existsSync(path) && readdirSync(path).length > 0) throw new InvalidArgumentError('Give a new or empty folder.');
  return path;
}
