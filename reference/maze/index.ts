export * from './enemies.ts';
export * from './engine.ts';
export * from './generate.ts';
export * from './grid.ts';
export * from './moves.ts';
export * from './world.ts';
