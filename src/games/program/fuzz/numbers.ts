// Numbers in an input are text, and may be longer than a double holds, so they are reckoned in billionths.

const PLACES = 9;
export const ONE = 10n ** BigInt(PLACES);
const NUMBER = /^-?\d{1,200}(\.\d{1,9})?$/;

export function isNumber(text: string): boolean {
  return NUMBER.test(text);
}

export function numbersIn(text: string): string[] {
  return (text.match(/(?<![\w.])-?\d+(\.\d+)?/g) ?? []).filter(isNumber);
}

export function amountOf(text: string): bigint {
  const [whole = '', fraction = ''] = text.split('.');
  return BigInt(whole + fraction.padEnd(PLACES, '0'));
}

export function placesOf(text: string): number {
  return text.split('.')[1]?.length ?? 0;
}

/** One in the last place. */
export function stepOf(text: string): bigint {
  return 10n ** BigInt(PLACES - placesOf(text));
}

export function magnitude(amount: bigint): bigint {
  return amount < 0n ? -amount : amount;
}

export function ascending(a: bigint, b: bigint): number {
  return Number(a > b) - Number(a < b);
}

/** With as many decimal places as `like`, and with leading zeros if it has them. */
export function writtenLike(amount: bigint, like: string): string {
  const width = /^-?(0\d+)/.exec(like)?.[1]?.length ?? 1;
  const places = placesOf(like);
  const units = amount / stepOf(like);
  const digits = String(magnitude(units)).padStart(width + places, '0');
  return `${units < 0n ? '-' : ''}${places > 0 ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits}`;
}
