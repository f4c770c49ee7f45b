// An exit status or a message proves nothing, since a student's code can give any. What decides whose fault a failed
// start is, is whether it happens again, and whether it happens to a known good program too.

import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { GraderError } from '../../api/errors.ts';
import type { Launch, Launcher, ProcessResult } from '../../api/launcher.ts';
import { DEFAULT_LIMITS } from '../../host/process/limits.ts';
import { interpreterOf } from '../../host/submission/command.ts';
import { findTool } from '../../host/tools.ts';
import { buildKnownGood, problemOfLaunch } from './known-good.ts';
import { SANITIZED_TRIES, SANITIZER_FLAGS, SanitizerTrouble } from './sanitizers.ts';
import { runtimeOf, withBuildSite } from './site.ts';

/** How a student's program is started. */
export interface Way {
  launcher: Launcher;
  launch: Pick<Launch, 'command' | 'limits' | 'readable' | 'env' | 'cwd'>;
  /** For a driver that has to be spoken to. Completes "An empty program …", if that does not run. */
  problemOf?(knownGood: Launch): Promise<string | undefined>;
}

interface Control {
  isSanitized: boolean;
  /** Runs the known good program, and says what went wrong. */
  trouble(): Promise<GraderError | undefined>;
}

const TRIES = 3;
/** The words with which an interpreter runs an empty program. */
const EMPTY_PROGRAMS: [name: RegExp, words: string[]][] = [
  [/^(python|pypy)[\d.]*$/, ['-c', '']],
  [/^(ba|da|z)?sh$/, ['-c', ':']],
  [/^(node|nodejs|perl|ruby)[\d.]*$/, ['-e', '0']],
  [/^java$/, ['-version']],
];

/**
 * Starts the program, and again if `failureOf` finds that it failed to. An attempt that failed is returned only if
 * every one did while the known good program never failed.
 */
export async function fairStart<Attempt>(
  way: Way,
  start: () => Promise<Attempt>,
  failureOf: (attempt: Attempt) => ProcessResult | undefined,
): Promise<Attempt> {
  let attempt = await start();
  if (!failureOf(attempt)) return attempt;
  return withControl(way, async (control) => {
    let trouble: GraderError | undefined;
    for (let tried = 1; ; tried++) {
      const failure = failureOf(attempt);
      if (!failure) return attempt;
      trouble ??= await control.trouble();
      if (tried >= (control.isSanitized ? SANITIZED_TRIES : TRIES) || isHang(failure, control)) break;
      attempt = await start();
    }
    if (trouble) throw trouble;
    return attempt;
  });
}

/** Throws unless a known good program runs this way. */
export function requireWorkingWay(way: Way): Promise<void> {
  return withControl(way, async (control) => {
    let trouble = await control.trouble();
    for (let tried = 1; trouble && control.isSanitized && tried < SANITIZED_TRIES; tried++)
      trouble = await control.trouble();
    if (trouble) throw trouble;
  });
}

/** Too slow to repeat. A sanitizer that fails at random may loop too, but it says so all the while. */
function isHang({ ending, stderr }: ProcessResult, { isSanitized }: Control): boolean {
  const isOutOfTime = ending.kind === 'limit' && ['cpu', 'idle', 'wall'].includes(ending.limit);
  return isOutOfTime && !(isSanitized && stderr.includes('DEADLYSIGNAL'));
}

async function withControl<Result>(way: Way, use: (control: Control) => Promise<Result>): Promise<Result> {
  const { launcher, launch, problemOf = (good) => problemOfLaunch(launcher, good) } = way;
  const controlOf = (good: Launch, subject: string, isSanitized: boolean): Control => ({
    isSanitized,
    async trouble() {
      const problem = await problemOf(good);
      if (problem === undefined) return undefined;
      return isSanitized
        ? new SanitizerTrouble(`an empty program built with sanitizers ${problem}`)
        : new GraderError(`this machine cannot run even ${subject}, which ${problem}`);
    },
  });
  const [program = ''] = launch.command;
  const bytes = readFileSync(program);
  const [interpreter = ''] = interpreterOf(bytes);
  if (emptyProgramOf(interpreter) && !findTool(interpreter)) throw new GraderError(`${interpreter} is not installed`);
  const empty = [program, findTool(interpreter)].map(emptyProgramOf).find(Boolean);
  if (empty) return use(controlOf({ ...launch, command: empty }, `an empty ${basename(empty[0])} program`, false));

  const isSanitized = bytes.includes('__asan_init');
  return withBuildSite(launcher, DEFAULT_LIMITS.build, async (site) => {
    const path = await buildKnownGood(site, isSanitized ? SANITIZER_FLAGS : []);
    const readable = [...(launch.readable ?? []), path, ...runtimeOf(site)];
    return use(controlOf({ ...launch, command: [path], readable }, 'an empty program', isSanitized));
  });
}

function emptyProgramOf(interpreter = ''): [string, ...string[]] | undefined {
  const words = EMPTY_PROGRAMS.find(([name]) => name.test(basename(interpreter)))?.[1];
  return words && [interpreter, ...words];
}
