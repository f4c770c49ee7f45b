import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isCompilable } from '../../api/submission.ts';
import type { Assignment } from '../../core/assignment.ts';
import { findFiles, isWithin } from '../../host/files.ts';
import { languageOf } from '../../host/submission/scripts.ts';
import { isProgram } from './model.ts';

/** None where the assignment has no model, or it is not there. */
export function modelFilesOf(assignment: Assignment): string[] {
  const path = modelPlaceOf(assignment);
  return path === undefined ? [] : findFiles(path, () => true).filter(existsSync);
}

/**
 * The provided files that would give the model away: its own, under any name or link, and copies that add up to all of
 * its code. A copy of some of it is what a course hands out on purpose, such as a header or a `main`.
 */
export function providedFromModel(assignment: Assignment): string[] {
  const place = modelPlaceOf(assignment);
  if (place === undefined) return [];
  const provided = assignment.provided.filter(existsSync);
  const own = modelFilesOf(assignment);
  const code = own.filter((path) => isCompilable(path) || languageOf({ path, bytes: readFileSync(path) }));
  const texts = (code.length > 0 ? code : own).map(textOf);
  const copies = provided.filter((path) => texts.includes(textOf(path)));
  const isWhole = texts.every((text) => copies.some((path) => textOf(path) === text));
  const inodes = own.filter((path) => isWithin(realpathSync(path), realpathSync(place))).map(inodeOf);
  return provided.filter((path) => inodes.includes(inodeOf(path)) || (isWhole && copies.includes(path)));
}

function modelPlaceOf(assignment: Assignment): string | undefined {
  if (!isProgram(assignment) || assignment.settings.model === undefined) return undefined;
  const path = resolve(assignment.folder, assignment.settings.model);
  return existsSync(path) ? path : undefined;
}

function textOf(path: string): string {
  return readFileSync(path, 'latin1').replace(/\s+/g, '');
}

function inodeOf(path: string): string {
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}
