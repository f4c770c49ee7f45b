import type { Transcript } from './transcript.ts';

export interface Golden {
  /** `reference`, or `program <name> <hash>`. */
  origin: string;
  /** Of the parsed scenario and the game's constants. */
  scenarioHash: string;
  transcript: Transcript;
}

export interface Scenario<Script = unknown> {
  /** Its path from the suite's folder, less the extension. */
  id: string;
  /** Empty for a generated game. */
  path: string;
  title: string;
  /** What it judges, not all that it touches. */
  rules: string[];
  hidden: boolean;
  scored: boolean;
  script: Script;
  /** Of the script and the constants: all that decides its transcript. */
  hash: string;
  /** Why it may be unfair to judge by. */
  warnings: string[];
  /** Where each scenario is a rule of its own. */
  points?: number;
  /** Only where it differs from what the reference gives, or there is no reference. */
  golden?: Golden;
}

/** Begins the id of a scenario that comes from a seed. */
export const GENERATED = 'generated/';

/** A game that no file holds. */
export function generatedScenario<Script>(script: Script, id: string): Scenario<Script> {
  const title = 'A generated game plays as the reference does';
  return { id, path: '', title, rules: [], hidden: false, scored: true, script, hash: '', warnings: [] };
}

export function isGenerated({ path }: Scenario): boolean {
  return path === '';
}

/** The keys that lead to a value in a file. */
export type Path = readonly PropertyKey[];

/** What the reference gives in place of an `expect`: the last frame's rows, one of its facts, or the last calls' results. */
export type Actual =
  { rows: string[] } | { fact: string; value: string | number | (string | number)[] } | { results: boolean[] };

/** A scenario's file, for a game to report problems at the line where they stand. */
export interface ScenarioFile {
  readonly problems: readonly string[];
  /** A key's value as written, even if it is not valid. */
  peek(key: string): unknown;
  /** The same, with each number, truth value and blank as the text that was typed: `007` stays `007`. */
  peekText(key: string): unknown;
  /** `within` points into a block of text: its row, and the column in that row. */
  complain(path: Path, message: string, within?: { row: number; column: number }): void;
  /**
   * The reference does not do what the author expected. The scenario can still be played. `record --accept` writes
   * `actual` in its place, which is needed unless the key is `board`, `results` or a fact's own name.
   */
  unmet(path: Path, message: string, actual?: Actual): void;
}

/** The calls of a scenario's `setup`: a list, or text with a new line or `;` between calls. */
export function setupLines(setup: string | string[] | undefined): string[] {
  return typeof setup === 'string' ? setup.split(/[\n;]/).filter((line) => line.trim()) : (setup ?? []);
}
