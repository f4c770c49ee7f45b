import { makeSearchable } from './search.ts';
import { makeSortable } from './sort.ts';

const table = document.querySelector<HTMLTableElement>('#students');
const field = document.querySelector<HTMLInputElement>('#search');
const tally = document.querySelector('#found');
if (table && field && tally) {
  makeSortable(table);
  makeSearchable(table, field, tally);
  document.querySelector('#finder')?.removeAttribute('hidden');
}
