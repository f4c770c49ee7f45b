import { sumBy } from 'es-toolkit';
import { UsageError } from '../../../api/errors.ts';
import { findName, unknownName } from '../../../api/words.ts';
import type { Assignment } from '../../../core/assignment.ts';
import { parseExtension, parseTime, type Time } from '../../../core/marking/late.ts';
import type { Decisions } from '../../../core/marking/with-marks.ts';
import { numberIn } from '../number-in.ts';
import type { Objection } from '../objection.ts';
import type { Word, Words } from './rows.ts';

/** All that staff have said of one student. */
export interface StaffDecisions extends Pick<Decisions, 'manual' | 'verdicts' | 'override' | 'acceptance'> {
  submitted?: Time;
  /** Their own deadline. */
  extension?: Time;
  use?: Word;
}

type Complain = (word: Word, message: string) => undefined;

const YES = /^(yes\b.*|y|x|true|1)$/is;
const NO = /^(no|n|false|0)$/i;
const NEEDING_NO_OVERRIDE = ['verdicts', 'accept', 'submitted', 'extension', 'use'];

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
  const given = Object.entries({ ...assignment.manual, ...assignment.extraCredit }).flatMap(([id, most]) => {
    const points = pointsIn(id, most);
    return points === undefined ? [] : [[id, points]];
  });
  const score = pointsIn(
    'override',
    sumBy(assignment.shares, ({ maxPoints }) => maxPoints),
  );
  if (override && !reason) complain(override, 'an override needs a reason');
  if (reason && !override && !NEEDING_NO_OVERRIDE.some((column) => words[column]))
    objections.push({ text: `${reason.where}: a reason, but no override that it is the reason for`, holds: [slug] });
  if (accept && !YES.test(accept.text) && !NO.test(accept.text))
    complain(accept, `accept is "${accept.text}"; write yes, or leave it blank`);
  if (submitted && !due) complain(submitted, 'a time of handing in needs --due');
  const deadline = timeIn(extension, parseExtension);
  if (extension && !due) objections.push({ text: `${extension.where}: an extension needs --due`, holds: [slug] });
  const decisions = {
    manual: Object.fromEntries(given),
    verdicts: verdicts ? verdictsIn(verdicts, assignment, complain) : {},
    override: score === undefined || !reason ? undefined : { score, reason: reason.text },
    acceptance: accept && YES.test(accept.text) ? accept.text : undefined,
    submitted: timeIn(submitted, (text) => parseTime(text, due, assignment.graceMinutes, deadline)),
    extension: deadline,
    use,
  };
  return { decisions, objections };
}

export function isYes(text: string): boolean {
  return YES.test(text);
}

/** Where `use` names one of a student's hand-ins, counted from 1. */
export function handInNumber(use: Word | undefined): number | undefined {
  const digits = /^hand-?\s?in\s*#?(\d+)$/i.exec(use?.text ?? '')?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function verdictsIn(word: Word, { statements }: Assignment, complain: Complain): Record<string, boolean> {
  const names = ['all', ...Object.keys(statements)];
  const verdicts: Record<string, boolean> = {};
  const items = word.text
    .normalize('NFKC')
    .replace(/\s*[=:]\s*/g, '=')
    .split(/[\s;,]+/);
  for (const item of items.filter(Boolean)) {
    const [, name = '', verdict] = /^(.*)=(pass|fail)(?:e[sd]|s)?$/i.exec(item) ?? [];
    const rule = findName(name, names);
    const passes = verdict?.toLowerCase() === 'pass';
    if (!verdict) complain(word, `"${item}" is not a verdict, such as "${names[1]}=pass" or "all=fail"`);
    else if (!rule) complain(word, unknownName('rule', name, names));
    else if (verdicts[rule] === !passes) complain(word, `${rule} is said both to pass and to fail`);
    else verdicts[rule] = passes;
  }
  return verdicts;
}
