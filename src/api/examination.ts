import type * as z from 'zod';
import type { AssignmentView, GameSettings } from './assignment.ts';
import type { Launcher } from './launcher.ts';
import type { Scenario } from './scenario.ts';
import type { Submission } from './submission.ts';

/** The keys that a YAML file may have: a zod object. */
export type Keys<Values> = z.ZodType<Values> & { shape: z.ZodRawShape };

/** All that a game is given in order to judge one submission. */
export interface Examination<Script = unknown, Settings extends GameSettings = GameSettings> {
  submission: Submission;
  assignment: AssignmentView<Settings>;
  scenarios: Scenario<Script>[];
  /** The scenarios before any filter, whose goldens say where the course departs from the reference. By default, `scenarios`. */
  suite?: Scenario<Script>[];
  /** False under `--filter` or `--cases`: only the rules that the scenarios are about count. */
  isWholeSuite: boolean;
  /** The report will be read on another machine, in the student's own folder: a replay may name no path of this one. */
  isHandedBack?: boolean;
  launcher: Launcher;
  /** A file in which staff tell the game how to read this submission. */
  hints?: { path: string; read<Hints>(keys: Keys<Hints>): Hints };
  /** Says how many games went wrong, hidden ones aside, before the slower search for why. */
  onFailures?(games: number): void;
  /** The command that prints a scenario's frames. */
  showCommand(scenario: Scenario<Script>): string;
}
