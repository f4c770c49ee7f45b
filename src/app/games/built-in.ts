import type { Game } from '../../api/game.ts';
import { maze } from '../../games/maze/index.ts';
import { pacman } from '../../games/pacman/index.ts';
import { program } from '../../games/program/index.ts';

/** The first is the default. */
export const BUILT_IN_GAMES: Game[] = [pacman, maze, program];

/** The built-in assignments, each in `cases/<name>`. A game with no reference has none. */
export const BUILT_IN_NAMES = BUILT_IN_GAMES.flatMap(({ name, recorded }) => (recorded ? [] : [name]));
