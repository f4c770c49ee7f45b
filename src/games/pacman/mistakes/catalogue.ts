import { GHOST_MISTAKES } from './ghosts.ts';
import type { Mistake } from './mistake.ts';
import { PACMAN_MISTAKES } from './pacman.ts';
import { POWER_MISTAKES } from './power.ts';
import { SETUP_MISTAKES } from './setup.ts';

/** Of two mistakes that explain a program equally well, the earlier is named. */
export const CATALOGUE: Mistake[] = [...SETUP_MISTAKES, ...PACMAN_MISTAKES, ...GHOST_MISTAKES, ...POWER_MISTAKES];
