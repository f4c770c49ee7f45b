const SPACE = /[ \u00a0\u202f'’]/g;

/** A number as a spreadsheet writes it in any country. `1,234` is two different numbers, and so is none. */
export function numberIn(cell: string | undefined): number | undefined {
  const text = (cell ?? '').replace(/[\uff0b-\uff19]/g, (wide) => wide.normalize('NFKC')).trim();
  const [, sign, digits = ''] = /^([-+\u2212]?)(.*)$/.exec(text) ?? [];
  // A greater exponent is an id whose last digits a spreadsheet has dropped.
  const [, mantissa = '', exponent = ''] = /^(.*?)(e[-+]0?[0-4])?$/i.exec(digits) ?? [];
  const plain = exponent ? mantissa : withoutGrouping(digits);
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits) || !/^(\d+([.,]\d*)?|[.,]\d+)$/.test(plain)) return undefined;
  const value = Number(plain.replace(',', '.') + exponent);
  return sign && sign !== '+' ? 0 - value : value;
}

function withoutGrouping(digits: string): string {
  const [, whole, mark = '', fraction = ''] =
    /^([1-9]\d{0,2}([,. ])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?$/.exec(digits.replace(SPACE, ' ')) ?? [];
  // One point alone is a decimal point.
  if (!whole || (mark === '.' && !fraction && whole.split('.').length === 2)) return digits;
  return whole.replaceAll(mark, '') + fraction;
}
