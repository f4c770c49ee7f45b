import { GHOST_MISTAKES } from './ghosts.ts';
import type { CatalogueEntry } from './mistake.ts';
import { PACMAN_MISTAKES } from './pacman.ts';
import { POWER_MISTAKES } from './power.ts';
import { SETUP_MISTAKES } from './setup.ts';

export const CATALOGUE: CatalogueEntry[] = [
  ...SETUP_MISTAKES,
  ...PACMAN_MISTAKES,
  ...GHOST_MISTAKES,
  ...POWER_MISTAKES,
];
