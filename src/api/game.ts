import type { AssignmentView, GameSettings } from './assignment.ts';
import type { Examination, Keys } from './examination.ts';
import type { Evidence, Findings } from './findings.ts';
import type { Model } from './model.ts';
import type { PlayRequest } from './played.ts';
import type { Scenario, ScenarioFile } from './scenario.ts';
import type { Submission, SubmittedFile } from './submission.ts';
import type { Transcript } from './transcript.ts';

export interface Rule<Settings = GameSettings> {
  id: string;
  /** In a sentence for students, with the course's own numbers. */
  statement(settings: Settings): string;
}

/** How a game's scenarios are written in YAML. */
export interface ScenarioFormat<Script, Settings, Fields> {
  /** Its own keys, beside `title`, `rules` and the others that every scenario has. */
  fields: Keys<Fields>;
  /** Makes a script of the valid fields, and complains to the file of anything wrong, an unmet `expect` included. */
  read(
    fields: Partial<Fields>,
    file: ScenarioFile,
    settings: Settings,
  ): { script: Script; scored: boolean; warnings: string[] } | undefined;
  /** The fields from which `read` gives the same script. */
  write(script: Script, settings: Settings): Record<string, unknown>;
}

/** What `grade play` needs in order to grow a script one key at a time. */
export interface Playing<Script = unknown, Settings extends GameSettings = GameSettings> {
  /** Such as `w a s d move, i waits`. */
  help: string;
  /** An input is typed and entered, since some are longer than a key. */
  readsLines?: boolean;
  /** A board for when no scenario is given. */
  opening(settings: Settings): Script;
  /** The script with one more input; nothing if the key, or the word up, down, left or right, means nothing. */
  withKey(script: Script, key: string): Script | undefined;
  /** The script less its last input. */
  withoutLastInput(script: Script): Script;
  isOver(script: Script, settings: Settings): boolean;
  /** The rule that the game as played is most likely about. */
  subjectOf(script: Script, settings: Settings): string;
}

export type PlayedWork<Settings extends GameSettings = GameSettings> = Pick<
  Examination<unknown, Settings>,
  'submission' | 'assignment' | 'launcher'
>;

/** A line that a program read, and all that it printed until it wanted the next. The first has no input. */
export interface Exchange {
  input?: string;
  output: string;
}

/** The check that a request plays again. */
export interface Origin<Script = unknown> {
  evidence: Evidence;
  /** Of its scenario. */
  script(): Promise<Script>;
}

/** Declared as a method, so that a game with scripts of its own is still a `Game`. */
interface Playable<Script> {
  play(request: PlayRequest, origin?: Origin<Script>): Promise<{ exchanges: Exchange[]; ending?: string }>;
}

/** Runs a student's program from its start. Calls may overlap. `ending` completes "The program …". */
export type Play<Script = unknown> = Playable<Script>['play'];

/** By path, with `/` between folders. */
export type Files = Record<string, string | Uint8Array>;

/** What a game puts in the kit for students. */
export interface Kit {
  /** Under `provided/`, in place of the course's files of those names, or under `template/`. */
  files: Files;
  /** Markdown for the README: what the student is to write. */
  manual: string;
  /** For the staff who export it. */
  notes?: string[];
}

/** A game as a judge that only compares text can grade it. */
export interface TextJudge {
  /** Compiled with the student's files; they lie in a folder of their own. */
  files: Files;
  /** The compiler's arguments, given those two folders. */
  compileFlags(studentFolder: string, ownFolder: string): string[];
  /** One for each share of the rubric. */
  cases: { name: string; input: string; output: string; points: number; hidden: boolean }[];
}

/** For a game with no reference: the course's model solution gives the goldens, and each scenario is a rule of its own. */
export interface Recorded<Script = unknown> {
  /** A golden, after its heading. No line may end in a blank. */
  goldenLines(transcript: Transcript): string[];
  /** `fail` is given the index of the line at fault. */
  readGolden(lines: string[], script: Script, fail: (index: number, message: string) => never): Transcript;
}

/** Declared as a method, so that a game with settings of its own is still a `Game`. */
interface EntryPoints<Settings> {
  choose(files: SubmittedFile[], settings: Settings): string;
}

/** Facts about one game. The commands belong to the grader, and are the same for every game. */
export interface Game<Script = unknown, Settings extends GameSettings = GameSettings, Fields = object> {
  name: string;
  /** The headings under `points` in assignment.yaml, in order. */
  parts: string[];
  rules: Rule<Settings>[];
  /** Its own keys in assignment.yaml. */
  settings: Keys<Settings>;
  scenario: ScenarioFormat<Script, Settings, Fields>;
  /** Any settings besides `constants` that change a transcript, so that goldens go stale with them. Nothing at their defaults. */
  departures?(settings: Settings): object | undefined;
  /** In place of a reference. `rules` is then empty, and assignment.yaml has no `points`. */
  recorded?: Recorded<Script>;
  /** What the reference does. A script is plain JSON. */
  replay(script: Script, settings: Settings): Transcript;
  /** Judges a submission. It starts every process through the launcher that it is given, and gives no score. */
  examine(examination: Examination<Script, Settings>): Promise<Findings>;
  /** Brings generated games, `fuzz`, `audit` and `record --from`. `fromModel` gives `replay` and `examine` too. */
  model?(settings: Settings): Model<Script>;
  /** Brings `grade play`. */
  playing?: Playing<Script, Settings>;
  /** The keys of the file in which staff tell `examine` how to read one submission. */
  hintFields?: Keys<unknown>;
  /** Lets staff play a student's program: builds it as `examine` does, calls `use`, and then removes what was built. */
  withPlayable?<Result>(work: PlayedWork<Settings>, use: (play: Play<Script>) => Promise<Result>): Promise<Result>;
  /** Brings `grade export joj`. */
  textJudge?(scenarios: Scenario<Script>[], assignment: AssignmentView<Settings>): TextJudge;
  /** The names of the files that students hand in, so that Canvas's renaming of them can be undone. */
  expectedFiles?: string[];
  /** The function that every C++ submission defines, by which versions of the work are found. Otherwise `main`. */
  entryPoint?: string | EntryPoints<Settings>['choose'];
  /** The files that a submission may lack, where they follow the settings. Otherwise they are as the course has them. */
  provided?(assignment: AssignmentView<Settings>): SubmittedFile[];
  /** For `grade export student`. */
  kit?(assignment: AssignmentView<Settings>): Kit;
  /** How much a submission looks like this game's, from 0. Asked only of built-in games, when none is named. */
  recognises?(submission: Submission): number;
  /** A fainter sign in a file's name or bytes, as in work that is barely begun. Asked when no game recognises it. */
  isHintedBy?(file: SubmittedFile): boolean;
}

/** Infers the types of a game's script, settings and scenario fields, and holds its members to them. */
export function defineGame<Script, Settings extends GameSettings, Fields>(
  game: Game<Script, Settings, Fields>,
): Game<Script, Settings, Fields> {
  return game;
}
