import type { OutputDifference } from '../../../api/findings.ts';
import type { Frame, Heading, LegendEntry } from '../../../api/transcript.ts';

/** Some consecutive lines of a student's file. */
export interface Quote {
  file: string;
  /** The number of the first line. */
  line: number;
  lines: string[];
  /** Empty outside any function. */
  function: string;
  /** The function has more lines than these. */
  isCut: boolean;
}

export type Exhibit =
  | { kind: 'board'; label: string; frame: Frame; against?: Frame; headings?: Heading[] }
  | { kind: 'text'; label: string; text: string }
  | { kind: 'code'; quote: Quote }
  | { kind: 'difference'; difference: OutputDifference };

export interface Note {
  label: string;
  text: string;
}

export interface OralQuestion {
  /** The student sees these. Nothing in them may come from a hidden scenario, or from what only staff are told. */
  asked: { facts: string[]; exhibits: Exhibit[]; asks: string[]; legend?: LegendEntry[] };
  answer: { title: string; exhibits: Exhibit[]; notes: Note[] };
}

/** From 0 to 1. The same for one student and one key, whatever else is asked; unrelated between students. */
export type Luck = (key: string) => number;
