import type { Game } from './game.ts';
import { pacman } from './pacman/index.ts';

export const GAMES: Game[] = [pacman];
