/** What a game looks like from outside, in words that every game shares. */

export interface Frame {
  /** One character a cell. */
  rows: string[];
  /** Such as the score and the state, in the order to show them. */
  facts: Record<string, string | number>;
}

/** What a character of a frame stands for. */
export interface LegendEntry {
  glyph: string;
  meaning: string;
}

/** The way that something on the board faces, which its character does not show. */
export interface Heading {
  row: number;
  column: number;
  direction: 'up' | 'down' | 'left' | 'right';
}

export interface Transcript {
  setup: { call: string; result?: string }[];
  /** The first frame follows the setup and has no input. */
  turns: { input?: string; frame: Frame; rules?: string[] }[];
}

export function factsLine(frame: Frame): string {
  return Object.entries(frame.facts)
    .map(([name, value]) => `${name} ${value}`)
    .join('  ');
}

export function frameLines(frame: Frame): string[] {
  return [...frame.rows.map((row) => `|${row}|`), factsLine(frame)];
}

export function turnHeading(turn: number, input: string | undefined): string {
  return input === undefined
    ? 'start'
    : `turn ${turn}: ${/^\S+$/.test(input) && !input.startsWith('"') ? input : JSON.stringify(input)}`;
}

/** A fact as it is written: a whole number, or a word. */
export function factValue(word: string): string | number {
  return /^-?\d+$/.test(word) ? Number(word) : word;
}
