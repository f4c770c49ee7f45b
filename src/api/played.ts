// A person plays a student's own program. Browser code imports these, so they may need none of Node's types.

export const MOST_LINES_PLAYED = 2000;

/** A game from its start. The same request gives the same screens. */
export interface PlayRequest {
  seed: number;
  /** All that has been typed so far. */
  lines: string[];
  /** For a plain program. */
  args?: string[];
  /** For a plain program: the input ends after these lines, as with Ctrl-D. */
  endsInput?: boolean;
  /**
   * The id of the report's check that is played again. For Maze it brings the referee's clock and seeding. For a plain
   * program it brings the scenario's arguments, files and input, which is typed before `lines`.
   */
  check?: string;
}

export interface Played {
  /** Plain text. The first has no input; lines that the program never read have no screen. */
  screens: { input?: string; text: string }[];
  /** A sentence, once the program has ended, crashed, hung or flooded. */
  ending?: string;
  /** Why it cannot be played at all, such as the compiler's message. */
  problem?: string;
  /** Something that the person should know, though the game can go on. */
  note?: string;
}

/** How the referee played a game, where a check's `setup` and `inputs` do not say it all. */
export interface Retake {
  /** All that was typed, with the answers to pauses. */
  lines: string[];
  /** How far the game's clock moved before each line. */
  delaysMs: number[];
  /** False where only the game itself seeded `rand`. */
  seedsRand: boolean;
}
