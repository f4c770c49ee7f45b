import type { Limits } from './limits.ts';

/** The keys of assignment.yaml that a game owns. */
export interface GameSettings {
  /** All that changes how the reference plays. A golden goes stale when they change. */
  constants: object;
  /** Rules whose points the game's own code may give, in place of a line under `points`. Each needs one or the other. */
  ownPoints?: { id: string; part: string; points?: number }[];
}

/** A rule's points in one part. A rule may have a share in several parts. */
export interface Share {
  id: string;
  part: string;
  maxPoints: number;
}

/** What a game sees of an assignment. */
export interface AssignmentView<Settings extends GameSettings = GameSettings> {
  gameName: string;
  folder: string;
  isBuiltIn: boolean;
  /** The game's parts, in order. */
  parts: string[];
  /** Each rule's sentence, by id, with the course's own numbers. */
  statements: Record<string, string>;
  shares: Share[];
  /** Marks that a person gives, by name. */
  manual: Record<string, number>;
  /** The same, beyond the assignment's total. */
  extraCredit: Record<string, number>;
  limits: Limits;
  /** The paths of the course's own files, which are supplied to a submission that lacks them. */
  provided: string[];
  /** Files that lie among those and are supplied to nobody, since they would give the model solution away. */
  withheld?: string[];
  settings: Settings;
}

/** The title of a scenario that is about one rule. */
export function titleFor(rule: string, { statements }: AssignmentView): string {
  return (statements[rule] ?? rule).replace(/\.$/, '');
}
