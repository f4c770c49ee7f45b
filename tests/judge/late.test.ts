import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UsageError } from '../../src/api/errors.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { daysLate, daysLateBetween, parseExtension, parseTime } from '../../src/core/marking/late.ts';
import { packagePath } from '../../src/host/package.ts';
import { fileWith } from '../support/index.ts';

const due = parseTime('2024-12-09 23:59 Asia/Shanghai');
const local = (time) => time.setZone(due.zone).toFormat('yyyy-MM-dd HH:mm:ss');

describe('a time of handing in', () => {
  test.each([
    '2024-12-10 00:05',
    '2024/12/10 0:05:00',
    '2024-12-09t16:05z',
    '2024-12-09T16:05:00.000+0000',
    '2024-12-10 00:05+08',
    '2024-12-10 00:05 UTC+8',
    '2024-12-09 11:05 [America/Port-au-Prince]',
    '2024-12-10 00:05 Etc/GMT-8',
    '2024-12-09 16:05 GMT',
    '2024-12-09 21:35 +05:30',
    '2024-12-09 08:05:00 -0800',
    '2024-12-09 16:05:00.861687000 Z',
    '2024-12-10T00:05+08:00[Asia/Shanghai]',
    '2024-12-10-00-05-00',
    '12/10/2024 0:05',
    '10/12/24 12:05 AM',
    '24/12/10 0:05',
    '12/10 0:05',
    '10.12.2024 00:05',
    '10.12.2024 00.05',
    '10-12-2024 00:05',
    '2024. 12. 10. 0:05',
    '10-Dec-24 00:05',
    'Dec 10 at 12:05am',
    'December 10th, 2024 at 12:05\u202fa.m.',
    '12:05 AM, 10 Dec 2024',
    'Tue Dec 10 2024 00:05:00 GMT+0800',
    'Tuesday, 10 December 2024, 12:05 AM',
    'Dienstag, 10. Dezember 2024, 00:05 Uhr',
    'mardi 10 décembre 2024, 00h05',
    'martes, 10 de diciembre de 2024, 00:05',
    'mar, 10 dic 2024, 00:05',
    'terça-feira, 10 dez. 2024, 00:05',
    'вторник, 10 декабря 2024, 00:05',
    'tiistai, 10. joulukuuta 2024, 00.05',
    '2024. december 10., kedd, 00:05',
    '2024年12月10日 0:05',
    '2024年12月10日 星期二 00:05',
    '2024年12月10日 0时05分',
    '2024年 12月 10日(火曜日) 00:05',
    '2024년 12월 10일, 화요일, 오전 12:05',
    '2024/12/10 上午12:05',
    '\u200e２０２４/１２/１０\u3000０：０５',
    '45636.003472',
    '45636,0035',
  ])('%s is five past midnight', (text) => {
    expect(local(parseTime(text, due))).toBe('2024-12-10 00:05:00');
  });

  test.each([
    ['Dec 11 at 3:12pm', '2024-12-11 15:12:00'],
    ['Dec 11, 2024 at 3pm', '2024-12-11 15:00:00'],
    ['Dec 11 at 12pm', '2024-12-11 12:00:00'],
    ['Jan 2 at 9am', '2025-01-02 09:00:00'],
    ['12/11/2024 10:00', '2024-12-11 10:00:00'],
    ['28/10/24 10:00', '2024-10-28 10:00:00'],
    ['2024-12-09 24:00', '2024-12-10 00:00:00'],
    ['45635.99931', '2024-12-09 23:59:00'],
  ])('%s is %s', (text, time) => {
    expect(local(parseTime(text, due))).toBe(time);
  });

  test.each([
    ['01/05/2025 10:00', 'may be 5 January 2025 or 1 May 2025; write the date as 2025-01-05 or 2025-05-01'],
    ['2025-12-10 00:05', 'over 180 days from the deadline, 9 December 2024'],
    ['12/10/2023 00:05', 'over 180 days'],
    ['Monday, 10 December 2024, 1:00 AM', '10 December 2024 is a Tuesday'],
    ['2024-11-31 10:00', 'is not a valid time'],
    ['2024-12-10 25:00', 'is not a valid time'],
    ['2024-12-10 10:00 CST', '"CST" is not a clear time zone'],
    ['2024-12-10 10:00 Asia/Beijing', 'is not a clear time zone'],
    ...[
      '',
      'late',
      'not Dec 10 at 3pm',
      '2024-12-10 13:05 AM',
      '2024-12-10 0:5',
      '3',
      'Dec 2024',
      '10:00',
      '9'.repeat(1e5),
    ].map((text) => [text, 'is not a date and time']),
  ])('is refused with its cause (%#)', (text, cause) => {
    expect(() => parseTime(text, due)).toThrow(cause);
  });

  test('any text gives a time or a usage error', () => {
    const pieces = [
      '2024',
      '12',
      '9',
      '00',
      '-',
      '/',
      '.',
      ' ',
      ':',
      '23:59',
      '+',
      '99',
      'pm',
      'Z',
      'Dec',
      'T',
      '月',
      'a/b',
    ];
    const isHandled = (read) => {
      try {
        return read().isValid;
      } catch (error) {
        return error instanceof UsageError;
      }
    };
    fc.assert(
      fc.property(fc.constantFrom('', '2024-12-10 10:00'), fc.array(fc.constantFrom(...pieces)), (start, rest) =>
        [parseTime, parseExtension].every((parse) => isHandled(() => parse(start + rest.join(''), due))),
      ),
      { seed: 1, numRuns: 1000 },
    );
  });

  test('where both orders of day and month are near the deadline, neither is chosen', () => {
    expect(() => parseTime('12/11/2024 10:00', parseTime('2024-11-25 23:59 UTC'))).toThrow(
      '11 December 2024 or 12 November 2024',
    );
  });

  test("an abbreviation is read only as the deadline's own zone", () => {
    const eastern = parseTime('2024-12-09 23:59 America/New_York');
    expect(parseTime('Monday, December 9, 2024 9:10:05 PM EST', eastern).toISO()).toBe('2024-12-09T21:10:05.000-05:00');
    expect(() => parseTime('2024-12-09 21:10 PST', eastern)).toThrow('not a clear time zone');
  });

  test('a date alone will do only if its whole day is equally late', () => {
    const noon = parseTime('2024-12-09 12:00 UTC');
    expect(
      ['2024/12/9', '2024/12/10', '10.12.2024', '45637'].map((text) => daysLate(parseTime(text, due), due)),
    ).toEqual([0, 1, 1, 2]);
    expect(daysLate(parseTime('2024/12/8', noon), noon)).toBe(0);
    expect(() => parseTime('2024/12/10', noon)).toThrow('needs a time of day');
    expect(() => parseTime('2024/12/10', due, 10)).toThrow('may be 0 or 1 days late');
    expect(() => parseTime('2024/12/10', due, 0, parseExtension('12h', due))).toThrow('needs a time of day');
  });
});

