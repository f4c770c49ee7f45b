import { COMMENT_COLUMNS, NEEDED_COMMENT_COLUMNS } from '../../classroom/marks/line-comments.ts';
import { markerFile } from '../../classroom/marks/marking-folder.ts';
import { titledRows } from '../../classroom/marks/titled-rows.ts';
import type { Change } from '../changes.ts';
import type { Moment } from '../live-results.ts';
import { studentIn } from '../student-view.ts';
import { EditableSheet } from './editable-sheet.ts';
import { refuseIfChanged } from './overwriting.ts';
import { log, namingOf, type Signature } from './signing.ts';

/** A marker has one comment on a line, and an empty text removes it. Gives the change that undoes it. */
export function saveLineComment(
  moment: Moment,
  slug: string,
  change: Change & { kind: 'line' },
  signature: Signature,
): Change | undefined {
  const { directory, encoding } = moment.said.sources.context;
  const { record } = studentIn(moment, slug);
  const { file, line } = change;
  const [comment, code] = [change.text.trim(), change.code.trim()];
  const sheet = new EditableSheet(markerFile(moment.folder, signature.marker, 'comments'), COMMENT_COLUMNS, encoding);
  const { heading, rows } = titledRows(sheet.path, sheet, COMMENT_COLUMNS, NEEDED_COMMENT_COLUMNS);
  // A comment on what an earlier hand-in had on that line is another comment.
  const known = rows.find(({ values }) => {
    if (values.file !== file || Number(values.line) !== line || (values.code && values.code !== code)) return false;
    const found = directory.find(values.student, values.id);
    return 'slug' in found && found.slug === slug;
  });
  const was = known?.values.comment ?? '';
  if (comment === was) return undefined;
  refuseIfChanged('The comment', change.over, was);
  const row = known?.cells ?? sheet.addRow();
  sheet.set(heading, row, { ...namingOf(record, moment), file, line: String(line), comment, code, ...signature });
  if (!comment) sheet.removeRow(row);
  sheet.save();
  log(moment, signature, [{ student: record.name, what: `comment on ${file}:${line}`, was, now: comment }]);
  return { ...change, text: was, over: comment };
}
