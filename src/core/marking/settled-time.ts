import { minBy, uniqBy } from 'es-toolkit';
import { DateTime, FixedOffsetZone, IANAZone, type Zone } from 'luxon';
import { UsageError } from '../../api/errors.ts';
import { excerpt } from '../../api/visible.ts';
import { listed } from '../../api/words.ts';
import type { WrittenDate } from './written-date.ts';
import { type WrittenTime, writtenTime } from './written-time.ts';

export type Time = DateTime<true>;

/** The deadline, and what a time that is read beside it can be expected to be. */
export interface Surroundings {
  due: Time;
  extension?: Time;
  /** It is itself a new deadline, so a reading before the old one is not near. */
  isExtension?: boolean;
}

/** Day and month swapped are at least 27 days apart. */
const NEAR_DAYS = 21;
const FARTHEST_DAYS = 180;
const EXAMPLE = '"2024-12-09 23:59 Asia/Shanghai" or "2024-12-09T23:59+08:00"';

export const dayOf = (time: Time): string => time.toFormat('d MMMM yyyy', { locale: 'en' });

/** The one time that a text means. A date alone gives the start of its day. */
export function settledTime(text: string, around?: Surroundings): { time: Time; hasClock: boolean } {
  const refuse = (problem: string): never => {
    throw new UsageError(`"${excerpt(text, 1, 80)}" ${problem}`);
  };
  const written = writtenTime(text) ?? refuse(`is not a date and time, such as ${EXAMPLE}`);
  if (!around) {
    if (!written.clock) refuse(`needs a time of day and a time zone, as in ${EXAMPLE}`);
    if (written.dates.some(({ year = 0 }) => year < 100)) refuse(`needs its year in full, as in ${EXAMPLE}`);
  }
  const zone = zoneOf(written, around?.due) ?? refuse(`needs a time zone, as in ${EXAMPLE}`);
  const isNear = (time: Time): boolean =>
    around !== undefined &&
    daysAway(time, around) <= NEAR_DAYS &&
    !(around.isExtension && time < around.due.startOf('day'));

  const all = written.dates.map((date) => ({ date, time: timeOf(date, written, zone, around?.due) }));
  const valid = all.flatMap(({ date, time }) =>
    time.isValid && (!date.isUnusual || isNear(time)) ? { date, time } : [],
  );
  const first = valid[0]?.time ?? refuse(`is not a valid time: ${all[0]?.time.invalidExplanation}`);
  const readings = uniqBy(
    valid.flatMap(({ date: { weekday }, time }) => (!weekday || weekday === time.weekday ? time : [])),
    Number,
  );
  if (readings.length === 0)
    refuse(`has the wrong weekday: ${dayOf(first)} is a ${first.toFormat('cccc', { locale: 'en' })}`);
  if (around && readings.every((time) => daysAway(time, around) > FARTHEST_DAYS))
    refuse(`is over ${FARTHEST_DAYS} days from the deadline, ${dayOf(around.due)}; check the year of each`);
  const [only, ...others] = readings.length > 1 ? readings.filter(isNear) : readings;
  if (!only || others.length > 0) {
    const spellings = readings.map((time) => time.toISODate());
    return refuse(`may be ${listed(readings.map(dayOf), 'or')}; write the date as ${listed(spellings, 'or')}`);
  }
  // A spreadsheet makes "01. Mai" of 1.5 and "2-Jan" of 1/2.
  const isBare = !written.clock && written.dates.every(({ year }) => year === undefined);
  if (around?.isExtension && isBare && daysAway(only, around) > NEAR_DAYS)
    refuse(`may be a number that a spreadsheet took for a date; write the days, or ${dayOf(only)} with its year`);
  return { time: inNamedZone(only, written), hasClock: written.clock !== undefined };
}

function zoneOf({ offset, zone }: WrittenTime, due: Time | undefined): Zone | undefined {
  if (offset) return FixedOffsetZone.parseSpecifier(`UTC${offset}`);
  if (zone?.includes('/')) return namedZone(zone);
  if (zone && !due) throw unclearZone(zone);
  return due?.zone;
}

function namedZone(name: string): Zone {
  if (!IANAZone.isValidZone(name)) throw unclearZone(name);
  return IANAZone.create(name);
}

function unclearZone(name: string): UsageError {
  return new UsageError(`"${name}" is not a clear time zone; write it as in ${EXAMPLE}`);
}

/** CST is China's to one course and Chicago's to another, so it counts only as the name of the deadline's own zone. */
function inNamedZone(time: Time, { offset, zone }: WrittenTime): Time {
  if (zone?.includes('/')) return time.setZone(namedZone(zone)) as Time;
  if (zone && !offset && time.setLocale('en-US').offsetNameShort !== zone.toUpperCase()) throw unclearZone(zone);
  return time;
}

function timeOf(
  { year, month, day }: WrittenDate,
  { clock }: WrittenTime,
  zone: Zone,
  due: Time | undefined,
): Time | DateTime<false> {
  const inYear = (full: number): Time | DateTime<false> =>
    DateTime.fromObject({ year: full, month, day, ...clock }, { zone });
  if (year !== undefined || !due) return inYear((year ?? 0) < 100 ? 2000 + (year ?? 0) : (year ?? 0));
  const nearby = [due.year - 1, due.year, due.year + 1].map(inYear).filter(({ isValid }) => isValid);
  return minBy(nearby, (time) => Math.abs(time.toMillis() - due.toMillis())) ?? inYear(due.year);
}

/** From the stretch between the deadline and its extension. */
function daysAway(time: Time, { due, extension = due }: Surroundings): number {
  return Math.max(
    DateTime.min(due, extension).diff(time).as('days'),
    time.diff(DateTime.max(due, extension)).as('days'),
  );
}
