// Runs the compiler and the built CLI on a generated game.
import { join } from 'node:path';
import { execa } from 'execa';
import { writeReadable } from '../../../src/host/workspace.ts';
import { CLEAN_ENV, GRADE } from '../../tools.ts';
import type { MazeReport } from './compare.ts';
import type { Game } from './generate.ts';

const PATIENCE_MS = 600_000;

/** Gives the executable. A game that does not compile is the generator's mistake, so that throws. */
export async function compileGame({ files }: Game, folder: string): Promise<string> {
  for (const [name, text] of Object.entries(files)) writeReadable(join(folder, name), text);
  await execa('g++', ['-std=c++17', ...Object.keys(files), '-o', 'maze'], { cwd: folder });
  return join(folder, 'maze');
}

export async function gradeGame(executable: string): Promise<{ report: MazeReport; seconds: number }> {
  const [program = '', ...words] = [...GRADE, executable, '--assignment', 'maze', '--format', 'json'];
  const result = await execa(program, words, { env: CLEAN_ENV, extendEnv: false, reject: false, timeout: PATIENCE_MS });
  const seconds = result.durationMs / 1000;
  try {
    return { report: JSON.parse(result.stdout), seconds };
  } catch {
    // A grade that crashes or hangs is a result too, and must not end a long run.
    const notes = [result.message ?? 'no report'];
    return { report: { status: 'error', rules: [], brokenRules: [], notes, manual: [] }, seconds };
  }
}
