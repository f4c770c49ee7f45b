import type * as z from 'zod';
import type { Assignment } from '../assignment/assignment.ts';
import type { Files } from '../assignment/course-files.ts';
import type { Check, Findings } from '../judge/findings.ts';
import type { Launcher } from '../process/launcher.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Transcript } from '../scenario/transcript.ts';
import type { YamlFile } from '../scenario/yaml-file.ts';
import type { Submission } from '../submission/submission.ts';

export interface GameSettings {
  /** All that changes how the reference plays. */
  constants: object;
}

export interface Rule<Settings = GameSettings> {
  id: string;
  /** In a sentence for students, with the course's own numbers. */
  statement(settings: Settings): string;
}

export interface Examination<Script = unknown, Settings extends GameSettings = GameSettings> {
  submission: Submission;
  assignment: Assignment<Settings>;
  scenarios: Scenario<Script>[];
  /** False under `--filter` or `--cases`: only the rules that the scenarios are about count. */
  isWholeSuite: boolean;
  launcher: Launcher;
  /** A file in which staff tell the game how to read this submission. */
  hints?: string;
}

export interface FuzzFinding<Script = unknown> {
  /** A name for its file. */
  name: string;
  explanation: string;
  script: Script;
  check: Check;
}

export interface Audit<Script = unknown> {
  rules: { id: string; exercisedBy: number; taggedBy: number }[];
  mistakes: number;
  survivors: { id: string; rule: string; description: string; killer: { title: string; script: Script } | undefined }[];
  /** Scenarios that can all go together without losing a kill or a case of a rule. */
  redundant: string[];
  /** Scenarios in which a rule that they name never fires. */
  mistagged: { id: string; rules: string[] }[];
}

/** What `grade play` needs in order to grow a script one key at a time. */
export interface Playing<Script = unknown, Settings extends GameSettings = GameSettings> {
  /** Such as `w a s d move, i waits`. */
  help: string;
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

/** A game as a judge that only compares text can grade it. */
export interface TextJudge {
  /** Compiled with the student's files; they lie in a folder of their own. */
  files: Files;
  /** The compiler's arguments, given those two folders. */
  compileFlags(studentFolder: string, ownFolder: string): string[];
  /** One for each share of the rubric. */
  cases: { name: string; input: string; output: string; points: number; hidden: boolean }[];
}

/** The seam between one game and everything else. */
export interface Game<Script = unknown, Settings extends GameSettings = GameSettings> {
  name: string;
  parts: string[];
  /** The names of the files that students hand in. */
  expectedFiles: string[];
  rules: Rule<Settings>[];
  /** Its own keys in a scenario and in assignment.yaml. */
  scenarioFields: z.ZodRawShape;
  assignmentFields: z.ZodRawShape;

  /** Makes a script of the valid fields, and complains to the file of anything wrong, an unmet `expect` included. */
  readScript(
    fields: Record<string, unknown>,
    file: YamlFile,
    settings: Settings,
  ): { script: Script; scored: boolean; warnings: string[] } | undefined;
  /** The fields from which `readScript` gives the same script. */
  writeScript(script: Script, settings: Settings): Record<string, unknown>;
  replay(script: Script, settings: Settings): Transcript;
  playing: Playing<Script, Settings>;
  /** Scenarios that come from a seed and not from files. */
  generatedScenarios?(settings: Settings): Scenario<Script>[];

  /** How much a submission looks like this game's: 0 for not at all. */
  recognises(submission: Submission): number;
  examine(examination: Examination<Script, Settings>): Promise<Findings>;
  /** What a course's own program does in each scenario, for `record --from`; or why it gave no transcript. */
  transcribe?(examination: Examination<Script, Settings>): Promise<(Transcript | string)[]>;
  fuzz?(
    examination: Examination<Script, Settings>,
    options: { seed: number; games: number },
  ): Promise<{ played: number; findings: FuzzFinding<Script>[] }>;
  textJudge?(scenarios: Scenario<Script>[], assignment: Assignment<Settings>): TextJudge;
  audit?(scenarios: Scenario<Script>[], settings: Settings): Promise<Audit<Script>>;
}
