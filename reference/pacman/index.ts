export * from './constants.ts';
export { HANDOUT_GLYPHS, itemGlyph, LIVE_GHOST, PACMAN, SCARED_GHOST } from './display-rules.ts';
export * from './engine.ts';
export type { MoveOutcome } from './pacman-rules.ts';
export * from './rule-ids.ts';
export * from './rules.ts';
export * from './variants.ts';
export * from './world.ts';
