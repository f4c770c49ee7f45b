import { DateTime } from 'luxon';
import { datesIn, type WrittenDate } from './written-date.ts';

export interface Clock {
  hour: number;
  minute: number;
  second: number;
  millisecond: number;
}

/** What a text says of a time, before a deadline settles what it leaves open. */
export interface WrittenTime {
  dates: WrittenDate[];
  clock?: Clock;
  /** Such as `+08:00`. */
  offset?: string;
  /** Such as `Asia/Shanghai`, or an abbreviation. */
  zone?: string;
}

const LONGEST = 120;
const BEFORE_NOON = '上午|凌晨|午前|오전';
const AFTER_NOON = '下午|晚上|午後|오후';
const HALF_DAY = String.raw`[ap]\.? ?m\b\.?`;
const CLOCK = new RegExp(
  String.raw`(?:(?<before>${BEFORE_NOON}|${AFTER_NOON}) ?)?(?<![\d:])(?<hour>\d\d?)` +
    String.raw`(?::(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d+))?)?(?![\d:])|(?= ?${HALF_DAY}))` +
    `(?: ?(?<after>${HALF_DAY}))?`,
  'i',
);
const ZONE =
  /^ ?(?:(?:UTC|GMT)?(?<offset>[-+]\d\d?(?::?\d\d)?)|(?<utc>Z|UTC|GMT))? ?[[(]?(?<zone>[a-z]+(?:\/[\w+-]+)+|[a-z]{2,5})?[\])]?$/i;

export function plainText(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\u2010-\u2013\u2212]/g, '-')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Undefined where the text is no date at all. */
export function writtenTime(text: string): WrittenTime | undefined {
  const plain = withColons(plainText(text));
  if (plain.length > LONGEST) return undefined;
  if (/^\d{5}([.,]\d+)?$/.test(plain)) return fromSerial(plain);
  const found = CLOCK.exec(plain);
  const clock = found?.groups && clockOf(found.groups);
  if (found && !clock) return undefined;
  const before = plain.slice(0, found?.index).replace(/(?<=\d)T ?$/i, '');
  const after = found ? plain.slice(found.index + found[0].length) : '';
  const whole = datesIn(`${before} ${/^ ?[-+]\d/.test(after) ? 'offset' : after}`);
  const tail = ZONE.exec(after)?.groups;
  // A last word that is part of the date, such as "Uhr", is no zone.
  if (!tail || (whole.length > 0 && !tail.offset)) return whole.length > 0 ? { dates: whole, clock } : undefined;
  const dates = datesIn(before);
  const offset = tail.utc ? '+0' : tail.offset?.replace(/^([-+]\d\d?)(\d\d)$/, '$1:$2');
  return dates.length > 0 ? { dates, clock, offset, zone: tail.zone } : undefined;
}

/** A clock as Blackboard's file names, and as Finnish, French and Chinese write it. */
function withColons(text: string): string {
  return text
    .replace(/^(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)$/, '$1 $2:$3:$4')
    .replace(/(\d{4}\D* \d\d?)[.h](\d\d)(?:\.(\d\d))?(?=$| ?[ap]m$)/i, (whole, start, minute, second) =>
      /^\d{4}\W*\d+$/.test(start) && text === whole ? whole : `${start}:${minute}:${second ?? '00'}`,
    )
    .replace(
      /(\d\d?)[时時点](\d\d)分(?:(\d\d)秒)?/,
      (_, hour, minute, second) => `${hour}:${minute}:${second ?? '00'}`,
    );
}

function clockOf({ before, after, hour, minute, second, fraction }: Record<string, string>): Clock | undefined {
  const half = before ?? after;
  const isAfterNoon = new RegExp(`^(p|${AFTER_NOON})`, 'i').test(half ?? '');
  if (half && Number(hour) > (isAfterNoon ? 23 : 12)) return undefined;
  return {
    hour: half ? (Number(hour) % 12) + (isAfterNoon ? 12 : 0) : Number(hour),
    minute: Number(minute ?? 0),
    second: Number(second ?? 0),
    millisecond: Number((fraction ?? '').padEnd(3, '0').slice(0, 3)),
  };
}

/** A spreadsheet counts days from the end of 1899. Its rounding must not carry 23:59 past a deadline. */
function fromSerial(text: string): WrittenTime {
  const [days, fraction] = text.split(/[.,]/);
  const step = (fraction?.length ?? 0) < 5 ? 60 : 1;
  const seconds = Math.round((Number(`0.${fraction ?? 0}`) * 86_400) / step) * step;
  const { year, month, day, hour, minute, second } = DateTime.utc(1899, 12, 30).plus({ days: Number(days), seconds });
  return {
    dates: [{ year, month, day }],
    clock: Number(fraction) ? { hour, minute, second, millisecond: 0 } : undefined,
  };
}
