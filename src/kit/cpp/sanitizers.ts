import { GraderError, SubmissionError } from '../../api/errors.ts';
import type { SanitizerFinding } from '../../api/trace.ts';
import { readEntry, removeEntry, writeEntry } from '../../host/cache-entry.ts';
import { hashOf } from '../../host/hash.ts';
import { DEFAULT_LIMITS } from '../../host/process/limits.ts';
import { BrokenCompiler, buildKnownGood, problemOfLaunch } from './known-good.ts';
import { type BuildSite, runtimeOf } from './site.ts';

/** A known good program fails too when it is built with sanitizers. */
export class SanitizerTrouble extends GraderError {}

/**
 * Where addresses cannot be fixed, as in Docker, an older ASan crashes at random as it starts. At any rate of that, a
 * good program fails this often in a row, while another never does, less than once in a million times.
 */
export const SANITIZED_TRIES = 10;

export const SANITIZER_FLAGS = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all'];

export const MISSING_RETURN = 'missing-return';

const MEANINGS: Record<string, string> = {
  'heap-buffer-overflow': 'went past the edge of an array on the heap',
  'stack-buffer-overflow': 'went past the edge of a local array',
  'global-buffer-overflow': 'went past the edge of a global array',
  'stack-buffer-underflow': 'went past the edge of a local array',
  'dynamic-stack-buffer-overflow': 'went past the edge of a local array',
  'strcpy-param-overlap': 'copied a string onto a part of itself',
  'memcpy-param-overlap': 'copied memory onto a part of itself, which needs memmove',
  'negative-size-param': 'gave a library function a negative size',
  'heap-use-after-free': 'used memory after freeing it',
  'stack-use-after-return': 'used a local variable after its function had returned',
  'stack-use-after-scope': 'used a local variable after its block had ended',
  'double-free': 'freed the same memory twice',
  'bad-free': 'freed memory that was never allocated',
  'alloc-dealloc-mismatch': 'freed memory the wrong way: new goes with delete, new[] with delete[], malloc with free',
  'new-delete-type-mismatch': 'freed an array with delete in place of delete[]',
  'stack-overflow': 'ran out of stack; look for a recursion that never ends',
  SEGV: 'followed a null or wild pointer',
  ABRT: 'aborted',
};

/** Naming the lines of a report takes a hundred times as long as a game, so it is done only on request. */
export function sanitizerEnvironment(withLines: boolean): Record<string, string> {
  const common = `symbolize=${Number(withLines)}:fast_unwind_on_fatal=${Number(!withLines)}:allow_addr2line=1:abort_on_error=0:color=never`;
  const address = [
    // Leaks are counted by the driver, which needs no ptrace and works on macOS.
    'detect_leaks=0:detect_stack_use_after_return=1:detect_odr_violation=0:verify_asan_link_order=0',
    'malloc_fill_byte=0:max_malloc_fill_size=1048576:quarantine_size_mb=16:handle_abort=1:handle_sigill=1:print_legend=0',
  ];
  return {
    ASAN_OPTIONS: [common, ...address].join(':'),
    UBSAN_OPTIONS: `${common}:halt_on_error=1:print_stacktrace=${Number(withLines)}`,
  };
}

/**
 * Calls `use` with the reason why the sanitizers cannot be used here, if there is one. That they worked is remembered,
 * but not relied on: if `use` fails and they turn out to be broken, it is called again.
 */
export async function withSanitizers<Result>(
  site: BuildSite,
  use: (problem: string | undefined) => Promise<Result>,
): Promise<Result> {
  const name = `${hashOf(site.compiler.identity, site.launcher.isolation)}-sanitizers-work`;
  if (!readEntry(name)) {
    const problem = await sanitizerProblem(site);
    if (problem) return use(problem);
    writeEntry(name, Buffer.alloc(0));
  }
  try {
    return await use(undefined);
  } catch (error) {
    if (!(error instanceof SubmissionError || error instanceof GraderError)) throw error;
    const problem = error instanceof SanitizerTrouble ? error.message : await sanitizerProblem(site);
    if (!problem) throw error;
    removeEntry(name);
    return use(problem);
  }
}

/** Why the sanitizers cannot be used here and now, if they cannot. */
export async function sanitizerProblem(site: BuildSite): Promise<string | undefined> {
  try {
    const path = await buildKnownGood(site, SANITIZER_FLAGS);
    const launch = {
      command: [path],
      limits: { ...DEFAULT_LIMITS.run, cpuSeconds: 5, idleSeconds: 5 },
      readable: [path, ...runtimeOf(site)],
      env: sanitizerEnvironment(false),
    };
    let problem = await problemOfLaunch(site.launcher, launch);
    for (let tried = 1; problem && tried < SANITIZED_TRIES; tried++)
      problem = await problemOfLaunch(site.launcher, launch);
    return problem && `an empty program built with sanitizers ${problem}`;
  } catch (error) {
    if (error instanceof BrokenCompiler) return error.message.split('\n')[0];
    throw error;
  }
}

export function readSanitizerFinding(stderr: string): SanitizerFinding | undefined {
  const undefinedBehaviour = /^(.*):(\d+):\d+: runtime error: (.*)/m.exec(stderr);
  if (undefinedBehaviour) {
    const [, file = '', line, what = ''] = undefinedBehaviour;
    const description = `has undefined behaviour: ${what.replace(/ 0x[0-9a-f]+/g, '')}`;
    const kind = what.includes('reached the end of a value-returning') ? MISSING_RETURN : 'undefined-behaviour';
    return { kind, description, signature: `${file.split('/').at(-1)}:${line}`, isUnsafe: true };
  }
  const kind = /SUMMARY: AddressSanitizer: ([\w-]+)/.exec(stderr)?.[1];
  if (!kind) return undefined;
  const access = /^(READ|WRITE) of size/m.exec(stderr)?.[1]?.toLowerCase();
  const places = [...stderr.matchAll(/^ +#[01] (0x[0-9a-f]+)/gm)].slice(0, 2).map(([, address]) => address);
  const description = `${MEANINGS[kind] ?? 'misused memory'} (${kind}${access ? `, on a ${access}` : ''})`;
  return { kind, description, signature: [kind, ...places].join(' '), isUnsafe: kind !== 'ABRT' };
}

/** The first line of the student's own in a report, as `game.cpp:41`. */
export function firstOwnLine(report: string, ownFiles: string[]): string | undefined {
  for (const [, text = '', line] of report.matchAll(/^(?: +#\d+ |(?=.*runtime error))(.*?):(\d+)(?=:\d|\s|$)/gm)) {
    const file = ownFiles.find((path) => text === path || text.endsWith(` ${path}`) || text.endsWith(`/src/${path}`));
    if (file) return `${file}:${line}`;
  }
  return undefined;
}
