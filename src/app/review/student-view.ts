import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { mapValues } from 'es-toolkit';
import { UsageError } from '../../api/errors.ts';
import { hiddenAliases } from '../../core/marking/redact.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { decodeLines } from '../../host/decode.ts';
import { hashOf } from '../../host/hash.ts';
import { currentHandIn, type StudentRecord } from '../classroom/ledger/record.ts';
import { marksOf } from '../classroom/marks/columns.ts';
import { type Entry, textOf, whoSaid } from '../classroom/marks/entries.ts';
import { markerFile } from '../classroom/marks/marking-folder.ts';
import type { Word } from '../classroom/marks/rows.ts';
import { forStudent, idleVerdicts, markedReport } from '../classroom/publish.ts';
import { renderStudentPage } from '../report/html/student-page.ts';
import type { Moment, Placed } from './live-results.ts';
import type { EntryView, StudentView } from './views.ts';

export function studentIn({ students }: Moment, slug: string): Placed {
  const placed = students.get(slug);
  if (placed) return placed;
  throw new UsageError('that student is no longer in these results');
}

export function staffReportOf(moment: Moment, slug: string): Report {
  const { record, standing } = studentIn(moment, slug);
  return markedReport(record, moment.store.readReport(record), moment.plan.assignment, standing);
}

export function idleVerdictsOf(moment: Moment, slug: string): string[] {
  const { record, standing } = studentIn(moment, slug);
  const machine = moment.store.readReport(record);
  return machine ? idleVerdicts(standing.said.verdicts ?? {}, machine) : [];
}

/** As the student will get it, with the marks of this moment. */
export function studentPageOf(moment: Moment, slug: string): string {
  return renderStudentPage(forStudent(staffReportOf(moment, slug), moment.plan.assignment));
}

/** Canvas's downloads call Ada Ash `ashada`. */
export function fullNameOf({ said }: Moment, { slug, name }: StudentRecord): string | undefined {
  const { people = [], isTeam } = said.authors.get(slug) ?? {};
  const [only] = isTeam || people.length > 1 ? [] : people;
  return only?.name && only.name !== name ? only.name : undefined;
}

export function aboutOf(record: StudentRecord): string {
  return hashOf(JSON.stringify([currentHandIn(record)?.hash, record.inputs?.submission, record.inputs?.choice]));
}

export function studentViewOf(moment: Moment, slug: string, marker: string): StudentView {
  const { folder, said, plan } = moment;
  const { record, row, isRegrading } = studentIn(moment, slug);
  const report = staffReportOf(moment, slug);
  const entries = said.sources.entries.get(slug) ?? [];
  const isMine = isFromFile(markerFile(folder, marker, 'marks'));
  const hints = said.hints.get(slug);
  const handIns = record.handIns.length > 1 ? record.handIns.map((_, at) => `hand-in ${at + 1}`) : [];
  return {
    ...{ slug, id: record.id, about: aboutOf(record), report, isRegrading },
    fullName: fullNameOf(moment, record),
    aliases: [...hiddenAliases(report)],
    holds: [...(row.holds ?? []), ...(row.failure ? [`The grader failed: ${row.failure}`] : [])],
    entries: entries.map((entry) => entryViewOf(entry, isMine)),
    own: Object.fromEntries(entries.flatMap(({ column, word }) => (isMine(word) ? [[column, word.text]] : []))),
    marks: mapValues(marksOf(plan.assignment), (_, mark) => makingOf(String(mark), entries, isMine)),
    lineComments: said.sources.lineComments
      .filter((comment) => comment.slug === slug)
      .map(({ file, line, code, text, path, marker: by }) => ({
        ...{ file, line, code, text },
        by: by || basename(path),
        isMine: path === markerFile(folder, marker, 'comments'),
      })),
    hints: hints && decodeLines(readFileSync(hints)),
    choices: [...(report.questions?.flatMap(({ choices = [] }) => choices) ?? []), ...handIns],
  };
}

export function isFromFile(path: string): (word: Word) => boolean {
  return (word) => word.path === path;
}

/** What a marker's change to a mark begins from: their own entry, or else the one that counts. */
export function makingOf(
  mark: string,
  entries: Entry[],
  isMine: (word: Word) => boolean,
): StudentView['marks'][string] {
  const onMark = entries.filter(({ column }) => column === mark);
  const { word } = onMark.find((entry) => isMine(entry.word)) ?? onMark.find(({ overruledBy }) => !overruledBy) ?? {};
  return {
    start: String(word?.itemised?.start ?? word?.text ?? ''),
    items: word?.itemised?.items.map(({ id }) => id) ?? [],
  };
}

function entryViewOf(
  { column, topic, token, word, isDisputed = false, overruledBy }: Entry,
  isMine: (word: Word) => boolean,
): EntryView {
  return {
    ...{
      column,
      topic,
      token,
      isDisputed,
      text: textOf(word),
      by: whoSaid(word),
      when: word.when,
      isMine: isMine(word),
    },
    overruledBy: overruledBy && whoSaid(overruledBy),
    isOverruledByMe: overruledBy !== undefined && isMine(overruledBy),
  };
}
