import { existsSync } from 'node:fs';
import { UsageError } from '../../api/errors.ts';
import { shellWord } from '../../api/words.ts';
import type { Time } from '../../core/marking/late.ts';
import { writeWhole } from '../../host/files.ts';
import type { Plan } from '../pipeline/plan.ts';
import { identityOf } from './class-assignment.ts';
import { forgetWorksheets } from './hand-in-doubts.ts';
import { type Intake, takeIn } from './intake.ts';
import type { Ledger } from './ledger/ledger.ts';
import { FEEDBACK, setAsideIfEdited, withdrawUploads } from './ledger/outputs.ts';
import type { StudentRecord } from './ledger/record.ts';
import { pathFrom, type Settings, writeSettings } from './ledger/settings.ts';
import { blankMarks } from './marks/columns.ts';
import { Directory } from './marks/directory.ts';
import type { Objection } from './objection.ts';
import { forgettable, isSameFile, keepMarks, marksPaths, ownMarksPath, unreadMarksIn } from './remembered.ts';
import type { Roster } from './roster.ts';
import { staffFilesStamp } from './staff-files.ts';
import { readStaffWords, refuseVanishedMarks, type StaffWords } from './staff-words.ts';
import type { Download } from './student.ts';

export interface Run {
  ledger: Ledger;
  /** The ledger's, with today's flags. */
  settings: Settings;
  plan: Plan;
  /** A partial run beside whole results. */
  isAside: boolean;
  /** The students that `--forget` names. */
  forgetting: string[];
  source: { path: string; download: Download } | undefined;
}

export interface Admitted {
  intake: Intake;
  said: StaffWords;
  /** As they are now stored. */
  settings: Settings;
  remarks: string[];
  /** Of the files that `said` was read from. */
  stamp: string;
}

/** Puts a run's download, flags and marks into the results. From its end on, a rerun needs none of them again. */
export async function admit(
  run: Run,
  due: Time | undefined,
  roster: Roster | undefined,
  forget: string[],
): Promise<Admitted> {
  const { ledger, plan, source, isAside } = run;
  const { folder, store } = ledger;
  const { assignment } = plan;
  for (const record of run.forgetting.map((word) => studentNamed(word, store.records))) store.forget(record);
  if (forget.includes('gradebook')) store.records.forEach(forgetWorksheets);

  const remarks = withdrawUploads(folder, ledger.settings);
  if (run.settings.feedback) remarks.push(...setAsideIfEdited(folder, FEEDBACK, []));
  const unfinished = run.settings.unfinished.filter((path) => !source || !isSameFile(path, source.path));
  const begun = [...unfinished, ...(source ? [source.path] : [])];
  if (!isAside && ledger.settings.written.length > 0) writeSettings(folder, { ...ledger.settings, unfinished: begun });
  const intake = await takeIn(source?.download.students ?? [], pathFrom(folder, source?.path ?? ''), store, assignment);
  const stamp = staffFilesStamp(folder, run.settings);
  const said = readStaffWords(ledger, run.settings, assignment, due, roster);
  if (!isAside) refuseVanishedMarks(ledger, run.settings, said, forget);
  said.objections.push(...unfinished.map((path) => notTakenIn(path, store.records)));

  const settings: Settings = {
    ...run.settings,
    assignment: identityOf(assignment),
    isWhole: !plan.isPartial,
    unfinished,
    // Moodle's has only one, whose title changes with the language.
    column: roster && roster.platform !== 'moodle' ? roster.title : run.settings.column,
  };
  // In this order, no record is ever without settings, and no download is ever wrongly said to be in.
  writeSettings(folder, { ...settings, unfinished: begun });
  store.beginIntake();
  writeSettings(folder, settings);
  const hasMarks = marksPaths(folder, settings).some(existsSync);
  if (!isAside) {
    if (!hasMarks) writeWhole(ownMarksPath(folder), blankMarks(store.records, assignment));
    keepMarks(folder, settings);
  }
  return {
    intake,
    said,
    settings,
    stamp: hasMarks ? stamp : staffFilesStamp(folder, settings),
    remarks: [...remarks, ...said.remarks, ...unreadMarksIn(folder, settings)],
  };
}

function notTakenIn(path: string, records: StudentRecord[]): Objection {
  const advice = `Give it again, or drop it with --forget ${shellWord(path)}`;
  return {
    text: `a run on ${path} stopped before that download had been read, and it may hold newer work. ${advice}`,
    holds: records.map(({ slug }) => slug),
  };
}

function studentNamed(word: string, records: StudentRecord[]): StudentRecord {
  // A team is forgotten by its own name, never by a member's.
  const owners = records.map((own) => ({ ...own, members: own.members?.length === 1 ? own.members : [] }));
  const found = new Directory(owners).find(word, '');
  if (!('slug' in found)) throw new UsageError(`--forget: ${found.why}\nIt takes ${forgettable()}.`);
  return records.find(({ slug }) => slug === found.slug) as StudentRecord;
}
