// Sorts a table by the column whose heading is pressed. Blank cells go last.

const collator = new Intl.Collator(undefined, { numeric: true });

for (const button of document.querySelectorAll('th button')) {
  button.addEventListener('click', () => {
    const heading = button.parentElement;
    const body = heading.closest('table').tBodies[0];
    const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
    for (const other of heading.parentElement.cells) other.removeAttribute('aria-sort');
    heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
    const textOf = (row) => row.cells[heading.cellIndex].textContent.trim();
    const compare = heading.classList.contains('number') ? (a, b) => a - b : collator.compare;
    body.append(...[...body.rows].sort((a, b) => !textOf(a) - !textOf(b) || sign * compare(textOf(a), textOf(b))));
  });
}
