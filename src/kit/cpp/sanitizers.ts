import { join } from 'node:path';
import { describeEnding, succeeded } from '../../api/ending.ts';
import { GraderError, messageOf } from '../../api/errors.ts';
import type { SanitizerFinding } from '../../api/trace.ts';
import { cachedBytes } from '../../host/cache.ts';
import { hashOf } from '../../host/hash.ts';
import { DEFAULT_LIMITS } from '../../host/process/limits.ts';
import { runTool } from './compile.ts';
import { type BuildSite, runtimeOf } from './site.ts';

export const SANITIZER_FLAGS = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all'];

export const MISSING_RETURN = 'missing-return';

const MEANINGS: Record<string, string> = {
  'heap-buffer-overflow': 'went past the edge of an array on the heap',
  'stack-buffer-overflow': 'went past the edge of a local array',
  'global-buffer-overflow': 'went past the edge of a global array',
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

/** Why the sanitizers cannot be used here, if they cannot. Only success is remembered. */
export async function sanitizerProblem(site: BuildSite): Promise<string | undefined> {
  const { launcher } = site;
  try {
    await cachedBytes(`${hashOf(site.compiler.identity, launcher.isolation)}-sanitizers-work`, async () => {
      const output = join(site.folder, 'empty');
      const command = [...site.compiler.command, ...SANITIZER_FLAGS, '-x', 'c++', '-', '-o', 'output'];
      const built = await runTool(site, command, { input: 'int main() {}\n', products: { output } });
      if (!built.ok)
        throw new GraderError(`an empty program does not build with them: ${built.messages.split('\n')[0]}`);
      const readable = [output, ...runtimeOf(site)];
      const limits = DEFAULT_LIMITS.build;
      const { ending } = await launcher.launch({
        command: [output],
        limits,
        readable,
        env: sanitizerEnvironment(false),
      });
      if (!succeeded(ending))
        throw new GraderError(`an empty program built with them ${describeEnding(ending, limits)}`);
      return '';
    });
    return undefined;
  } catch (error) {
    if (error instanceof GraderError) return messageOf(error);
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
