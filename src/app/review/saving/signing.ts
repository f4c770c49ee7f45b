import { appendFileSync, existsSync } from 'node:fs';
import { DateTime } from 'luxon';
import { writeWhole } from '../../../host/files.ts';
import type { StudentRecord } from '../../classroom/ledger/record.ts';
import { pageOf } from '../../classroom/marks/directory.ts';
import { markerFile } from '../../classroom/marks/marking-folder.ts';
import type { Moment } from '../live-results.ts';
import { sheetText } from './editable-sheet.ts';

export interface Signature extends Record<string, string> {
  marker: string;
  when: string;
}

export interface Logged {
  student: string;
  what: string;
  was: string;
  now: string;
}

const BOM = '\ufeff';

export function signatureOf(marker: string): Signature {
  return { marker, when: DateTime.now().startOf('second').toISO({ suppressMilliseconds: true }) };
}

/** The cells by which a row names a student, and nobody else. */
export function namingOf({ name, id, slug }: StudentRecord, { said }: Moment): { student: string; id: string } {
  const found = said.sources.context.directory.find(name, id);
  const isSure = 'slug' in found && found.slug === slug && name === name.trim() && !/[\p{Cc}\p{Cf}]/u.test(name);
  return isSure ? { student: name, id } : { student: pageOf(slug), id: '' };
}

/** The log is only ever added to, so it still has what a later change, or a spreadsheet, has replaced. */
export function log({ folder }: Moment, { marker, when }: Signature, changes: Logged[]): void {
  const path = markerFile(folder, marker, 'log');
  if (!existsSync(path)) writeWhole(path, BOM + sheetText([['when', 'marker', 'student', 'what', 'was', 'now']]));
  const rows = changes.map(({ student, what, was, now }) => [when, marker, student, what, was, now]);
  appendFileSync(path, sheetText(rows).replace(BOM, ''));
}
