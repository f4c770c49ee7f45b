import { expect } from 'vitest';
import { canvasSheet, DUE, desk, work } from './cheap-course.ts';

export const SHEET = canvasSheet([
  ['Ada', 11, 'ada'],
  ['Ben', 12, 'ben'],
]);
export const FLAGS = ['--gradebook', 'sheet.csv', '--due', DUE];
export const says = (exitCode, words) => ({ exitCode, all: expect.stringContaining(words) });

/** Ada has 30 and Ben 20, each from a download of their own. */
export async function graded(files = {}, flags = []) {
  const at = desk({ 'one/ada/a.cpp': work(), 'two/ben/b.cpp': work('breaks move'), 'sheet.csv': SHEET, ...files });
  await at.first(['one', ...FLAGS]);
  await at.again(['two', ...flags]);
  return at;
}
