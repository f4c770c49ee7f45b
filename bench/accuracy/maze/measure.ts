// Generates Maze games, grades each, and prints how the reports compare with the truth.
import { join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { createWorkspace, removeWorkspace, writeReadable } from '../../../src/host/workspace.ts';
import { compare, shortfalls } from './compare.ts';
import { generateGame } from './generate.ts';
import { compileGame, gradeGame } from './running.ts';
import { markdownTable, type Outcome } from './table.ts';

interface Options {
  seed: number;
  games: number;
  jobs: number;
  out?: string;
}

export async function measureMaze({ seed, games, jobs, out }: Options): Promise<void> {
  let gradedCount = 0;
  const indices = Array.from({ length: games }, (_, index) => index);
  const outcomes = await pLimit(jobs).map(indices, async (index) => {
    const outcome = await measureGame(seed, index, out);
    const verdict = shortfalls(outcome).join('; ') || 'right';
    console.error(`${++gradedCount}/${games} ${outcome.name} in ${outcome.seconds.toFixed(1)} s: ${verdict}`);
    return outcome;
  });
  if (out) writeReadable(join(out, 'failures.txt'), outcomes.flatMap(failureLines).join(''));
  console.log(`Seed ${seed}, ${games} games, ${jobs} at a time.\n`);
  console.log(markdownTable(outcomes));
}

async function measureGame(seed: number, index: number, out?: string): Promise<Outcome> {
  const name = `${index}`.padStart(3, '0');
  const game = generateGame(seed, index);
  const { truth, traits } = game;
  const folder = out ? resolve(out, name) : createWorkspace();
  try {
    const { report, seconds } = await gradeGame(await compileGame(game, folder));
    const kept = { 'truth.json': { seed, index, ...truth, traits }, 'report.json': report };
    for (const [file, value] of Object.entries(kept))
      writeReadable(join(folder, file), `${JSON.stringify(value, null, 2)}\n`);
    return { name, truth, seconds, ...compare(truth, report) };
  } finally {
    if (!out) removeWorkspace(folder);
  }
}

function failureLines(outcome: Outcome): string[] {
  const { faults, feature, strategy } = outcome.truth;
  const planted = faults.map(({ name }) => name).join(',') || 'nothing';
  const context = `planted ${planted}\t${feature ?? 'no feature'}\t${strategy}`;
  return shortfalls(outcome).map((shortfall) => `${outcome.name}\t${shortfall}\t${context}\n`);
}
