import { Console } from 'node:console';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, extname, isAbsolute, join, relative, resolve } from 'node:path';
import { compileFunction } from 'node:vm';
import { messageOf, UsageError } from '../../api/errors.ts';
import type { Files } from '../../api/game.ts';
import { ASSIGNMENT_FILE, type LoadedGame } from '../../core/assignment.ts';
import { extendPacman } from '../../games/pacman/extension/extend.ts';
import { decodeText } from '../../host/decode.ts';
import { isWithin } from '../../host/files.ts';
import { packagePath } from '../../host/package.ts';
import * as kit from '../../kit/index.ts';
import type * as GameEntry from '../game-entry.ts';
import { checkedGame } from './game-shape.ts';
import type * as GameTools from './game-tools.ts';

const ENTRY_NAME = 'grade/game';

/**
 * Runs a course's game module and the files that it imports. Node's own loader would not do: it cannot find this
 * package from a course's folder, never forgets a module, and does not say which files it read. What is read here is
 * exactly what the suite's hash covers and what an export carries.
 */
export function loadGameModule(folder: string, named: string, handedIn: string[]): LoadedGame {
  const nodeRequire = createRequire(import.meta.url);
  const { toCommonJs, z }: typeof GameTools = nodeRequire(packagePath('dist', 'game-tools.cjs'));
  const entry: typeof GameEntry = { ...kit, extendPacman, z };
  const gameFiles: Files = {};
  const modules = new Map<string, { exports: unknown }>();
  // Standard output is the report's.
  const gameConsole = new Console(process.stderr);
  let isLoading = true;

  const importFrom = (importer: string, specifier: string): unknown => {
    if (specifier === ENTRY_NAME) return entry;
    if (isBuiltin(specifier)) return nodeRequire(specifier);
    if (!isLoading) throw new UsageError(`${importer}: import ${specifier} at the top of the file, not while playing`);
    const path = pathOf(specifier, importer, folder, handedIn);
    const known = modules.get(path);
    if (known) return known.exports;
    const bytes = readFileSync(path);
    const module = { exports: {} };
    gameFiles[relative(folder, path)] = bytes;
    modules.set(path, module);
    try {
      if (extname(path) === '.json') module.exports = JSON.parse(decodeText(bytes));
      else {
        const run = compileFunction(toCommonJs(decodeText(bytes), path), ['module', 'exports', 'require', 'console'], {
          filename: path,
        });
        run(module, module.exports, (inner: string) => importFrom(path, inner), gameConsole);
      }
    } catch (error) {
      throw error instanceof GameLoadError ? error : new GameLoadError(`${placeOf(error, path)}: ${messageOf(error)}`);
    }
    return module.exports;
  };

  const specifier = isAbsolute(named) || named.startsWith('.') ? named : `./${named}`;
  const exported = importFrom(join(folder, ASSIGNMENT_FILE), specifier);
  isLoading = false;
  return { game: checkedGame(exported, resolve(folder, named)), gameFiles };
}

/** Already says in which file it lies. */
class GameLoadError extends UsageError {}

function pathOf(specifier: string, importer: string, folder: string, handedIn: string[]): string {
  const refuse = (why: string): never => {
    throw new GameLoadError(`${importer}: ${specifier} ${why}`);
  };
  if (!specifier.startsWith('.') && !isAbsolute(specifier))
    refuse(`cannot be imported. A game imports "${ENTRY_NAME}", Node's own modules, and files in the course's folder.`);
  const path = resolve(dirname(importer), specifier);
  if (isAbsolute(specifier) || !isWithin(path, folder))
    refuse("must be a relative path inside the course's folder, or exports could not carry it");
  if (!existsSync(path) || !statSync(path).isFile()) refuse('is not a file; give its name with the extension');
  const holder = handedIn
    .filter(existsSync)
    .find((work) => isWithin(path, resolve(work)) || isWithin(realpathSync(path), realpathSync(work)));
  if (holder !== undefined)
    refuse(
      `lies in what was handed in (${holder}), so it is not run. Keep the course's folder apart from students' work.`,
    );
  return path;
}

/** The file, with the line if the error's stack or the parser gives one. */
function placeOf(error: unknown, path: string): string {
  const { stack = '', loc } = (error ?? {}) as { stack?: string; loc?: { line: number } };
  const line = loc?.line ?? /^\d+/.exec(stack.split(`${path}:`)[1] ?? '')?.[0];
  return line === undefined ? path : `${path}:${line}`;
}
