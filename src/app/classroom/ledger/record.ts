import type { Identity } from '../student.ts';
import type { Summary } from './summary.ts';

export const LEDGER_VERSION = 2;

/** All that a machine grade depends on. A rerun grades again only if one of them has changed. */
export interface Inputs extends Record<'submission' | 'hints' | 'cases' | 'rubric' | 'compiler' | 'version', string> {
  /** Which version within the submission. */
  choice?: string;
}

/** One thing that a student handed in. Its files are kept under its hash. */
export interface KeptHandIn
  extends Pick<Identity, 'isMarkedLate' | 'submitted' | 'sequence' | 'attachments' | 'doubts' | 'task'> {
  hash: string;
  /** The download that last held it, from the results folder. */
  from: string;
}

/** What the downloads have said of a student. */
export interface Arrivals extends Pick<Identity, 'key' | 'name' | 'id' | 'isAnonymous' | 'members'> {
  /** The name of this student's files. */
  slug: string;
  /** What earlier downloads called them, and the marks may still. */
  formerNames?: string[];
  /** In order of arrival. Empty if their record was lost. */
  handIns: KeptHandIn[];
  /** The index of the one that counts. */
  current: number;
  /** The index of an earlier one that another download has brought back, with nothing to tell which is newer. */
  rival: number | null;
  /** Why their files in the last download could not be read, through no fault of theirs. */
  unread: string | null;
}

export interface StudentRecord extends Arrivals {
  formatVersion: typeof LEDGER_VERSION;
  /** Missing until the machine has given a grade. */
  inputs?: Inputs;
  /** The hash of the stored report. */
  reportSeal?: string;
  /** That report was made while the sanitizers did not work, and so left points pending. */
  lackedSanitizers?: boolean;
  /** Every machine grade so far, oldest first. */
  history: { at: string; score: number | null; status: string; because: string[] }[];
  /** Why the last attempt failed on our side. Any earlier grade is still shown. */
  failure?: string;
  /** The hand-in that the class's tables last showed, which is the one that staff have before them. */
  shown?: string;
  /** The version or copy of it that they showed. */
  shownChoice?: string;
  /** The hand-in that each word from staff was about. Never forgotten, so that no slip can clear a flag. */
  ties: Record<string, string>;
  /** The copy that `use` named, kept in case its folder goes. */
  patched?: { use: string; hash: string };
  /** The numbers that have gone into a gradebook. */
  given: number[];
  /** Those that have gone into a column of marks by hand, by the names of its marks. */
  givenMarks?: Record<string, number[]>;
  /** The student's report as last written, a hash of all that went into it, and one of the files. */
  published?: { hash: string; pages: string; isMarked: boolean; summary: Summary };
}

/** Stands for a hand-in of which nothing is known, so that no decision is taken to be about the present one. */
export const UNKNOWN_HAND_IN = 'unknown';

export function newRecord(who: Pick<Arrivals, 'key' | 'name' | 'id' | 'slug'>): StudentRecord {
  const nothingYet = { handIns: [], current: 0, rival: null, unread: null, history: [], ties: {}, given: [] };
  return { formatVersion: LEDGER_VERSION, ...who, ...nothingYet };
}

export function currentHandIn({ handIns, current }: Arrivals): KeptHandIn | undefined {
  return handIns[current];
}

/** Without the id that tells namesakes apart. */
export function ownName({ name, id }: Pick<Arrivals, 'name' | 'id'>): string {
  return id && name.endsWith(`_${id}`) ? name.slice(0, -id.length - 1) : name;
}
