import { escapeRegExp } from 'es-toolkit';

const GAP = '…';

/** Blanks at the end of a line, and empty lines at the end of the text, cannot be seen on a page. */
function linesOf(text) {
  const trimmed = text.trimEnd();
  return trimmed ? trimmed.split('\n').map((line) => line.trimEnd()) : [];
}

/**
 * Why `shown` is not `printed`, or undefined if it is. They must agree line by line from first to last, except that a
 * line of just `…` stands for any number of lines, and `…` within a line for any text of that line.
 */
export function mismatchOf(shown, printed) {
  const lines = linesOf(printed);
  // Each number of printed lines that the shown lines so far can stand for, the least first.
  let reached = [0];
  for (const line of linesOf(shown)) {
    if (line.trim() === GAP) {
      reached = [...Array(lines.length + 1).keys()].slice(reached[0]);
      continue;
    }
    const pattern = new RegExp(`^${line.split(GAP).map(escapeRegExp).join('.*')}$`);
    reached = reached.filter((index) => index < lines.length && pattern.test(lines[index])).map((index) => index + 1);
    if (reached.length === 0) return `shown, but not printed there: ${line}`;
  }
  return reached.includes(lines.length) ? undefined : `printed, but not shown: ${lines[reached.at(-1)]}`;
}
