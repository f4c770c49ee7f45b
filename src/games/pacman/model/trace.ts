import type { Glyphs, Replacement, Replay, Frame as RuleFrame, Script } from '../../../../reference/pacman/index.ts';
import type { RunOptions } from '../../../api/model.ts';
import type { Observation, RuleEvent } from '../../../api/trace.ts';
import type { Frame } from '../../../api/transcript.ts';
import type { Comparison, Trial } from '../../../api/trial.ts';
import { type Lab, replayIn, withMistakes } from '../lab.ts';
import type { KnownMistake } from '../mistakes/mistake.ts';

export interface PacmanTrace extends Omit<Replay, 'frames'> {
  frames: Frame[];
  /** How the frames are drawn, which a mistake may have changed. */
  glyphs: Glyphs;
}

export type PacmanTrial = Trial<Script, PacmanTrace>;
export type PacmanComparison = Comparison<PacmanTrace>;

/** Where our driver does more or less than the protocol asks, the reference has to do the same. */
export interface DriverObservation extends Observation {
  /** The state was set to onGoing before the first turn. */
  mendsState?: boolean;
  /** MoveGhosts was left out of each turn. */
  withoutGhosts?: boolean;
}

const NO_GHOST_MOVES: Replacement = () => ({ moveGhosts: () => {} });

/** `reading` is a replacement that the handout allows. */
export function traceOf(
  script: Script,
  lab: Lab,
  { mistakes = [], observation, stopAt }: RunOptions<KnownMistake> = {},
  reading?: Replacement,
): PacmanTrace {
  const { mendsState, withoutGhosts }: Partial<DriverObservation> = observation ?? {};
  const replacements = mistakes.map(({ replace }) => replace);
  const mistaken = withMistakes(lab, mistakes);
  if (withoutGhosts) replacements.push(NO_GHOST_MOVES);
  if (reading) replacements.push(reading);
  const played = replayIn(mistaken, script, {
    replacements,
    mendsState,
    stopAt: stopAt && (({ rows }, turn) => stopAt(rows, turn)),
  });
  if (mistakes.length === 0) numberCalls(played.events[0] ?? []);
  return { ...played, frames: played.frames.map(toFrame), glyphs: mistaken.glyphs };
}

/** Each call fires one `add-` rule, unless it brings a ghost too many. */
function numberCalls(setup: RuleEvent[]): void {
  let call = -1;
  for (const event of setup) {
    if (event.rule.startsWith('add-') || event.details[0] === 'beyond') call++;
    event.call = call;
  }
}

function toFrame({ rows, score, food, state }: RuleFrame): Frame {
  return { rows, facts: { score, food, state } };
}
