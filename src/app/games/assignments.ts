// Nothing here is remembered between calls, so a long-lived caller of the library always sees the files as they are.

import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { UsageError } from '../../api/errors.ts';
import type { Game } from '../../api/game.ts';
import { findName, listed, shellWord, unknownName } from '../../api/words.ts';
import { ASSIGNMENT_FILE, type Assignment, type LoadedGame, readAssignment } from '../../core/assignment.ts';
import type { YamlFile } from '../../core/yaml-file.ts';
import { packagePath } from '../../host/package.ts';
import { BUILT_IN_GAMES, BUILT_IN_NAMES } from './built-in.ts';
import { loadGameModule } from './game-module.ts';

/**
 * An assignment that the user named: `pacman`, or a course's folder (a path with a `/` in it). Only such a one may
 * bring a game of its own, and not from inside `handedIn`, the paths that hold students' work.
 */
export function loadAssignment(nameOrFolder: string, handedIn: string[] = []): Assignment {
  const folder = folderOf(nameOrFolder);
  return readAssignment(folder, (named, file) =>
    isModulePath(named) ? loadGameModule(folder, named, handedIn) : builtInGame(named, file),
  );
}

/** An assignment that a file led to. It may be anyone's, so its code is never run. */
export function loadUnaskedAssignment(folder: string): Assignment {
  return readAssignment(folder, (named, file) => {
    if (!isModulePath(named)) return builtInGame(named, file);
    const advice = `If it is your course's, add --assignment ${shellWord(folderArgument(folder))}`;
    file.complain(['game'], `${named} is code, which is run only when you ask for it. ${advice}`);
    return undefined;
  });
}

/** The nearest folder at or above the path that has an assignment.yaml. */
export function enclosingFolder(path: string): string | undefined {
  const folder = resolve(path);
  if (existsSync(join(folder, ASSIGNMENT_FILE))) return folder;
  return dirname(folder) === folder ? undefined : enclosingFolder(dirname(folder));
}

export function enclosingAssignment(path: string): Assignment | undefined {
  const folder = enclosingFolder(path);
  return folder === undefined ? undefined : loadUnaskedAssignment(folder);
}

/** The assignment that was named, or the one whose folder holds the given cases. */
export function statedAssignment(
  options: { assignment?: string; cases?: string[] },
  handedIn: string[] = [],
): Assignment | undefined {
  if (options.assignment) return loadAssignment(options.assignment, handedIn);
  return options.cases?.[0] ? enclosingAssignment(options.cases[0]) : undefined;
}

/** For a command that takes paths of scenarios: giving a course's folder as the only one names that course. */
export function courseAmong(paths: string[]): string | undefined {
  const [only, ...others] = paths;
  return only && others.length === 0 && existsSync(join(only, ASSIGNMENT_FILE)) ? resolve(only) : undefined;
}

export function defaultAssignment(): Assignment {
  return loadAssignment(BUILT_IN_NAMES[0] ?? '');
}

/** A folder as `--assignment` takes it. */
export function folderArgument(folder: string): string {
  const path = relative('.', folder);
  return path.startsWith('../') ? path : `./${path}`;
}

export function namesFolder(nameOrFolder: string): boolean {
  return nameOrFolder.includes('/') || nameOrFolder === '.';
}

export function folderOf(nameOrFolder: string): string {
  if (namesFolder(nameOrFolder)) {
    const folder = resolve(nameOrFolder.endsWith(ASSIGNMENT_FILE) ? dirname(nameOrFolder) : nameOrFolder);
    if (!existsSync(join(folder, ASSIGNMENT_FILE)))
      throw new UsageError(
        `${nameOrFolder}: no ${ASSIGNMENT_FILE} there${/\.zip$/i.test(folder) ? '; unpack the zip, and name its folder' : ''}`,
      );
    return folder;
  }
  const name = findName(nameOrFolder, BUILT_IN_NAMES);
  if (name) return packagePath('cases', name);
  if (nameOrFolder === 'program')
    throw new UsageError(
      'a plain program is graded by a course\'s folder, such as ./course; "grade init program" makes one',
    );
  throw new UsageError(
    `${unknownName('assignment', nameOrFolder, BUILT_IN_NAMES)} (a course's folder needs a /, as in ./${nameOrFolder})`,
  );
}

function isModulePath(named: string): boolean {
  return named.includes('/');
}

function builtInGame(named: string, file: YamlFile): LoadedGame | undefined {
  const game = BUILT_IN_GAMES.find(({ name }) => name === named.toLowerCase());
  if (game) return hasOthersKeys(game, file) ? undefined : { game, gameFiles: {} };
  const advice = `a course's own game needs a /, as in ./${named.includes('.') ? named : 'game.js'}`;
  file.complain(
    ['game'],
    `${unknownName(
      'game',
      named,
      BUILT_IN_GAMES.map(({ name }) => name),
    )} (${advice})`,
  );
  return undefined;
}

/** Complains of each key that only another game takes. It is no misspelling, so the nearest name would mislead. */
function hasOthersKeys(game: Game, file: YamlFile): boolean {
  const own = Object.keys(game.settings.shape);
  for (const key of Object.keys(file.data ?? {}).filter((one) => !findName(one, own))) {
    const other = BUILT_IN_GAMES.find(({ settings }) => findName(key, Object.keys(settings.shape)));
    if (other)
      file.complain([key], `"${key}" is for ${other.name}, not ${game.name}, whose own keys are ${listed(own)}`);
  }
  return file.problems.length > 0;
}
