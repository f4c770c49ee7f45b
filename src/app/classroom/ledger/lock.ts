import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import { GraderError, messageOf, UsageError } from '../../../api/errors.ts';

/** A run renews its lock often. One that was killed stops doing so, and after this long the next run takes over. */
const STALE_MS = 8000;
const RETRY_MS = 250;

/** Calls `use` while no other run can work in the folder. */
export async function withLock<Result>(folder: string, use: () => Promise<Result>): Promise<Result> {
  const release = await take(folder).catch((error) => {
    throw new UsageError(
      error.code === 'ELOCKED'
        ? `another "grade class" is at work in ${folder}. Run this again when it has ended.`
        : `cannot write ${folder}: ${messageOf(error)}`,
    );
  });
  try {
    return await use();
  } finally {
    await release();
  }
}

/** A long loop that never waits would keep the lock from being renewed, and Ctrl-C from being heard. */
export function letTimersRun(): Promise<void> {
  return setImmediate();
}

async function take(folder: string): Promise<() => Promise<void>> {
  mkdirSync(folder, { recursive: true });
  return lockfile.lock(folder, {
    lockfilePath: join(folder, '.lock'),
    stale: STALE_MS,
    update: STALE_MS / 8,
    retries: { retries: (STALE_MS + 2000) / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
    onCompromised() {
      throw new GraderError(`another run has taken over ${folder}, so this one stopped`);
    },
  });
}
