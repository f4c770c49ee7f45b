import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { UsageError } from '../errors.ts';
import type { Game, GameSettings } from '../games/game.ts';
import { GAMES } from '../games/index.ts';
import { hashOf } from '../hash.ts';
import { packagePath } from '../package.ts';
import { LIMITS_SCHEMA, type Limits } from '../process/limits.ts';
import { FORMAT_VERSION_FIELD } from '../scenario/scenario.ts';
import { throwProblems, YamlFile } from '../scenario/yaml-file.ts';
import { findName, unknownName } from '../text/words.ts';

/** A rule's points in one part. A rule may have a share in several parts. */
export interface Share {
  id: string;
  part: string;
  maxPoints: number;
}

/** A game is code; an assignment is a course's data about it. */
export interface Assignment<Settings extends GameSettings = GameSettings> {
  game: Game;
  title: string;
  folder: string;
  isBuiltIn: boolean;
  hash: string;
  shares: Share[];
  /** Marks that a person gives, by name. */
  manual: Record<string, number>;
  /** The same, beyond the assignment's total. */
  extraCredit: Record<string, number>;
  /** Text that the official compiler's version line holds. A grade from another is provisional. */
  compiler: string | undefined;
  latePerDay: number;
  limits: Limits;
  /** The keys that the game owns. */
  settings: Settings;
}

export const ASSIGNMENT_FILE = 'assignment.yaml';

export const POINTS = z.int('expected a whole number of points').min(0).max(100_000);

const COMMON_FIELDS = {
  formatVersion: FORMAT_VERSION_FIELD,
  game: z.string(),
  title: z.string().optional(),
  manual: z.record(z.string(), POINTS).default({}).describe('Marks that a person gives'),
  extraCredit: z.record(z.string(), POINTS).default({}).describe('Marks that a person may add beyond the total'),
  compiler: z.string().min(1).optional().describe('The official compiler, such as "g++ 12"'),
  latePerDay: POINTS.default(0).describe('Off the total for each day begun'),
  limits: LIMITS_SCHEMA.prefault({}),
};

type PartPoints = Record<string, Record<string, number | undefined> | undefined>;

export function assignmentFields(game: Game): typeof COMMON_FIELDS & { points: z.ZodType<PartPoints> } {
  const byRule = z.strictObject(Object.fromEntries(game.rules.map(({ id }) => [id, POINTS.optional()])));
  const points = z.strictObject(Object.fromEntries(game.parts.map((part) => [part, byRule.optional()])));
  return { ...COMMON_FIELDS, points: points.describe('Points by part, then by rule'), ...game.assignmentFields };
}

const loaded = new Map<string, Assignment>();

/** `pacman`, or a course's folder: a path with a `/` in it. */
export function loadAssignment(nameOrFolder: string): Assignment {
  const folder = folderOf(nameOrFolder);
  const assignment = loaded.get(folder) ?? readAssignment(folder);
  loaded.set(folder, assignment);
  return assignment;
}

export function enclosingAssignment(path: string): Assignment | undefined {
  const folder = resolve(path);
  if (existsSync(join(folder, ASSIGNMENT_FILE))) return loadAssignment(folder);
  return dirname(folder) === folder ? undefined : enclosingAssignment(dirname(folder));
}

function folderOf(nameOrFolder: string): string {
  if (nameOrFolder.includes('/') || nameOrFolder === '.') {
    const folder = resolve(nameOrFolder.endsWith(ASSIGNMENT_FILE) ? dirname(nameOrFolder) : nameOrFolder);
    if (!existsSync(join(folder, ASSIGNMENT_FILE)))
      throw new UsageError(`${nameOrFolder}: no ${ASSIGNMENT_FILE} there`);
    return folder;
  }
  const names = GAMES.map((game) => game.name);
  const name = findName(nameOrFolder, names);
  if (name) return packagePath('cases', name);
  throw new UsageError(
    `${unknownName('assignment', nameOrFolder, names)} (a course's folder needs a /, as in ./${nameOrFolder})`,
  );
}

function readAssignment(folder: string): Assignment {
  const file = new YamlFile(join(folder, ASSIGNMENT_FILE));
  const named = String(file.peek('game') ?? '');
  const game = GAMES.find(({ name }) => name === named.toLowerCase());
  if (file.data && !game)
    file.complain(
      ['game'],
      unknownName(
        'game',
        named,
        GAMES.map(({ name }) => name),
      ),
    );
  const fields = game && file.read(assignmentFields(game));
  throwProblems(file.problems);
  const { title, points, manual, extraCredit, compiler, latePerDay, limits, ...settings } = fields as Required<
    NonNullable<typeof fields>
  >;
  const shares = Object.entries(points).flatMap(([part, byRule]) =>
    Object.entries(byRule ?? {}).flatMap(([id, maxPoints]) =>
      maxPoints === undefined ? [] : [{ id, part, maxPoints }],
    ),
  );
  if (shares.length === 0) throw new UsageError(`${file.path}:1:1: "points" names no rule`);
  return {
    game: game as Game,
    title: title ?? named,
    folder,
    isBuiltIn: folder === packagePath('cases', named),
    hash: hashOf(JSON.stringify(fields)),
    shares,
    manual,
    extraCredit,
    compiler,
    latePerDay,
    limits,
    settings: settings as unknown as GameSettings,
  };
}
