export * as z from 'zod';
export { defineGame } from '../api/game.ts';
