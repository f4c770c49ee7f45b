import { existsSync, readFileSync } from 'node:fs';

const LIMITS_FILE = '/proc/self/limits';
const ROWS = { addressSpace: 'Max address space', fileSize: 'Max file size', cpuTime: 'Max cpu time' };

/** A `ulimit` that this run was started under, in bytes or seconds. Only Linux tells. */
export function inheritedLimit(name: keyof typeof ROWS): number {
  const table = existsSync(LIMITS_FILE) ? readFileSync(LIMITS_FILE, 'utf8') : '';
  return Number(new RegExp(`^${ROWS[name]} +(\\d+)`, 'm').exec(table)?.[1] ?? Number.POSITIVE_INFINITY);
}
