import { folded, searchWords } from '../parts/search-words.ts';

/** Leaves in sight the rows that hold every word typed, whatever the case and the accents. */
export function makeSearchable(table: HTMLTableElement, field: HTMLInputElement, tally: Element): void {
  const entries = [...table.querySelectorAll<HTMLTableRowElement>('tbody tr')].map((row) => ({
    row,
    text: folded([row.dataset.id, ...[...row.cells].map(({ textContent }) => textContent)].join(' ')),
  }));
  const filter = (): void => {
    const words = searchWords(field.value);
    for (const { row, text } of entries) row.hidden = !words.every((word) => text.includes(word));
    const found = entries.filter(({ row }) => !row.hidden).length;
    tally.textContent = words.length > 0 ? `${found} of ${entries.length}` : '';
  };
  field.addEventListener('input', filter);
  // On coming back from a student's page, the browser fills the field again.
  addEventListener('pageshow', filter);
}
