import { DateTime, type DateTimeOptions } from 'luxon';
import { UsageError } from '../../api/errors.ts';

export type Time = DateTime<true>;

const DAY_MS = 24 * 60 * 60 * 1000;
const EXAMPLE = '"2024-12-09 23:59 Asia/Shanghai" or "2024-12-09T23:59+08:00"';

/** A time without a zone is read in that of `zoneOf`. With neither it is an error, since a guess could cost a day. */
export function parseTime(text: string, zoneOf?: Time): Time {
  const parts = /^(\d{4})[-/](\d\d?)[-/](\d\d?)[T ]+(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) *\[?([^\s\]]*)\]?$/i.exec(
    text.trim(),
  );
  if (!parts) throw new UsageError(`"${text}" is not a date and time, such as ${EXAMPLE}`);
  const [, year, month = '', day = '', hour = '', rest, zoneText = ''] = parts;
  if (!zoneText && !zoneOf) throw new UsageError(`"${text}" needs a time zone, as in ${EXAMPLE}`);
  const isOffset = /^(z|[-+]\d\d(:?\d\d)?)$/i.test(zoneText);
  // CST is China's to one course and Chicago's to another.
  if (zoneText && !isOffset && !/\/|^(UTC|GMT)/i.test(zoneText))
    throw new UsageError(`"${zoneText}" is not a clear time zone; write it as in ${EXAMPLE}`);
  const iso = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}T${hour.padStart(2, '0')}${rest}`;
  const options: DateTimeOptions = isOffset ? { setZone: true } : { zone: zoneText || zoneOf?.zone };
  const time = DateTime.fromISO(isOffset ? iso + zoneText.toUpperCase() : iso, options);
  if (!time.isValid)
    throw new UsageError(`"${text}" is not a valid time: ${time.invalidExplanation ?? time.invalidReason}`);
  return time;
}

/** Each 24 hours begun. */
export function daysLate(submitted: Time, due: Time): number {
  return Math.max(0, Math.ceil((submitted.toMillis() - due.toMillis()) / DAY_MS));
}
