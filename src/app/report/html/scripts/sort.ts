/** Sorts a table by the column whose heading is pressed. Blank cells go last. */
export function makeSortable(table: HTMLTableElement): void {
  const headings = [...table.querySelectorAll<HTMLTableCellElement>('thead th')];
  for (const heading of headings)
    heading.querySelector('button')?.addEventListener('click', () => {
      const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
      for (const other of headings) other.removeAttribute('aria-sort');
      heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
      for (const body of table.tBodies) sortRows(body, heading, sign);
    });
}

function sortRows(body: HTMLTableSectionElement, heading: HTMLTableCellElement, sign: number): void {
  const compare = heading.classList.contains('number')
    ? (a: string, b: string) => numberIn(a) - numberIn(b)
    : new Intl.Collator('en', { numeric: true }).compare;
  const isBlank = (text: string): number => Number(text === '');
  const sorted = [...body.rows]
    .map((row) => ({ row, text: row.cells[heading.cellIndex]?.textContent?.trim() ?? '' }))
    .sort((a, b) => isBlank(a.text) - isBlank(b.text) || sign * compare(a.text, b.text));
  body.replaceChildren(...sorted.map(({ row }) => row));
}

/** A word, such as that for a mark not yet given, comes before every number. */
function numberIn(text: string): number {
  const number = Number(text.replace('−', '-'));
  return Number.isNaN(number) ? Number.MIN_SAFE_INTEGER : number;
}
