// Browser code imports these, so this file imports nothing.

export interface Side {
  name: string;
  /** Missing for earlier work. */
  slug?: string;
}

export interface Pair {
  /** The same from run to run, and safe in a URL. */
  id: string;
  a: Side;
  b: Side;
  similarity: number;
  /** A sentence for each rare wrong behaviour that both have. */
  shared: string[];
}

/** Lines from 1, inclusive. */
export interface Span {
  file: string;
  from: number;
  to: number;
}

export interface SourceFile {
  path: string;
  text: string;
}

export interface Comparison extends Pair {
  files: { a: SourceFile[]; b: SourceFile[] };
  /** In the order of `a`'s files and lines. */
  matches: { a: Span; b: Span }[];
}
