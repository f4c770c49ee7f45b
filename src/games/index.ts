import type { Game } from './game.ts';
import { maze } from './maze/index.ts';
import { pacman } from './pacman/index.ts';

export const GAMES: Game[] = [pacman, maze];
