import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import { messageOf, SubmissionError } from '../../api/errors.ts';
import type { Assignment } from '../../core/assignment.ts';
import type { Work } from './ledger/kept-files.ts';
import { letTimersRun } from './ledger/lock.ts';
import { isLost } from './ledger/lost.ts';
import { currentHandIn, type KeptHandIn, ownName, type StudentRecord } from './ledger/record.ts';
import type { Store } from './ledger/store.ts';
import { foldName, sharesWord } from './same-name.ts';
import type { Student } from './student.ts';

export interface Intake {
  /** The records of the download's students. */
  present: Set<StudentRecord>;
  /** Those for whom an earlier download held a newer hand-in, which still counts. */
  superseded: StudentRecord[];
}

/** Copies a download into the results. From here on, grading needs only those. */
export async function takeIn(students: Student[], from: string, store: Store, assignment: Assignment): Promise<Intake> {
  const intake: Intake = { present: new Set(), superseded: [] };
  const earlierRecordsOf = recordFinder(store.records);
  for (const student of students) {
    await letTimersRun();
    const { key, name, id, isAnonymous, members, isMarkedLate, submitted, sequence, attachments, doubts, task } =
      student;
    const record = earlierRecordsOf(student).find((known) => !intake.present.has(known)) ?? store.create(student);
    const formerNames = uniq([...(record.formerNames ?? []), record.name, record.id]);
    Object.assign(record, { key, name, id, isAnonymous, members, unread: null });
    record.formerNames = formerNames.filter((former) => former && former !== name && former !== id);
    intake.present.add(record);
    const work = await workOf(student, assignment);
    if (work instanceof Error) {
      record.unread = work.message;
      continue;
    }
    const handIn = { hash: store.files.keep(work), from, isMarkedLate, submitted, sequence, attachments, doubts, task };
    if (!add(record, handIn)) intake.superseded.push(record);
  }
  return intake;
}

/** The records that may be a student's, the likeliest first. */
function recordFinder(records: StudentRecord[]): (student: Student) => StudentRecord[] {
  const byKey = group(records, ({ key }) => foldName(key));
  const lost = group(records.filter(isLost), ({ name, id }) => foldName(id || name));
  // Canvas's attachment ids stay the same when anonymous grading ends.
  const anonymous = group(
    records.filter(({ isAnonymous }) => isAnonymous),
    (record) => currentHandIn(record)?.sequence,
  );
  return (student) => {
    const { key, name, id, sequence } = student;
    // Moodle numbers teams and participants apart, so one number may be two owners'. A person's name may change.
    const alike = (byKey.get(foldName(key)) ?? []).filter(
      (known) => !key.startsWith('moodle ') || sharesWord(ownName(known), ownName(student)),
    );
    return [
      ...alike.filter((known) => known.key === key),
      ...alike,
      ...(lost.get(foldName(id || name)) ?? []),
      ...((key.startsWith('canvas ') && sequence && anonymous.get(sequence)) || []),
    ];
  };
}

/** An error is ours, or the download's. */
async function workOf(student: Student, { limits, game }: Assignment): Promise<Work | Error> {
  try {
    return await student.load(limits.unpack, game.expectedFiles ?? []);
  } catch (error) {
    return error instanceof SubmissionError ? { refusal: error.message } : new Error(messageOf(error));
  }
}

/** False if the platform's own numbering shows it to be older than the one that counts. */
function add(record: StudentRecord, handIn: KeptHandIn): boolean {
  const current = currentHandIn(record);
  const known = record.handIns.findIndex(
    ({ hash, isMarkedLate, submitted }) =>
      hash === handIn.hash && isMarkedLate === handIn.isMarkedLate && submitted === handIn.submitted,
  );
  const index = known < 0 ? record.handIns.length : known;
  const order = Math.sign((handIn.sequence ?? Number.NaN) - (current?.sequence ?? Number.NaN));
  const isSameDownload = handIn.from === current?.from;
  if (order < 0 && (!isSameDownload || index === record.current)) {
    record.handIns[index] ??= handIn;
    return index === record.current;
  }
  // An old download given again looks just like a student who went back to their earlier work.
  const isRival = order < 0 || (known >= 0 && known !== record.current && !(order > 0) && !isSameDownload);
  record.handIns[index] = handIn;
  record.rival = isRival ? index : null;
  if (!isRival) record.current = index;
  return true;
}
