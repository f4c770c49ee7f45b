/// <reference types="node" preserve="true" />
// `grade/game`: all that a course's own game imports. docs/architecture.md is the guide.
export * as z from 'zod';
export { extendPacman } from '../games/pacman/extension/extend.ts';
export type { PacmanChanges, PacmanHooks, PacmanView } from '../games/pacman/extension/spec.ts';
export * from '../kit/index.ts';
