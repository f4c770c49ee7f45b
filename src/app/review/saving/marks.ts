import { difference, mapValues, pickBy } from 'es-toolkit';
import { UsageError } from '../../../api/errors.ts';
import { unknownName } from '../../../api/words.ts';
import { columnsOf, SIGNATURE, WHO } from '../../classroom/marks/columns.ts';
import { decisionsOf } from '../../classroom/marks/decisions.ts';
import { combineRows } from '../../classroom/marks/entries.ts';
import { withItems } from '../../classroom/marks/items.ts';
import { markerFile } from '../../classroom/marks/marking-folder.ts';
import { tableOf } from '../../classroom/marks/rows.ts';
import type { Change } from '../changes.ts';
import type { Moment } from '../live-results.ts';
import { idleVerdictsOf, isFromFile, staffReportOf, studentIn } from '../student-view.ts';
import { type Cells, cellsFor, type RowChange } from './cells.ts';
import { EditableSheet } from './editable-sheet.ts';
import { refuseIfChanged } from './overwriting.ts';
import { log, namingOf, type Signature } from './signing.ts';

/** Writes in the marker's own file, and never in another's. Gives the change that undoes it. */
export function saveMarks(moment: Moment, slug: string, change: RowChange, signature: Signature): Change | undefined {
  const { assignment, directory, items, encoding } = moment.said.sources.context;
  const { record } = studentIn(moment, slug);
  const columns = columnsOf(assignment);
  const path = markerFile(moment.folder, signature.marker, 'marks');
  const sheet = new EditableSheet(path, [...columns, ...SIGNATURE], encoding);
  const table = tableOf(path, sheet, columns, directory);
  const heading = table.heading.cells;
  const found = table.lines.find(({ finding }) => 'slug' in finding && finding.slug === slug)?.cells;
  const row = found ?? sheet.addRow();
  const own = (column: string): string => sheet.get(heading, row, column);

  const wanted = cellsFor(change, {
    ...{ assignment, items, own, when: signature.when, isMine: isFromFile(path) },
    report: staffReportOf(moment, slug),
    idleVerdicts: () => idleVerdictsOf(moment, slug),
    entries: moment.said.sources.entries.get(slug) ?? [],
  });
  if (change.kind === 'cells')
    for (const [column, seen] of Object.entries(change.over ?? {})) refuseIfChanged(`The ${column}`, seen, own(column));
  const editable = difference(columns, WHO);
  const stray = Object.keys(wanted).find((column) => !editable.includes(column));
  if (stray !== undefined) throw new UsageError(unknownName('column', stray, editable));
  const trimmed = mapValues(wanted, (text) => text.trim());
  const changed = pickBy(trimmed, (text, column) => text !== own(String(column))) as Cells;
  if (Object.keys(changed).length === 0) return undefined;
  const before = Object.fromEntries(editable.map((column) => [column, own(column)]));
  const [mistake] = difference(mistakesIn({ ...before, ...changed }, slug, moment), mistakesIn(before, slug, moment));
  if (mistake) throw new UsageError(mistake);

  sheet.set(heading, row, { ...(!found && namingOf(record, moment)), ...changed, ...signature });
  const ours = [...WHO, ...SIGNATURE].filter(own);
  if (row.filter(Boolean).length === ours.length) sheet.removeRow(row);
  sheet.save();
  const was = mapValues(changed, (_, column) => before[column] ?? '');
  log(
    moment,
    signature,
    Object.entries(changed).map(([what, now]) => ({ student: record.name, what, was: was[what] ?? '', now })),
  );
  return { kind: 'cells', cells: was, over: changed };
}

/** What a class run would object to in this row alone. */
function mistakesIn(cells: Cells, slug: string, { said, due, folder }: Moment): string[] {
  const { assignment, items } = said.sources.context;
  const filled = pickBy(cells, Boolean) as Cells;
  const row = withItems(
    mapValues(filled, (text) => ({ text, where: '', path: '', folder })),
    items,
    assignment,
  );
  const { objections } = decisionsOf(slug, combineRows(slug, [row.words]).words, assignment, due);
  return [...row.problems, ...objections.map(({ text }) => text)].map((text) => text.replace(/^: /, ''));
}
