// What is counted for each slip.
import { basename } from 'node:path';
import { sum } from 'd3-array';
import type { Edit } from './planting.ts';
import type { Report } from './running.ts';
import type { Slip } from './sampling.ts';

export interface Figure {
  title: string;
  /** The answer that a perfect grader gives. */
  wanted: boolean;
  /** How `failures.txt` names any other answer. */
  miss: string;
  /** One answer for each time that the slip counts: none where the figure does not apply. */
  answers(slip: Slip): boolean[];
}

const HEAVY_LOSS = 10;

export const FIGURES: Figure[] = [
  {
    title: 'Lose points',
    wanted: true,
    miss: 'no-loss',
    answers: ({ report }) => [report.score !== null && report.score < report.maxScore],
  },
  {
    title: 'Single slips that cost exactly one rule',
    wanted: true,
    miss: 'not-one-rule',
    answers: ({ kind, report }) => (kind === 'pair' ? [] : [rulesLost(report).length === 1]),
  },
  {
    title: `Lose over ${HEAVY_LOSS} points without going to a person`,
    wanted: false,
    miss: 'heavy-loss',
    answers: ({ report }) => [pointsLost(report) > HEAVY_LOSS && !goesToPerson(report)],
  },
  { title: 'Go to a person', wanted: false, miss: 'to-person', answers: ({ report }) => [goesToPerson(report)] },
  {
    title: 'A line shown is within one of the slip',
    wanted: true,
    miss: 'line-not-shown',
    answers: ({ edits, report }) => edits.map((edit) => showsLineNear(report, edit)),
  },
  {
    title: 'Pairs in which mending either slip lowers the score',
    wanted: false,
    miss: 'mending-lowers',
    answers: ({ kind, halves, report }) =>
      kind === 'pair' ? [halves.some((half) => (half.report.score ?? Infinity) < (report.score ?? 0))] : [],
  },
  {
    title: 'A sentence does not hold',
    wanted: false,
    miss: 'false-sentence',
    answers: ({ falseSentences }) => [falseSentences.length > 0],
  },
  {
    title: 'The grader fails',
    wanted: false,
    miss: 'grader-failed',
    answers: ({ report }) => [report.status === 'error'],
  },
];

export function wasUndone({ report }: Slip): boolean {
  return report.causes.length > 0 && report.causes.every((cause) => cause.proved);
}

export function rulesLost({ rules }: Report): string[] {
  const lost = rules.filter((rule) => rule.points + rule.pendingPoints < rule.maxPoints);
  return [...new Set(lost.map((rule) => rule.id))];
}

export function pointsPending({ rules }: Report): number {
  return sum(rules, (rule) => rule.pendingPoints);
}

export function linesShown({ causes }: Report): { file: string; line: number }[] {
  return causes.flatMap((cause) => cause.lines ?? []);
}

function pointsLost(report: Report): number {
  return report.score === null ? 0 : report.maxScore - report.score - pointsPending(report);
}

function goesToPerson(report: Report): boolean {
  return report.status === 'needs-review';
}

function showsLineNear(report: Report, edit: Edit): boolean {
  return linesShown(report).some(({ file, line }) => basename(file) === edit.file && Math.abs(line - edit.line) <= 1);
}
