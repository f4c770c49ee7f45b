import { join } from 'node:path';
import { uniq } from 'es-toolkit';
import type { Assignment } from '../../core/assignment.ts';
import { writeWhole } from '../../host/files.ts';
import { hashOf } from '../../host/hash.ts';
import { renderClassPage } from './class-page.ts';
import { type FilledGradebook, fillGradebook } from './gradebook.ts';
import type { Ledger } from './ledger/ledger.ts';
import { GRADEBOOK, GRADES, HISTORY, PAGE, setAsideIfEdited } from './ledger/outputs.ts';
import { currentHandIn } from './ledger/record.ts';
import { type Settings, writeSettings } from './ledger/settings.ts';
import { choiceOf } from './marks/ties.ts';
import type { Authors } from './match-roster.ts';
import { markTitlesOf } from './remembered-roster.ts';
import type { Roster } from './roster.ts';
import { gradesCsv, historyCsv, type Row } from './tables.ts';
import { unreachedOverrides } from './unreached-overrides.ts';

/** Two tables a run, and those of the run before in case this one is stopped between them. */
const HASHES_KEPT = 4;

/** Ends a run: writes what staff read and upload, and notes in each record what they have been shown. */
export function writeTables(
  { folder, store }: Ledger,
  settings: Settings,
  rows: Row[],
  assignment: Assignment,
  sheet: { roster: Roster; authors: Map<string, Authors> } | undefined,
): { gradebook: FilledGradebook | undefined; remarks: string[] } {
  const earlier = new Map(store.records.map(({ slug, given }) => [slug, given]));
  const earlierMarks = new Map(store.records.map(({ slug, givenMarks }) => [slug, givenMarks]));
  const gradebook = sheet && fillGradebook(sheet.roster, rows, sheet.authors, assignment, earlier, earlierMarks);
  const grades = gradesCsv(rows, assignment);
  const remarks = settings.written.length > 0 ? setAsideIfEdited(folder, GRADES, settings.written) : [];
  const hashes = [grades, ...(gradebook ? [gradebook.content] : [])].map((content) => hashOf(content));
  const written = uniq([...hashes, ...settings.written]).slice(0, HASHES_KEPT);
  writeSettings(folder, { ...settings, ...(sheet && { markColumns: markTitlesOf(sheet.roster) }), written });
  writeWhole(join(folder, GRADES), grades);
  writeWhole(join(folder, HISTORY), historyCsv(rows));
  writeWhole(join(folder, PAGE), renderClassPage(rows, assignment));
  for (const record of store.records) {
    const grade = gradebook?.grades.get(record.slug);
    const present = currentHandIn(record)?.hash;
    const isHandMarked = Object.values(record.published?.summary.manual ?? {}).some((mark) => mark !== null);
    if (isHandMarked && record.shown && present && record.shown !== present)
      remarks.push(`${record.name} has a new submission, and keeps the marks by hand.`);
    record.shown = present ?? record.shown;
    record.shownChoice = choiceOf(record);
    record.given = uniq([...record.given, ...(grade === undefined ? [] : [grade])]);
    for (const [key, bySlug] of gradebook?.marks ?? []) {
      const mark = bySlug.get(record.slug);
      if (mark !== undefined)
        record.givenMarks = { ...record.givenMarks, [key]: uniq([...(record.givenMarks?.[key] ?? []), mark]) };
    }
    store.save(record);
  }
  store.endIntake();
  if (gradebook) writeWhole(join(folder, GRADEBOOK), gradebook.content);
  return { gradebook, remarks: [...remarks, ...unreachedOverrides(store, rows, assignment)] };
}
