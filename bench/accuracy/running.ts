// Runs the compiler and the built CLI, as a student would.
import { execa } from 'execa';
import { removeWorkspace } from '../../src/host/workspace.ts';
import { CLEAN_ENV, CORRECT, folderWith, GRADE } from '../tools.ts';
import { type Files, sourceNames } from './solutions.ts';

/** The fields of the JSON report that the figures read. */
export interface Report {
  status: 'graded' | 'needs-review' | 'not-built' | 'error';
  score: number | null;
  maxScore: number;
  problem: string | null;
  rules: { id: string; points: number; maxPoints: number; pendingPoints: number }[];
  causes: { explanation: string; mistake?: string; proved?: boolean; lines?: { file: string; line: number }[] }[];
}

const FUZZ_GAMES = 3000;
/** Neither the seed of the games in a grade nor the default of `grade fuzz`. */
const FUZZ_SEED = 7919;
const PATIENCE_MS = 600_000;

/** The compiler decides this, so that a grader which wrongly refuses a program cannot hide it from the figures. */
export async function compiles(files: Files): Promise<boolean> {
  const { failed } = await runIn(files, () => ['g++', '-std=c++1z', '-fsyntax-only', ...sourceNames(files)]);
  return !failed;
}

export async function secondsToCompile(files: Files): Promise<number> {
  const provided = { 'main.cpp': CORRECT['main.cpp'], 'io.cpp': CORRECT['io.cpp'] } as Files;
  const handoutLine = ['g++', '-std=c++1z', ...sourceNames(files), 'main.cpp', '-o', 'lab6'];
  const result = await runIn({ ...files, ...provided }, () => handoutLine);
  if (result.failed) throw new Error(result.message);
  return result.durationMs / 1000;
}

export async function grade(files: Files, flags: string[] = []): Promise<{ report: Report; seconds: number }> {
  const result = await runIn(files, (folder) => [...GRADE, folder, '--format', 'json', '--show-fix', ...flags]);
  // A grade that crashes or hangs is a result too, and must not end a long run.
  const problem = result.message ?? 'no report';
  const failure: Report = { status: 'error', score: null, maxScore: 0, problem, rules: [], causes: [] };
  return { report: parsed<Report>(result.stdout) ?? failure, seconds: result.durationMs / 1000 };
}

export async function fuzzFindsFault(files: Files): Promise<boolean> {
  const options = ['--seed', `${FUZZ_SEED}`, '--games', `${FUZZ_GAMES}`, '--format', 'json'];
  const result = await runIn(files, (folder) => [...GRADE, 'fuzz', folder, ...options]);
  const findings = parsed<{ findings?: unknown[] }>(result.stdout)?.findings;
  if (!findings) throw new Error(`grade fuzz gave no findings to read: ${result.message}`);
  return findings.length > 0;
}

async function runIn(files: Files, commandFor: (folder: string) => string[]) {
  const cwd = folderWith(files);
  const [program = '', ...words] = commandFor(cwd);
  try {
    return await execa(program, words, { cwd, env: CLEAN_ENV, extendEnv: false, reject: false, timeout: PATIENCE_MS });
  } finally {
    removeWorkspace(cwd);
  }
}

function parsed<Value>(json: string): Value | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
