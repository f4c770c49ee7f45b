import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { sortBy } from 'es-toolkit';
import { UsageError } from '../../api/errors.ts';
import { shellWord } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import type { Time } from '../../core/marking/late.ts';
import { findHints } from './hint-files.ts';
import type { Ledger } from './ledger/ledger.ts';
import type { StudentRecord } from './ledger/record.ts';
import type { Settings } from './ledger/settings.ts';
import { decisionsOf, type StaffDecisions } from './marks/decisions.ts';
import { Directory } from './marks/directory.ts';
import { readItems } from './marks/items.ts';
import { type LineComment, readLineComments } from './marks/line-comments.ts';
import { markingFiles, markingFolder } from './marks/marking-folder.ts';
import { type MergedMarks, mergeMarks } from './marks/merge.ts';
import type { MarksContext } from './marks/read.ts';
import { type Authors, matchRoster } from './match-roster.ts';
import type { Objection } from './objection.ts';
import { allMarksPaths, formerMarksOf, isSameFile, keepsCommentsPrivate, ownMarksPath } from './remembered.ts';
import type { Roster } from './roster.ts';
import { hintsFolder } from './staff-files.ts';

/** All that staff have said, by slug, and what of it could not be applied. */
export interface StaffWords {
  decisions: Map<string, StaffDecisions>;
  hints: Map<string, string>;
  authors: Map<string, Authors>;
  objections: Objection[];
  remarks: string[];
  /** The same before it was put together, for `grade review`. */
  sources: Pick<MergedMarks, 'entries' | 'markers'> & {
    context: Required<Pick<MarksContext, 'items'>> & MarksContext;
    lineComments: LineComment[];
  };
}

export function readStaffWords(
  { folder, store }: Pick<Ledger, 'folder' | 'store'>,
  settings: Settings,
  assignment: Assignment,
  due: Time | undefined,
  roster: Roster | undefined,
): StaffWords {
  const authors = roster ? matchRoster(store.records, roster) : new Map<string, Authors>();
  const directory = new Directory(store.records, authors, roster?.people);
  const { encoding } = settings;
  const items = readItems(markingFiles(folder, 'items'), assignment, encoding);
  // What a marker types in the review page is always meant for the student.
  const hasPrivateComments = (path: string): boolean =>
    keepsCommentsPrivate(settings, store.records) && !isSameFile(dirname(path), markingFolder(folder));
  const context = { assignment, directory, items, encoding, hasPrivateComments };
  const marks = mergeMarks(
    allMarksPaths(folder, settings).filter(existsSync),
    formerMarksOf(folder, settings),
    context,
  );
  const onLines = readLineComments(markingFiles(folder, 'comments'), context);
  const { hints, objections } = findHints(hintsFolder(folder, settings), directory);
  const each = [...marks.words].map(([slug, words]) => ({ slug, ...decisionsOf(slug, words, assignment, due) }));
  const decisions = new Map(each.map((own) => [own.slug, own.decisions]));
  for (const { slug, text, file, line, code, when } of sortBy(onLines.comments, ['file', 'line'])) {
    const own = decisions.get(slug);
    decisions.set(slug, { ...own, comments: [...(own?.comments ?? []), { text, file, line, code, when }] });
  }
  const mayBeLate = new Set(
    store.records.flatMap(({ slug, handIns }) =>
      decisions.get(slug)?.submitted ||
      handIns.some(({ isMarkedLate, submitted }) => isMarkedLate || submitted) ||
      authors.get(slug)?.people.some(({ handIn }) => handIn)
        ? slug
        : [],
    ),
  );
  const narrowed = marks.objections.map((own) =>
    own.isAboutLateWork ? { ...own, holds: own.holds.filter((slug) => mayBeLate.has(slug)) } : own,
  );
  const stranded = strandedMarks(store.records, marks.words);
  return {
    decisions,
    hints,
    authors,
    objections: [
      ...narrowed,
      ...each.flatMap((own) => own.objections),
      ...objections,
      ...stranded,
      ...onLines.objections,
    ],
    remarks: marks.remarks,
    sources: { entries: marks.entries, markers: marks.markers, context, lineComments: onLines.comments },
  };
}

/** Marks given under an anonymous name, for someone whom no named download could be tied to. */
function strandedMarks(records: StudentRecord[], words: Map<string, unknown>): Objection[] {
  const stranded = records.filter(({ isAnonymous, slug }) => isAnonymous && words.has(slug));
  const holds = records.flatMap(({ key, isAnonymous, slug }) =>
    key.startsWith('canvas ') && !isAnonymous && !words.has(slug) ? slug : [],
  );
  const advice = 'Move them to the right name, and drop this one with --forget';
  return holds.length > 0
    ? stranded.map(({ name }) => ({
        text: `${name} has marks, and may be one of the named students. ${advice}`,
        holds,
      }))
    : [];
}

/** Grades that were made with marks must not lose them because the file is gone, or was never remembered. */
export function refuseVanishedMarks(ledger: Ledger, settings: Settings, said: StaffWords, forget: string[] = []): void {
  const own = ownMarksPath(ledger.folder);
  const isSilent = !existsSync(own) || (ledger.lacksSettings && said.decisions.size === 0);
  const wasOwn = ledger.settings.marks.length === 0 && settings.marks.length === 0;
  const marked = ledger.store.records.find(({ published }) => published?.isMarked);
  if (!isSilent || !wasOwn || !marked || forget.some((word) => isSameFile(word, own))) return;
  throw new UsageError(
    `${marked.name} had marks in the last run, and ${own} ${existsSync(own) ? 'has none' : 'is gone'}. Name their file with --marks, or start afresh with --forget ${shellWord(own)}`,
  );
}
