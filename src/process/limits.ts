import { constants } from 'node:os';
import * as z from 'zod';

const positive = (fallback: number, meaning: string): z.ZodDefault<z.ZodNumber> =>
  z.number().positive().max(1_000_000).default(fallback).describe(meaning);

export const LIMITS_SCHEMA = z.strictObject({
  run: z
    .strictObject({
      cpuSeconds: positive(1, 'CPU time for one step of a game'),
      idleSeconds: positive(1, 'Time asleep or waiting for input'),
      wallSeconds: positive(30, 'A backstop in real time, for one step'),
      memoryMb: positive(512, 'Resident memory of all processes'),
      outputKb: positive(1024, 'Printed in one step'),
      fileMb: positive(8, 'The largest file'),
      scratchMb: positive(32, 'All files together (sandbox only)'),
      processes: positive(32, 'Processes at once'),
    })
    .prefault({}),
  build: z
    .strictObject({
      cpuSeconds: positive(40, 'CPU time for one compiler or make command'),
      idleSeconds: positive(5, 'Time asleep or waiting for input'),
      wallSeconds: positive(900, 'A backstop in real time'),
      memoryMb: positive(2048, 'Resident memory of all processes'),
      outputKb: positive(32768, 'Printed by one command'),
      fileMb: positive(128, 'The largest file'),
      scratchMb: positive(512, 'All files together (sandbox only)'),
      processes: positive(64, 'Processes at once'),
    })
    .prefault({}),
  unpack: z
    .strictObject({
      sizeMb: positive(100, 'All files of a submission, unpacked'),
      files: positive(5000, 'Files in a submission'),
    })
    .prefault({}),
});

export type Limits = z.infer<typeof LIMITS_SCHEMA>;
export type ProcessLimits = Limits['run'];
export type UnpackLimits = Limits['unpack'];

export const DEFAULT_LIMITS: Limits = LIMITS_SCHEMA.parse({});

export type LimitName = 'cpu' | 'idle' | 'wall' | 'memory' | 'processes' | 'output' | 'file';

export type Ending =
  | { kind: 'exit'; code: number }
  | { kind: 'signal'; signal: string }
  | { kind: 'limit'; limit: LimitName }
  | { kind: 'stopped' };

/** The limits in the order that `struct grade_limits` has them. */
export function watchArguments(limits: ProcessLimits): string[] {
  const times = [limits.cpuSeconds, limits.idleSeconds, limits.wallSeconds].map((seconds) => seconds * 1000);
  return [...times, limits.memoryMb, limits.processes].map((value) => String(Math.ceil(value)));
}

/** Reads an ending as the native helpers write it: `exit 0`, `signal 11`, `limit cpu`. */
export function parseEnding(kind: string, which: string): Ending | undefined {
  if (kind === 'exit') return { kind, code: Number(which) };
  if (kind === 'limit') return which === 'stopped' ? { kind: 'stopped' } : { kind, limit: which as LimitName };
  if (kind !== 'signal') return undefined;
  const signal = Object.entries(constants.signals).find(([, number]) => number === Number(which))?.[0] ?? which;
  return signal === 'SIGXFSZ'
    ? { kind: 'limit', limit: 'file' }
    : signal === 'SIGXCPU'
      ? { kind: 'limit', limit: 'cpu' }
      : { kind, signal };
}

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
