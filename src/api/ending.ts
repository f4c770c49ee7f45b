import type { LimitName, ProcessLimits } from './limits.ts';

/** How a process ended. */
export type Ending =
  | { kind: 'exit'; code: number }
  | { kind: 'signal'; signal: string }
  | { kind: 'limit'; limit: LimitName }
  | { kind: 'stopped' };

export function succeeded(ending: Ending): boolean {
  return ending.kind === 'exit' && ending.code === 0;
}

export function verdictOf(ending: Ending): 'crashed' | 'timeout' | 'output-limit' {
  if (ending.kind !== 'limit') return 'crashed';
  if (ending.limit === 'output' || ending.limit === 'file') return 'output-limit';
  return ending.limit === 'memory' || ending.limit === 'processes' ? 'crashed' : 'timeout';
}

const SIGNAL_MEANINGS: Record<string, string> = {
  SIGSEGV: 'used memory that is not its own',
  SIGBUS: 'used memory that is not its own',
  SIGABRT: 'aborted',
  SIGFPE: 'divided by zero',
  SIGILL: 'reached a trap, often the end of a function that has no return',
  SIGTRAP: 'reached a trap, often the end of a function that has no return',
};

/** Completes "The program …". */
export function describeEnding(ending: Ending, limits: ProcessLimits): string {
  if (ending.kind === 'exit') return `exited with status ${ending.code}`;
  if (ending.kind === 'stopped') return 'was stopped';
  if (ending.kind === 'signal')
    return `crashed: it ${SIGNAL_MEANINGS[ending.signal] ?? 'was killed'} (${ending.signal})`;
  return {
    cpu: 'kept running until the CPU time limit; look for a loop that never ends',
    idle: 'slept or waited for input until the time limit',
    wall: `was still running after ${limits.wallSeconds} s`,
    memory: `passed the memory limit of ${limits.memoryMb} MB`,
    processes: `passed the limit of ${limits.processes} processes`,
    output: 'printed until the output limit; look for a loop that never ends',
    file: `wrote a file past the file size limit of ${limits.fileMb} MB`,
  }[ending.limit];
}
