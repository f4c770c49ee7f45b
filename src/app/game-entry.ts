/// <reference types="node" preserve="true" />
// `grade/game`: all that a course's own game imports. docs/architecture.md is the guide.
export * as z from 'zod';
export * from '../kit/index.ts';
