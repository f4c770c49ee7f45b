// Writes what --out keeps.
import { join } from 'node:path';
import { writeReadable } from '../../src/host/workspace.ts';
import { FIGURES, linesShown, pointsPending, rulesLost, wasUndone } from './figures.ts';
import type { Slip } from './sampling.ts';

/** The folder can be graded again as it is. */
export function keepSlip(out: string, { name, solution, kind, edits, files, report, seconds, halves }: Slip): void {
  const [first, second] = edits;
  const pair = second && { second, halves: halves.map((half) => half.name) };
  const kept = {
    ...files,
    'report.json': asJson(report),
    'slip.json': asJson({ solution, kind, ...first, ...pair, seconds }),
  };
  for (const [file, text] of Object.entries(kept)) writeReadable(join(out, name, file), text);
}

export function keepFailures(out: string, slips: Slip[]): void {
  writeReadable(join(out, 'failures.txt'), slips.flatMap(failureLine).join(''));
}

function failureLine(slip: Slip): string[] {
  const missed = FIGURES.filter(({ answers, wanted }) => answers(slip).includes(!wanted));
  if (missed.length === 0) return [];
  const shown = linesShown(slip.report).map(({ file, line }) => `${file}:${line}`);
  const fields = [
    slip.name,
    missed.map(({ miss }) => miss).join(','),
    wasUndone(slip) ? 'undone' : 'not undone',
    `score ${scoreOf(slip)}${slip.halves.map((half) => `, alone ${scoreOf(half)}`).join('')}`,
    `lost ${rulesLost(slip.report).join(',') || 'nothing'}`,
    `shown ${shown.join(',') || 'nothing'}`,
    ...slip.edits.map(({ file, line, was, now }) => `${file}:${line} ${was.trim()} => ${now.trim() || '(blank)'}`),
  ];
  return [`${fields.map((field) => field.replaceAll('\t', ' ')).join('\t')}\n`];
}

function scoreOf({ report }: Slip): string {
  const pending = pointsPending(report);
  return pending > 0 ? `${report.score} (+${pending} pending)` : `${report.score}`;
}

function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
