// The figures of docs/copying.md.
import { ranks } from './ranks.ts';
import { speed } from './speed.ts';

export const COPYING = { 'copying-ranks': ranks, 'copying-speed': speed };
