import { createContext, Script } from 'node:vm';
import { escapeRegExp } from 'es-toolkit';
import { linesOf } from '../script.ts';
import { endOfContent } from './pieces.ts';
import type { Comparing } from './settings.ts';

/** An output, and what is left of it to compare. */
export interface Kept {
  whole: string;
  text: string;
  /** The ranges of `whole` that are not in `text`, in order. */
  cuts: Range[];
}

type Range = [from: number, to: number];

/** Thousands of times what a sound pattern needs for a usual output. */
const MOST_MS = 2000;

export class SlowPattern extends Error {}

/**
 * An output without the ignored text, read in two ways: a line that had nothing else is gone, or it stays as a blank line.
 * The first lets a prompt have a line of its own; the second lets a prompt be left out before a blank line.
 */
export function readingsOf(whole: string, { ignore = [], ignoreCase }: Comparing): [Kept, ...Kept[]] {
  const flags = ignoreCase ? 'gimu' : 'gmu';
  // A prompt that was pasted as it stands, such as `Again (y/n)? `, matches too.
  const patterns = [ignore]
    .flat()
    .map((pattern) => new RegExp([escapeRegExp(pattern), pattern].map(withFreeEnd).join('|'), flags));
  if (patterns.length === 0) return [keptOf(whole, [])];
  const lines = withinTimeLimit(() => linesOf(whole).map((line) => ({ line, cuts: matchesIn(line, patterns) })));
  const [dropping, keeping]: [Range[], Range[]] = [[], []];
  let start = 0;
  for (const { line, cuts } of lines) {
    const isEmptied = cuts.length > 0 && endOfContent(keptOf(line, cuts).text) === 0;
    if (isEmptied) dropping.push([start, start + line.length]);
    for (const [from, to] of cuts) {
      keeping.push([start + from, start + to]);
      if (!isEmptied) dropping.push([start + from, start + to]);
    }
    start += line.length;
  }
  return [keptOf(whole, dropping), keptOf(whole, keeping)];
}

/** The space after a prompt's last mark may be left out. */
function withFreeEnd(pattern: string): string {
  return pattern.replace(/(?<=[:>]|\\\?) +$/, ' *');
}

/** Where a place in the kept text is in the whole output. */
export function placeInWhole({ cuts }: Kept, place: number): number {
  return cuts.reduce((at, [from, to]) => (from <= at ? at + to - from : at), place);
}

/** Merged where they overlap, so that the order of the patterns makes no difference. */
function matchesIn(line: string, patterns: RegExp[]): Range[] {
  const found: Range[] = [];
  for (const pattern of patterns)
    for (const { index, 0: text } of line.matchAll(pattern)) if (text) found.push([index, index + text.length]);
  const merged: Range[] = [];
  for (const range of found.sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && range[0] <= last[1]) last[1] = Math.max(last[1], range[1]);
    else merged.push(range);
  }
  return merged;
}

function keptOf(whole: string, cuts: Range[]): Kept {
  const starts = [0, ...cuts.map(([, to]) => to)];
  return { whole, cuts, text: starts.map((start, index) => whole.slice(start, cuts[index]?.[0])).join('') };
}

let timer: { script: Script; context: { action?: () => unknown } } | undefined;

/** Only `node:vm` can stop a regular expression that backtracks without end. */
function withinTimeLimit<Result>(action: () => Result): Result {
  timer ??= { script: new Script('action()'), context: createContext({}) };
  timer.context.action = action;
  try {
    return timer.script.runInContext(timer.context, { timeout: MOST_MS });
  } catch (error) {
    const isTooMuch = error instanceof RangeError || Object(error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    throw isTooMuch ? new SlowPattern() : error;
  }
}
