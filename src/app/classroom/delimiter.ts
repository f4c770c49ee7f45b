import { countBy, orderBy } from 'es-toolkit';

const CANDIDATES = [',', ';', '\t', '|'];
const SAMPLE = 100_000;

/**
 * The one that splits the longest unbroken run of rows. A title above the table does not decide it, and nor do commas in
 * every name, since the heading has none.
 */
export function delimiterOf(text: string): string {
  const lines = text
    .slice(0, SAMPLE)
    .replace(/(?<=^|[,;\t|]) *"(?:[^"]|"")*"/gm, 'x')
    .split(/[\r\n]+/)
    .filter((line) => /[^ ]/.test(line));
  const fits = CANDIDATES.map((delimiter) => {
    const widths = lines.map((line) => line.split(delimiter).length);
    const split = widths.filter((width) => width > 1);
    const runs = widths.map((width) => (width > 1 ? 'x' : ' ')).join('');
    return {
      delimiter,
      run: Math.max(...runs.split(/ +/).map(({ length }) => length)),
      alike: Math.max(0, ...Object.values(countBy(split, (width) => width))),
      rows: split.length,
      widest: Math.max(0, ...split),
    };
  });
  return orderBy(fits, ['run', 'alike', 'rows', 'widest'], ['desc'])[0]?.delimiter ?? ',';
}
