import { pick, sum } from 'es-toolkit';
import { UsageError } from '../../../api/errors.ts';
import { findName, unknownName } from '../../../api/words.ts';
import type { Assignment } from '../../../core/assignment.ts';
import { parseExtension, parseTime, type Time } from '../../../core/marking/late.ts';
import type { Comment } from '../../../core/marking/report-fields.ts';
import { maxScoreOf } from '../../../core/marking/score.ts';
import type { Decisions } from '../../../core/marking/with-marks.ts';
import { numberIn } from '../number-in.ts';
import type { Objection } from '../objection.ts';
import { marksOf } from './columns.ts';
import type { Word, Words } from './rows.ts';

/** All that staff have said of one student. */
export interface StaffDecisions extends Omit<Decisions, 'daysLate' | 'doubts'> {
  comments?: (Comment & { when?: string })[];
  submitted?: Time;
  /** Their own deadline. */
  extension?: Time;
  use?: Use;
}

/** Without who said it and when, which change nothing on a student's page. */
export type Use = Pick<Word, 'text' | 'where' | 'folder'>;

type Complain = (word: Word, message: string) => undefined;

const YES = /^(yes\b.*|y|x|true|1)$/is;
const NO = /^(no|n|false|0)$/i;
/** The columns that a row's `reason` may be about. */
export const REASONED = ['override', 'adjust', 'verdicts', 'accept', 'submitted', 'extension', 'use'];

/** A cell that is wrong is left out and named, and the rest of its row still counts. */
export function decisionsOf(
  slug: string,
  words: Words,
  assignment: Assignment,
  due: Time | undefined,
): { decisions: StaffDecisions; objections: Objection[] } {
  const objections: Objection[] = [];
  const complain: Complain = ({ where }, message) =>
    void objections.push({ text: `${where}: ${message}`, holds: [slug], isMistake: true });
  const pointsIn = (column: string, most: number): number | undefined => {
    const word = words[column];
    const points = word && numberIn(word.text);
    if (!word || (points !== undefined && points >= 0 && points <= most)) return points;
    return complain(word, `${column} is "${word.text}"; it must be a number from 0 to ${most}`);
  };
  const timeIn = (word: Word | undefined, parse: (text: string, due: Time) => Time): Time | undefined => {
    try {
      return word && due && parse(word.text, due);
    } catch (error) {
      if (!word || !(error instanceof UsageError)) throw error;
      return complain(word, error.message);
    }
  };

  const { override, reason, accept, verdicts, submitted, extension, use } = words;
  const given = Object.entries(marksOf(assignment)).flatMap(([id, most]) => {
    const points = pointsIn(id, most);
    return points === undefined ? [] : [[id, points]];
  });
  const itemised = Object.entries(words).flatMap(([id, { itemised: own }]) =>
    own ? [[id, { start: own.start, items: own.items.map((item) => pick(item, ['text', 'points'])) }]] : [],
  );
  // A course may have given one of its marks such a name before the column was ours.
  const [adjust, comment] = ['adjust', 'comment'].map((name) =>
    name in marksOf(assignment) ? undefined : words[name],
  );
  const score = pointsIn('override', maxScoreOf(assignment.shares));
  if (override && !reason) complain(override, 'an override needs a reason');
  if (reason && !REASONED.some((column) => words[column] && (column !== 'adjust' || adjust)))
    objections.push({
      text: `${reason.where}: "reason" is filled in, but neither "override" nor "adjust" is`,
      holds: [slug],
    });
  if (accept && !YES.test(accept.text) && !NO.test(accept.text))
    complain(accept, `accept is "${accept.text}"; write yes, or leave it blank`);
  if (submitted && !due) complain(submitted, 'a time of handing in needs --due');
  const deadline = timeIn(extension, parseExtension);
  if (extension && !due) objections.push({ text: `${extension.where}: an extension needs --due`, holds: [slug] });
  const decisions = {
    manual: Object.fromEntries(given),
    ...(itemised.length > 0 && { itemised: Object.fromEntries(itemised) }),
    ...(adjust && { adjustment: adjustmentIn(adjust, assignment, complain) }),
    ...(comment && { comments: [{ text: comment.text }] }),
    verdicts: verdicts ? verdictsIn(verdicts, assignment, complain) : {},
    override: score === undefined || !reason ? undefined : { score, reason: reason.text },
    acceptance: accept && YES.test(accept.text) ? accept.text : undefined,
    submitted: timeIn(submitted, (text) => parseTime(text, due, assignment.graceMinutes, deadline)),
    extension: deadline,
    use: use && pick(use, ['text', 'where', 'folder']),
  };
  return { decisions, objections };
}

export function isYes(text: string): boolean {
  return YES.test(text);
}

/** Where `use` names one of a student's hand-ins, counted from 1. */
export function handInNumber(use: Use | undefined): number | undefined {
  const digits = /^hand-?\s?in\s*#?(\d+)$/i.exec(use?.text ?? '')?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** `passes` is missing for an item that is no verdict. */
export function verdictItems(cell: string): { item: string; name: string; passes?: boolean }[] {
  const items = cell
    .normalize('NFKC')
    .replace(/\s*[=:]\s*/g, '=')
    .split(/[\s;,]+/);
  return items.filter(Boolean).map((item) => {
    const [, name = '', verdict] = /^(.*)=(pass|fail)(?:e[sd]|s)?$/i.exec(item) ?? [];
    return { item, name, passes: verdict === undefined ? undefined : verdict.toLowerCase() === 'pass' };
  });
}

function verdictsIn(word: Word, { statements }: Assignment, complain: Complain): Record<string, boolean> {
  const names = ['all', ...Object.keys(statements)];
  const verdicts: Record<string, boolean> = {};
  for (const { item, name, passes } of verdictItems(word.text)) {
    const rule = findName(name, names);
    if (passes === undefined) complain(word, `"${item}" is not a verdict, such as "${names[1]}=pass" or "all=fail"`);
    else if (!rule) complain(word, unknownName('rule', name, names));
    else if (verdicts[rule] === !passes) complain(word, `${rule} is said both to pass and to fail`);
    else verdicts[rule] = passes;
  }
  return verdicts;
}

function adjustmentIn(word: Word, assignment: Assignment, complain: Complain): Decisions['adjustment'] {
  const { reason } = word;
  const points = numberIn(word.text);
  const most = maxScoreOf(assignment.shares) + sum(Object.values(marksOf(assignment)));
  if (points === undefined || Math.abs(points) > most)
    return complain(word, `adjust is "${word.text}"; it must be a number from -${most} to ${most}`);
  if (points === 0) return undefined;
  return reason ? { points, reason } : complain(word, 'adjust needs a reason');
}
