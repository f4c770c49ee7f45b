import type { Conditions } from '../../kit/console/recorder.ts';

/** The clock between two lines. It is slower for a game with a time limit, which should not end our games. */
export const PACE_MS = { usual: 1000, timed: 50 };

export const USUAL_CONDITIONS: Conditions = { seedsRand: true, delayMs: () => PACE_MS.usual };
