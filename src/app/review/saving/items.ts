import { union } from 'es-toolkit';
import { UsageError } from '../../../api/errors.ts';
import { count } from '../../../api/words.ts';
import { hashOf } from '../../../host/hash.ts';
import { ITEM_COLUMNS, type Item, type Items, itemOf, NEEDED_ITEM_COLUMNS } from '../../classroom/marks/items.ts';
import { markerFile, markingFiles } from '../../classroom/marks/marking-folder.ts';
import { titledRows } from '../../classroom/marks/titled-rows.ts';
import { foldName } from '../../classroom/same-name.ts';
import type { ItemChange } from '../changes.ts';
import { itemViewsOf } from '../class-view.ts';
import type { Moment } from '../live-results.ts';
import { EditableSheet } from './editable-sheet.ts';
import { log, type Signature } from './signing.ts';

const LONGEST_ID = 30;

/**
 * An item is everyone's, so it is changed wherever it stands. It also goes into the marker's own file, so that a change
 * made on a copy of the results is not lost when the files are put together. Gives its id.
 */
export function saveItem(moment: Moment, change: ItemChange, signature: Signature): string {
  const { assignment, items, encoding } = moment.said.sources.context;
  const known = change.id === undefined ? undefined : items.get(change.id);
  if (change.id !== undefined && !known) throw new UsageError('That item is gone.');
  const text = change.text.replace(/\s+/g, ' ');
  const item = itemOf({ ...change, text, item: known?.id ?? freeId(text, change.mark, items) }, assignment);
  const uses = itemViewsOf(moment).find(({ id }) => id === item.id)?.uses ?? 0;
  const twin = [...items.values()].find(
    (other) => other !== known && other.mark === item.mark && foldName(other.text) === foldName(text),
  );
  if (uses > 0 && (change.isRemoved || item.mark !== known?.mark))
    throw new UsageError(
      `${count(uses, 'student has', 'students have')} this item. Take it off first, or give it 0 points.`,
    );
  if (item.problem && !change.isRemoved) throw new UsageError(item.problem);
  if (twin && !change.isRemoved) throw new UsageError(`There is an item "${twin.text}" already.`);

  const values = { item: item.id, mark: item.mark, points: String(item.points), text, ...signature };
  const mine = markerFile(moment.folder, signature.marker, 'items');
  const edited = union([mine], known ? markingFiles(moment.folder, 'items') : []).flatMap((path) => {
    const sheet = new EditableSheet(path, ITEM_COLUMNS, encoding);
    const { heading, rows } = titledRows(path, sheet, ITEM_COLUMNS, NEEDED_ITEM_COLUMNS);
    const own = rows.flatMap((row) => (foldName(row.values.item) === item.id ? [row.cells] : []));
    if (own.length === 0 && path === mine && !change.isRemoved) own.push(sheet.addRow());
    for (const cells of own) change.isRemoved ? sheet.removeRow(cells) : sheet.set(heading, cells, values);
    return own.length > 0 ? [sheet] : [];
  });
  for (const sheet of edited) sheet.save();
  const [was, now] = [known ? wordsOf(known) : '', change.isRemoved ? '' : wordsOf(item)];
  log(moment, signature, [{ student: '', what: `item ${item.id}`, was, now }]);
  return item.id;
}

function wordsOf({ text, points, mark }: Pick<Item, 'text' | 'points' | 'mark'>): string {
  return `${text} (${points} on ${mark})`;
}

/** Readable in a spreadsheet, and the same for two markers who make the same item apart. */
function freeId(text: string, mark: string, items: Items): string {
  const words = foldName(text)
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
  const stem = [...words].slice(0, LONGEST_ID).join('').replace(/-$/, '');
  if (stem === words && /^\p{L}/u.test(stem) && !items.has(stem)) return stem;
  let id = `${/^\p{L}/u.test(stem) ? stem : 'item'}-${hashOf(mark, foldName(text)).slice(0, 4)}`;
  while (items.has(id)) id += 'x';
  return id;
}
