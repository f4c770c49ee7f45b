import { maxBy, uniq } from 'es-toolkit';
import { UsageError } from '../../api/errors.ts';
import type { Question } from '../../api/findings.ts';
import type { Assignment } from '../../core/assignment.ts';
import { daysLate, parseTime, type Time } from '../../core/marking/late.ts';
import { LATE_WITHOUT_TIME } from '../../core/marking/report.ts';
import type { Chosen } from './chosen-work.ts';
import type { StaffDecisions } from './marks/decisions.ts';
import { moodleExtension, moodleLateness } from './moodle-lateness.ts';
import type { Person } from './roster.ts';

export interface Lateness {
  /** Missing where nothing says when the work came. */
  days?: number;
  doubt?: Question;
}

/** The staff's word comes first, then the download's, then the worksheet's. */
export function latenessOf(
  { handIn, isEarlier }: Pick<Chosen, 'handIn' | 'isEarlier'>,
  { submitted, extension, acceptance }: StaffDecisions,
  people: Person[],
  due: Time | undefined,
  { latePerDay, graceMinutes }: Assignment,
): Lateness {
  if (latePerDay === 0) return {};
  const granted = people.flatMap((person) => (due && moodleExtension(person, due)) ?? []);
  const daysAt = (time: Time, deadline: Time): number =>
    daysLate(time, extension ?? maxBy(granted, Number) ?? deadline, graceMinutes);
  if (submitted && due) {
    const days = daysAt(submitted, due);
    const isContradicted = handIn?.isMarkedLate && submitted <= due && !extension && !acceptance;
    const text = 'Marked LATE, but the time under "submitted" is not. Correct the time, or accept the grade.';
    return { days, doubt: isContradicted ? { kind: 'late-contradicted', text } : undefined };
  }
  if (handIn?.submitted && due) {
    try {
      return { days: daysAt(parseTime(handIn.submitted, due), due) };
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return unknown(`The download's time of handing in cannot be used. ${error.message}. Give it under "submitted".`);
    }
  }
  if (handIn?.isMarkedLate)
    return unknown(
      `Marked LATE, with no time of handing in. Give ${due ? '' : '--due, and '}the time under "submitted" in the marks.`,
    );
  const said = people.flatMap((person) => moodleLateness(person, due, graceMinutes, extension) ?? []);
  const doubt = said.find((own) => 'doubt' in own)?.doubt;
  const [days, ...others] = uniq(said.flatMap((own) => ('days' in own ? own.days : [])));
  if (doubt) return unknown(doubt);
  if (days && isEarlier)
    return unknown(
      'The worksheet has only the time of a later hand-in. Give that of the chosen one under "submitted".',
    );
  return others.length > 0
    ? unknown('The worksheet has its members late by different numbers of days. Give the time under "submitted".')
    : { days };
}

function unknown(text: string): Lateness {
  return { doubt: { kind: LATE_WITHOUT_TIME, text } };
}
