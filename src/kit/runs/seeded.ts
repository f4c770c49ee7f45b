import { basename, dirname } from 'node:path';
import { CHANCE_SOURCE, nativeHelper } from '../cpp/native.ts';
import type { Start } from './prepared.ts';

const LIBRARY = {
  name: 'seeded.so',
  sources: ['src/kit/runs/native/seeded.c', CHANCE_SOURCE],
  flags: ['-shared', '-U_FORTIFY_SOURCE'],
};
/** V8 takes a positive 32-bit seed, and for 0 draws its own. */
const NODE_SEEDS = 2 ** 31 - 1;

/** The same start, with the time of day and the system's randomness fixed by a seed. A static executable ignores it. */
export async function seeded(start: Start, seed: number): Promise<Start> {
  const library = await nativeHelper(LIBRARY);
  const [program = '', ...words] = start.command;
  const nodeFlags = program === process.execPath ? [`--random-seed=${1 + (seed % NODE_SEEDS)}`] : [];
  return {
    ...start,
    command: [program, ...nodeFlags, ...words],
    readable: [...start.readable, library],
    env: {
      ...start.env,
      // LD_PRELOAD splits at spaces, so the folder goes separately.
      LD_LIBRARY_PATH: dirname(library),
      GRADE_PRELOAD: basename(library),
      GRADE_SEED: String(seed),
      ASAN_OPTIONS: `${start.env.ASAN_OPTIONS ?? ''}:verify_asan_link_order=0`,
    },
  };
}