test.each([
  ['2024-12-09 23:59', 'needs a time zone'],
  ['2024-12-09', 'needs a time of day'],
  ['Dec 9 at 11:59pm UTC', 'needs its year'],
  ['12/09/2024 23:59 UTC', 'may be 9 December 2024 or 12 September 2024'],
  ['2024-12-09 23:59 CST', 'not a clear time zone'],
])('the deadline %s is refused', (text, cause) => {
  expect(() => parseTime(text)).toThrow(cause);
});

describe('an extension', () => {
  test.each([
    ...['2', '+2', '2.0', '2d', '2 Days', '48h', '48 hours', '２天', '2024-12-11', 'Dec 11', '11/12/2024', '45637'].map(
      (text) => [text, '2024-12-11 23:59:00'],
    ),
    ...['1.5', '1,5', '1 day, 12 hours', '2024-12-11T03:59Z'].map((text) => [text, '2024-12-11 11:59:00']),
    ['1 week', '2024-12-16 23:59:00'],
    ['30 min', '2024-12-10 00:29:00'],
    ['', '2024-12-09 23:59:00'],
  ])('of %s ends at %s', (text, time) => {
    expect(local(parseExtension(text, due))).toBe(time);
  });

  test.each([
    ['yes', 'is not an extension'],
    ['-1', 'is not an extension'],
    ['1-2 days', 'is not an extension'],
    ['2023-12-12', 'over 180 days'],
  ])('of %s is refused', (text, cause) => {
    expect(() => parseExtension(text, due)).toThrow(cause);
  });

  test('is not taken for a date before the deadline because that is nearer', () => {
    expect(() => parseExtension('12/11/2024', parseTime('2024-11-14 23:59 UTC'))).toThrow('may be 11 December');
  });
});

