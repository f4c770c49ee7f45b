import type { UnpackLimits } from '../../api/limits.ts';
import type { SubmittedFile } from '../../api/submission.ts';

export const LAYOUTS = ['canvas', 'moodle', 'gradescope', 'blackboard', 'plain'] as const;
export type Layout = (typeof LAYOUTS)[number];

/** Someone that the download names as an author of a hand-in. */
export interface Member {
  name: string;
  /** Student number, login or e-mail address. */
  ids: string[];
}

/** One file as it was uploaded to Canvas. */
export interface Attachment {
  id: string;
  name: string;
}

/** What a download says of the owner of one hand-in, who may be a team. */
export interface Identity {
  /** The same from one download to the next. It begins with the layout, or with `entry` for a plain one. */
  key: string;
  name: string;
  /** The platform's number, token or login for them; empty in a plain download. */
  id: string;
  isMarkedLate: boolean;
  /** The platform hides who it is, so the id matches nobody in a gradebook. */
  isAnonymous?: boolean;
  members?: Member[];
  /** As the platform writes it. Without a zone, it is in the deadline's. */
  submitted?: string;
  /** Grows with each new hand-in by one owner, where the platform's names tell that. */
  sequence?: number;
  /** Canvas takes feedback only in reply to one of these. A text or a link is none. */
  attachments?: Attachment[];
  /** The platform's title for the assignment, where its names have one. */
  task?: string;
  /** What the names leave unclear about whose these files are. A person must look. */
  doubts?: string[];
}

export interface HandIn {
  files: SubmittedFile[];
  notes: string[];
}

export interface Student extends Identity {
  /** Reads the files only when asked, so that memory does not grow with the class. */
  load(limits: UnpackLimits, expectedNames: string[]): Promise<HandIn>;
}

/** A file that belongs to nobody. One that may be somebody's work needs a person. */
export interface Stray {
  name: string;
  /** A clause, such as "its name does not say whose it is". */
  reason: string;
  mayBeWork: boolean;
}

export interface Download {
  layout: Layout;
  /** In order of name. */
  students: Student[];
  strays: Stray[];
}
