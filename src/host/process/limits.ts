import { constants } from 'node:os';
import * as z from 'zod';
import type { Ending } from '../../api/ending.ts';
import type { LimitName, Limits, ProcessLimits } from '../../api/limits.ts';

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

export const DEFAULT_LIMITS: Limits = LIMITS_SCHEMA.parse({}, { jitless: true });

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
