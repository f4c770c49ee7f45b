// Numbers as they are printed. The arithmetic is decimal and exact: in binary, 1.01 - 1 is more than 0.01.
import type { Tolerance } from './settings.ts';

const FINITE = String.raw`(?:\d+(?:\.\d+)?|(?<![\d.\p{L}])\.\d+)(?:[eE][-+]?\d{1,3}(?!\d))?`;
const NOT_FINITE = 'nan|infinity|inf'.replace(/\w/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

/** After a digit, `-` and `.` are punctuation, as in `2024-05` and `1.2.3`. */
export const NUMERAL = String.raw`(?:(?<!\d)[-+])?(?:${FINITE}|(?:${NOT_FINITE})(?![\p{L}\p{M}]))`;

/** A longer one must be the same text, so that no output can make the arithmetic slow. */
const LONGEST_NUMERAL = 1000;

/** `digits` × 10^`exponent`. */
interface Decimal {
  digits: bigint;
  exponent: number;
}

export function isWithin(expected: string, actual: string, tolerance: Tolerance): boolean {
  const [wanted, got] = [decimalOf(expected), decimalOf(actual)];
  if (!wanted || !got) return specialOf(expected) === specialOf(actual);
  if (!isPaddedAlike(expected, actual)) return false;
  const { absolute = 0, relative = 0 } = typeof tolerance === 'number' ? { absolute: tolerance } : tolerance;
  const [fixed, share] = [absolute, relative].map((margin) => decimalOf(String(margin))) as [Decimal, Decimal];
  const scaled = { digits: share.digits * wanted.digits, exponent: share.exponent + wanted.exponent };
  const least = Math.min(...[wanted, got, fixed, scaled].map(({ exponent }) => exponent));
  const whole = ({ digits, exponent }: Decimal): bigint => digits * 10n ** BigInt(exponent - least);
  const gap = magnitude(whole(wanted) - whole(got));
  return gap <= whole(fixed) || gap <= magnitude(whole(scaled));
}

export function isSameValue(expected: string, actual: string): boolean {
  const unpadded = (numeral: string): string => numeral.replace(/^([-+]?)0+(?=\d)/, '$1');
  return isWithin(unpadded(expected), unpadded(actual), 0);
}

/** Whether the one with fewer decimals is the other, rounded. */
export function isRounding(expected: string, actual: string): boolean {
  const [one, other] = [decimalsOf(expected), decimalsOf(actual)];
  if (one === undefined || other === undefined || one === other) return false;
  return isWithin(expected, actual, Number(`5e-${Math.min(one, other) + 1}`));
}

/** Nothing for a number with an exponent, or that is not finite. */
export function decimalsOf(numeral: string): number | undefined {
  const match = /^[-+]?\d*(?:\.(\d+))?$/.exec(numeral);
  return match ? (match[1]?.length ?? 0) : undefined;
}

function decimalOf(numeral: string): Decimal | undefined {
  const match = numeral.length <= LONGEST_NUMERAL && /^([-+]?\d*)(?:\.(\d+))?(?:e([-+]?\d+))?$/i.exec(numeral);
  if (!match) return undefined;
  const [, whole, fraction = '', exponent = '0'] = match;
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}

/** C prints `-nan` and `inf` where JavaScript prints `NaN` and `Infinity`. */
function specialOf(numeral: string): string {
  return numeral.toLowerCase().replace(/^\+|^-(?=nan)|inity$/g, '');
}

/** Zeros in front are layout, as in `12:05`, and no matter of precision. */
function isPaddedAlike(expected: string, actual: string): boolean {
  const [one = '', other = ''] = [expected, actual].map((numeral) => /^[-+]?(\d*)/.exec(numeral)?.[1]);
  return one.length === other.length || ![one, other].some((whole) => /^0\d/.test(whole));
}

function magnitude(number: bigint): bigint {
  return number < 0n ? -number : number;
}
