import { foldName } from './same-name.ts';

const SCIENTIFIC = /^(\d)(?:[.,](\d+))?e\+?(\d\d?)$/i;
const DIGITS_A_SPREADSHEET_KEEPS = 15;

/** Equal for an id and what a spreadsheet makes of it without losing a digit: `00417`, `417`, `417.0`, `4.17E+2`. */
export function foldId(id: string): string {
  const text = foldName(id);
  const [, first = '', rest = '', exponent] = SCIENTIFIC.exec(text) ?? [];
  if (exponent && Number(exponent) === rest.length) return first + rest;
  const whole = /^(\d+|\d{1,3}(?:,\d{3})+)(?:\.0+|,0{1,2})?$/.exec(text)?.[1];
  return whole?.replaceAll(',', '').replace(/^0+(?=\d)/, '') ?? text;
}

/** For a number whose last digits a spreadsheet has lost, such as `5.21371E+11`: whether it could have been this id. */
export function roundedFrom(cell: string): ((id: string) => boolean) | undefined {
  const text = foldId(cell);
  const [, first, rest = ''] = SCIENTIFIC.exec(text) ?? [];
  if (first) {
    const rounded = (number: string): string => Number(number).toPrecision(Math.min(1 + rest.length, 100));
    return (id) => /^\d+$/.test(id) && rounded(id) === rounded(text.replace(',', '.'));
  }
  if (!/^\d{15}0+$/.test(text)) return undefined;
  const kept = text.slice(0, DIGITS_A_SPREADSHEET_KEEPS);
  return (id) => foldId(id).length === text.length && foldId(id).startsWith(kept);
}
