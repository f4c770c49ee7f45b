// Before a program is blamed for not building or not starting, one that is known to be good is tried the same way.

import { join } from 'node:path';
import { describeEnding, succeeded } from '../../api/ending.ts';
import { GraderError } from '../../api/errors.ts';
import type { Launch, Launcher } from '../../api/launcher.ts';
import { excerpt } from '../../api/visible.ts';
import { inheritedLimit } from '../../host/process/inherited-limits.ts';
import { type BuildSite, runtimeOf, siteWithin } from './site.ts';

/**
 * It needs what our drivers need: the C++ library, memory, a pipe and a second process. A preloaded driver may stand in
 * for `main`, so that comes earlier; and a `main` that finds the driver still to be loaded was not taken over.
 */
const SOURCE = `#include <cstdlib>
#include <new>
#include <sys/wait.h>
#include <unistd.h>
static struct Needs {
  Needs() {
    int ends[2], status = 1;
    delete[] new char[1 << 20];
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child == 0) _exit(0);
    if (child > 0 && waitpid(child, &status, 0) == child && status == 0) return;
    static const char why[] = "it could not fork or open a pipe\\n";
    _exit(write(2, why, sizeof why - 1) < 0 ? 2 : 1);
  }
} needs;
int main() { return getenv("LD_PRELOAD") ? 1 : 0; }
`;
const PROCESSES_NEEDED = 4;

export class BrokenCompiler extends GraderError {}

/** Sandboxes in which the compiler has built a program since they were started. */
export const provenLaunchers = new WeakSet<Launcher>();

/** The path of the known good program. If the compiler cannot build that, the trouble is ours. */
export async function buildKnownGood(site: BuildSite, flags: string[] = []): Promise<string> {
  const output = join(siteWithin(site).folder, 'known-good');
  const { ending, stderr } = await site.launcher.launch({
    command: [...site.compiler.command, ...flags, '-x', 'c++', '-', '-o', 'output'],
    limits: site.limits,
    readable: runtimeOf(site),
    input: SOURCE,
    products: { output },
  });
  if (succeeded(ending)) return output;
  const cause = excerpt(stderr.toString(), 6) || `it ${describeEnding(ending, site.limits)}`;
  throw new BrokenCompiler(`the compiler cannot build even an empty program: ${cause}`);
}

/** Completes "An empty program …", if the launch does not end well. */
export async function problemOfLaunch(launcher: Launcher, launch: Launch): Promise<string | undefined> {
  const limits = { ...launch.limits, processes: Math.max(launch.limits.processes, PROCESSES_NEEDED) };
  const { ending, stderr } = await launcher.launch({ ...launch, limits });
  if (succeeded(ending)) return undefined;
  const said = excerpt(stderr.toString().trim().split('\n')[0] ?? '', 1, 160).replace(/^==\d+==/, '');
  const isCapped = Number.isFinite(inheritedLimit('addressSpace'));
  return `${describeEnding(ending, limits)}${isCapped ? ' under ulimit -v' : ''}${said && `: ${said}`}`;
}
