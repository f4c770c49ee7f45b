import type { Game } from '../../api/game.ts';
import { maze } from '../../games/maze/index.ts';
import { pacman } from '../../games/pacman/index.ts';

/** The first is the default. Each has its assignment in `cases/<name>`. */
export const BUILT_IN_GAMES: Game[] = [pacman, maze];

export const BUILT_IN_NAMES = BUILT_IN_GAMES.map(({ name }) => name);
