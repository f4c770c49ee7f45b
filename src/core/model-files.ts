// A course's model solution must reach no student, wherever in the course's folder it lies.

import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { partition } from 'es-toolkit';
import type { AssignmentView } from '../api/assignment.ts';
import type { Game } from '../api/game.ts';
import { isCompilable } from '../api/submission.ts';
import { findFiles, isWithin } from '../host/files.ts';
import { languageOf } from '../host/submission/scripts.ts';

type Course = Pick<AssignmentView, 'folder' | 'settings'> & { game: Game };

/** None where the assignment has no model, or it is not there. */
export function modelFilesOf(course: Course): string[] {
  const place = modelPlaceOf(course);
  return place === undefined ? [] : findFiles(place, () => true).filter(existsSync);
}

/**
 * The files that would give the model away: those in its folder, links to its code, and copies that add up to all of
 * that. A header that it shares, or a copy of its `main` alone, is what a course hands out on purpose.
 */
export function givingModelAway(paths: string[], course: Course): string[] {
  const place = modelPlaceOf(course);
  if (place === undefined || paths.length === 0) return [];
  const isInModel = (path: string): boolean => isWithin(realpathSync(path), realpathSync(place));
  const own = modelFilesOf(course);
  const known = own.filter((path) => isCompilable(path) || languageOf({ path, bytes: readFileSync(path) }));
  const code = known.length > 0 ? known : own;
  const [texts, inodes] = [code.map(textOf), code.filter(isInModel).map(inodeOf)];
  const [linked, others] = partition(
    paths.filter(existsSync),
    (path) => isInModel(dirname(path)) || inodes.includes(inodeOf(path)),
  );
  const copies = others.filter((path) => texts.includes(textOf(path)));
  const isWhole = texts.every((text) => copies.some((path) => textOf(path) === text));
  return isWhole ? [...linked, ...copies] : linked;
}

export function modelPlaceOf({ game, folder, settings }: Course): string | undefined {
  if (!game.recorded || !('model' in settings) || typeof settings.model !== 'string') return undefined;
  const path = resolve(folder, settings.model);
  return existsSync(path) ? path : undefined;
}

function textOf(path: string): string {
  return readFileSync(path, 'latin1').replace(/\s+/g, '');
}

function inodeOf(path: string): string {
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}
