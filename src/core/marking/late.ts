import { UsageError } from '../../api/errors.ts';
import { excerpt } from '../../api/visible.ts';
import { dayOf, settledTime, type Time } from './settled-time.ts';
import { plainText, writtenTime } from './written-time.ts';

export type { Time };

const LONGEST_EXTENSION_DAYS = 180;
/** `12.12`, but not a half or a quarter. */
const DAYS_OR_DATE = /^[1-9]\d?\.(?!(0+|50?|25|75)$)\d\d?$/;
const UNITS = {
  weeks: 'w(?:eeks?|ks?)?|周',
  days: 'd(?:ays?)?|天|日',
  hours: 'h(?:ours?|rs?)?|小时',
  minutes: 'min(?:ute)?s?',
};
const AMOUNT = String.raw`(\d{1,4}(?:[.,]\d+)?|[.,]\d+)`;
const LENGTH = new RegExp(
  `^${Object.values(UNITS)
    .map((unit) => `(?:${AMOUNT} ?(?:${unit})(?:,? ?(?:and )?))?`)
    .join('')}$`,
  'i',
);
/** As a program writes a time, and no person. */
const STAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z(\[.+\])?$/;

/**
 * A deadline, or with `due` a time of handing in, which is read in the deadline's zone unless it names one. The grace and
 * the student's extension decide whether a date without a time of day says enough.
 */
export function parseTime(text: string, due?: Time, graceMinutes = 0, extension?: Time): Time {
  const { time, hasClock } = settledTime(text, due && { due, extension });
  if (hasClock || !due) return time;
  const [least, most] = [time, time.set({ hour: 23, minute: 59 })].map((moment) =>
    daysLate(moment, extension ?? due, graceMinutes),
  );
  if (least !== most)
    throw new UsageError(`"${text}" needs a time of day: work of ${dayOf(time)} may be ${least} or ${most} days late`);
  return time;
}

/** The new deadline, in the zone of the old one, from a length of time or a date. A bare number is days. */
export function parseExtension(text: string, due: Time): Time {
  const deadline = extendedDeadline(text, due);
  const days = deadline.diff(due).as('days');
  if (days >= 0 && days <= LONGEST_EXTENSION_DAYS) return deadline;
  const why = days < 0 ? 'before the deadline' : `over ${LONGEST_EXTENSION_DAYS} days after the deadline`;
  throw new UsageError(`the extension "${excerpt(text, 1, 80)}" ends ${why}`);
}

function extendedDeadline(text: string, due: Time): Time {
  const plain = plainText(text).replace(/^\+ ?/, '');
  if (DAYS_OR_DATE.test(plain))
    throw new UsageError(`the extension "${plain}" may be a date; write "${plain} days", or the date with its year`);
  const amounts = LENGTH.exec(new RegExp(`^${AMOUNT}$`).test(plain) ? `${plain}d` : plain)?.slice(1);
  if (amounts) {
    const [weeks = 0, days = 0, hours, minutes] = amounts.map((amount) => Number(amount?.replace(',', '.') ?? 0));
    return due.plus({ days: 7 * weeks + days, hours, minutes });
  }
  if (!writtenTime(text))
    throw new UsageError(
      `"${excerpt(text, 1, 80)}" is not an extension, such as "2 days", "48h" or "2024-12-12 23:59"`,
    );
  const { time, hasClock } = settledTime(text, { due, isExtension: true });
  const { hour, minute, second, millisecond } = due;
  return hasClock ? (time.setZone(due.zone) as Time) : time.set({ hour, minute, second, millisecond });
}

/** The shortest extension, in whole days of the deadline's zone, that would make the work on time. */
export function daysLate(submitted: Time, due: Time, graceMinutes = 0): number {
  // A change of the clocks moves the answer by a day at most.
  let days = Math.max(0, Math.floor(submitted.diff(due.plus({ minutes: graceMinutes })).as('days')) - 1);
  while (submitted > due.plus({ days }).plus({ minutes: graceMinutes })) days += 1;
  return days;
}

/** The same from two texts. Where a platform stamped both, neither has a mistyped year, however far apart they are. */
export function daysLateBetween(submitted: string, due: string, graceMinutes: number): number {
  const deadline = parseTime(due);
  const isStamped = STAMP.test(submitted) && STAMP.test(due);
  return daysLate(parseTime(submitted, isStamped ? undefined : deadline, graceMinutes), deadline, graceMinutes);
}
