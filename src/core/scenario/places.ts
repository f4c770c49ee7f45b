// A plain program may read a YAML file of its own, or come with one for its build. Those are no scenarios.

import { join, resolve } from 'node:path';
import { UsageError } from '../../api/errors.ts';
import { isWithin } from '../../host/files.ts';
import { type Assignment, PROVIDED_FOLDER } from '../assignment.ts';
import { modelPlaceOf } from '../model-files.ts';

export function isProgramsOwn(path: string, course: Assignment | undefined): boolean {
  if (!course?.game.recorded) return false;
  return [modelPlaceOf(course), join(course.folder, PROVIDED_FOLDER)].some(
    (place) => place !== undefined && isWithin(resolve(path), place) && !isWithin(course.folder, place),
  );
}

export function refuseProgramsOwn(path: string, course: Assignment | undefined): void {
  if (isProgramsOwn(path, course))
    throw new UsageError(`${path}: no scenario can be in the model's folder or in ${PROVIDED_FOLDER}/; use tests/`);
}
