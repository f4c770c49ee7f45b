import { count, indent } from '../../api/words.ts';
import type { Acceptance } from '../../core/scenario/accept.ts';
import type { Recording } from '../../core/scenario/record.ts';

/** Of a list that a changed constant makes as long as the suite. */
const MOST_NAMED = 5;
const MOST_DIFFS = 3;
const MOST_DIFF_LINES = 24;

/** The first few lines, and how many are left out. */
export function firstFew(lines: string[], what = 'more', most = MOST_NAMED): string[] {
  return lines.length <= most + 1 ? lines : [...lines.slice(0, most), `… and ${lines.length - most} ${what}`];
}

export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...lines.map((line) => indent(line, 2))] : [];
}

/** One golden's diff in full; of several, the start of each; of many, the start of one and some names. */
export function diffLines(different: Recording[]): string[] {
  const isFew = different.length <= MOST_DIFFS;
  const diffs = different.slice(0, isFew ? MOST_DIFFS : 1).map(({ diff }) => (diff?.() ?? '').trimEnd().split('\n'));
  const shown = diffs.flatMap((lines) =>
    different.length > 1 ? firstFew(lines, 'more lines', MOST_DIFF_LINES) : lines,
  );
  const others = different.slice(diffs.length).map(({ path }) => path);
  return [...shown, ...section(`${count(others.length, 'other golden')} would show a diff too:`, firstFew(others))];
}

/** A line a scenario. */
export function acceptedLines(accepted: Map<string, Acceptance>): string[] {
  const values = [...accepted.values()].flatMap(({ changes }) => changes).length;
  const lines = [...accepted].map(([path, { changes }]) => {
    const told = changes.map(({ key, before, after, actual }) =>
      'fact' in actual ? `${key} ${shown(before)} -> ${shown(after)}` : key,
    );
    return `${path}: ${told.join(', ')}`;
  });
  return section(`Rewrote ${count(values, 'expect')} in ${count(accepted.size, 'scenario')}:`, lines);
}

function shown(value: unknown): string {
  return Array.isArray(value) ? `[${value.join(', ')}]` : String(value);
}
