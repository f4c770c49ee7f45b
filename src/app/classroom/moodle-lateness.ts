import { uniq } from 'es-toolkit';
import { UsageError } from '../../api/errors.ts';
import { count } from '../../api/words.ts';
import { daysLate, parseExtension, type Time } from '../../core/marking/late.ts';
import { settledTime } from '../../core/marking/settled-time.ts';
import { type Span, type Status, statusOf } from './moodle-status.ts';
import type { Person } from './roster.ts';

export type Lateness = { days: number } | { doubt: string };

/** The extension that Moodle granted, for work whose time staff have entered themselves. */
export function moodleExtension({ handIn }: Person, due: Time): Time | undefined {
  const text = handIn && statusOf(handIn).extension;
  return text ? unlessUnreadable(() => parseExtension(text, due)) : undefined;
}

/**
 * Moodle's status counts from its own deadline, which may not be ours, and its time is in the exporter's zone, which may
 * not be the deadline's. So each checks the other. `extension` is one from the marks, and outranks Moodle's.
 */
export function moodleLateness(
  person: Person,
  due: Time | undefined,
  graceMinutes: number,
  extension?: Time,
): Lateness | undefined {
  const { handIn } = person;
  if (!handIn || handIn.state === 'none' || (handIn.state === 'unknown' && !handIn.modified)) return undefined;
  const status = statusOf(handIn);
  const says = `Moodle says "${handIn.status}"`;
  if (!due) {
    if (status.late) return { doubt: `${says}. Give the deadline with --due, so that any days late can be counted.` };
    return status.isEnglish ? { days: 0 } : undefined;
  }
  const advice = `Enter the time of handing in under "submitted" in the marks${status.extension && !extension ? ', and the new deadline under "extension"' : ''}.`;
  const doubt = (reason: string): Lateness => ({ doubt: `${reason}. ${advice}` });
  const granted = moodleExtension(person, due);
  if (status.extension && !granted)
    return status.isEnglish && !status.late && !extension ? { days: 0 } : doubt(`${says}, whose date cannot be read`);

  // Every span counts from Moodle's deadline.
  const start = granted ?? due;
  const deadline = extension ?? start;
  const daysOver = (spans: Span[]): number[] =>
    uniq(
      spans
        .flat()
        .map((seconds) => (Number.isFinite(seconds) ? daysLate(start.plus({ seconds }), deadline, graceMinutes) : 0)),
    );
  const worded = (days: number[]): string =>
    `${days.length > 1 ? `${days[0]} or ` : ''}${count(days.at(-1) ?? 0, 'day')} late`;
  const agreed = (days: number[], otherwise: string): Lateness =>
    days.length === 1 && days[0] !== undefined ? { days: days[0] } : doubt(otherwise);

  const byStatus = status.late ?? [[Number.NEGATIVE_INFINITY, 0]];
  const byTime = minuteOf(handIn.modified, due, start);
  if (!byTime) {
    if (!status.isEnglish) return doubt(`Neither Moodle's status nor its time, "${handIn.modified}", can be read`);
    return agreed(daysOver(pastTheDot(status, byStatus)), `${says}, which does not settle the days late`);
  }
  const changed = `the last change was on "${handIn.modified}"`;
  const byBoth = byStatus
    .map(([least, most]): Span => [Math.max(least, byTime[0]), Math.min(most, byTime[1])])
    .filter(([least, most]) => least <= most);
  if (byBoth.length > 0)
    return agreed(daysOver(byBoth), `${says} and ${changed}, which is ${worded(daysOver(byBoth))}, by the second`);
  const fromTime = daysOver([byTime]);
  const isUnderstood = status.isEnglish ? byStatus.length > 0 : !status.late;
  return agreed(
    isUnderstood ? uniq([...daysOver(pastTheDot(status, byStatus)), ...fromTime]) : [],
    `${handIn.status ? says : 'Moodle gives no status'}, but ${changed}, which is ${worded(fromTime)} if that is in the deadline's zone`,
  );
}

/** "2 days late" stands for a whole hour, of which only the very first second is not into the third day. */
function pastTheDot({ late }: Status, spans: Span[]): Span[] {
  return late ? spans.map(([least, most]) => [Math.min(least + 1, most), most]) : spans;
}

/** Moodle leaves the seconds out. */
function minuteOf(text: string, due: Time, start: Time): Span | undefined {
  const read = unlessUnreadable(() => settledTime(text, { due, extension: start }));
  if (!read?.hasClock) return undefined;
  const seconds = read.time.diff(start).as('seconds');
  return [seconds, seconds + (read.time.second === 0 ? 59 : 0)];
}

function unlessUnreadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}
