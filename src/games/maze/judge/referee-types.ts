import type { Script } from '../../../../reference/maze/index.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import type { Hints } from '../hints.ts';
import type { Settings } from '../settings.ts';
import type { Observation, PlayRecord } from './observation.ts';

export interface RefereeTask {
  settings: Settings;
  limits: ProcessLimits;
  hints: Hints;
  /** Seeded scenarios to play besides the referee's own games. */
  scripts: Script[];
}

export interface RefereeResult {
  observations: Observation[];
  /** What the referee worked out, in a hint file's terms. */
  learnt: Hints;
  record?: PlayRecord;
  /** Why the game could not be played. */
  obstacle?: { message: string; doesNotRun: boolean };
}