describe('days late', () => {
  test.each([
    ['2024-11-02 23:59', '2024-11-03 23:30', 0, 1],
    ['2024-11-02 23:59', '2024-11-04 00:00', 0, 2],
    ['2024-03-09 23:59', '2024-03-11 00:30', 0, 2],
    ['2024-12-09 23:59', '2024-12-10 00:09', 10, 0],
    ['2024-12-09 23:59', '2024-12-10 00:09:01', 10, 1],
    ['2024-12-09 23:59', '2024-12-11 00:09', 10, 1],
  ])('due %s in New York and in at %s, with %i minutes of grace, are %i', (deadline, submitted, grace, days) => {
    expect(daysLateBetween(submitted, `${deadline} America/New_York`, grace)).toBe(days);
  });

  test('are the shortest extension that makes the work on time', () => {
    const deadlines = ['2024-11-01 23:59 America/New_York', '2024-03-29 02:30 Europe/Berlin'].map((text) =>
      parseTime(text),
    );
    const isShortest = (deadline, halfHours, grace) => {
      const submitted = deadline.plus({ minutes: 30 * halfHours });
      const isOnTime = (days) => submitted <= parseExtension(String(days), deadline).plus({ minutes: grace });
      const days = daysLate(submitted, deadline, grace);
      return isOnTime(days) && (days === 0 || !isOnTime(days - 1));
    };
    fc.assert(fc.property(fc.constantFrom(...deadlines), fc.integer({ min: -9, max: 250 }), fc.nat(90), isShortest), {
      seed: 1,
      numRuns: 500,
    });
  });

  test("count in the deadline's zone from an extension with another offset", () => {
    const deadline = parseTime('2024-11-01 23:59 America/New_York');
    expect(daysLate(parseTime('2024-11-03 23:30', deadline), parseExtension('2024-11-03T03:59Z', deadline))).toBe(1);
  });

  test("are counted between Gradescope's own stamps however far apart", () => {
    expect(daysLateBetween('2024-01-01T00:00:00.000Z', '2024-12-09T15:59:00.000Z', 0)).toBe(0);
    expect(() => daysLateBetween('2024-01-01T00:00Z', '2024-12-09T15:59Z', 0)).toThrow('over 180 days');
  });
});

test('a released assignment has no grace and keeps its hash', () => {
  const text = readFileSync(packagePath('tests/released/ab2bc89/course/assignment.yaml'), 'utf8');
  const withLine = (line) => loadAssignment(dirname(fileWith('assignment.yaml', `${text}\n${line}\n`)));
  expect(withLine('')).toMatchObject({ graceMinutes: 0, hash: '01ff8dad396e88fe' });
  expect(withLine('graceMinutes: 15').graceMinutes).toBe(15);
  expect(() => withLine('graceMinutes: 15 min')).toThrow('a whole number of minutes');
});
