import picocolors from 'picocolors';
import type { Colors } from 'picocolors/types.js';
import { visible } from '../../api/visible.ts';

export function coloursFor(isTerminal: boolean = process.stdout.isTTY): Colors {
  return picocolors.createColors(Boolean(isTerminal) && !process.env.NO_COLOR && process.env.TERM !== 'dumb');
}

export function print(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

export function warn(message: string): void {
  process.stderr.write(`warning: ${visible(message)}\n`);
}

/** A line on a terminal's stderr for as long as the work takes. The work may replace it. */
export async function withStatus<Result>(
  message: string,
  work: (show: (message: string) => void) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work(() => {});
  const show = (text: string): void => {
    process.stderr.clearLine(0);
    process.stderr.write(`${visible(text).slice(0, process.stderr.columns - 1)}\r`);
  };
  show(message);
  try {
    return await work(show);
  } finally {
    process.stderr.clearLine(0);
  }
}
