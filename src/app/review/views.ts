// What the server tells the page. Browser code imports it, so it needs nothing of Node's.
import type { Report } from '../../core/marking/report-fields.ts';
import type { Change } from './changes.ts';

export interface ClassView {
  /** Changes whenever anything below, or any student's view, does. */
  version: string;
  title: string;
  marker: string;
  items: ItemView[];
  students: QueueRow[];
  /** What is wrong in the staff's files, and holds back nobody in particular. */
  problems: string[];
  canPlay: boolean;
  takesHints: boolean;
}

export interface ItemView {
  id: string;
  mark: string;
  points: number;
  text: string;
  /** How many students have it. */
  uses: number;
  problem?: string;
}

export interface QueueRow {
  slug: string;
  name: string;
  /** As the gradebook has it, where that differs. */
  fullName?: string;
  id: string;
  total: number | null;
  /** In a few words each. Empty once the grade is final. */
  needs: string[];
  markers: string[];
}

/** How far the pages and tables have followed the marks. */
export interface Progress {
  state: 'updating' | 'current' | 'failed' | 'partial';
  /** What the last run printed. */
  output: string;
  /** The files in the results that can be fetched now. */
  files: string[];
}

/** The answer to a poll, which leaves out a class that the page has already. */
export interface News {
  class?: ClassView;
  progress: Progress;
}

export interface StudentView {
  slug: string;
  id: string;
  fullName?: string;
  /** Stands for the work on show. A change carries it, so that none lands on work that the marker has not seen. */
  about: string;
  /** The staff's: with hidden scenarios and mending edits. */
  report: Report;
  /** Pairs of a hidden check's id and the name that the student saw. */
  aliases: [string, string][];
  /** What keeps the grade from being final, beyond the report's questions. */
  holds: string[];
  /** A new hint or choice of work has yet to be graded. */
  isRegrading: boolean;
  entries: EntryView[];
  /** This marker's own row, by column. */
  own: Record<string, string>;
  /** For each mark, the number and items that this marker would change: their own, or else those that count. */
  marks: Record<string, { start: string; items: string[] }>;
  lineComments: LineCommentView[];
  /** The student's hint file, if there is one. */
  hints?: string;
  /** What `use` could name. */
  choices: string[];
}

export interface EntryView {
  column: string;
  topic: string;
  token: string;
  text: string;
  /** The marker, or else the file. */
  by: string;
  when?: string;
  isMine: boolean;
  isDisputed: boolean;
  /** Who set it aside. */
  overruledBy?: string;
  isOverruledByMe: boolean;
}

export interface LineCommentView {
  file: string;
  line: number;
  code: string;
  text: string;
  by: string;
  isMine: boolean;
}

export interface SourceView {
  files: { path: string; text: string }[];
  /** What is not shown, and why. */
  notes: string[];
}

export interface Saved {
  student: StudentView;
  class: ClassView;
  /** The change that takes it back. Missing if nothing changed. */
  undo?: Change;
}
