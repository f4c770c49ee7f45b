import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { difference, omitBy, pick } from 'es-toolkit';
import * as z from 'zod';
import type { AssignmentView, GameSettings, Share } from '../api/assignment.ts';
import { UsageError } from '../api/errors.ts';
import type { Files, Game } from '../api/game.ts';
import type { Scenario } from '../api/scenario.ts';
import { findFiles } from '../host/files.ts';
import { hashOf } from '../host/hash.ts';
import { packagePath } from '../host/package.ts';
import { LIMITS_SCHEMA } from '../host/process/limits.ts';
import { FORMAT_VERSION_FIELD } from './format-version.ts';
import { givingModelAway } from './model-files.ts';
import { waivedNames, waivedRules, waivedScenarios } from './waiver-names.ts';
import { failWith, throwProblems, YamlFile } from './yaml-file.ts';

/** A game, and for a course's own game its source files, by their path in the course's folder. */
export interface LoadedGame {
  game: Game;
  gameFiles: Files;
}

/** A game is code; an assignment is a course's data about it. */
export interface Assignment extends AssignmentView, LoadedGame {
  title: string;
  hash: string;
  /** Text that the official compiler's version line holds. A grade from another is provisional. */
  compiler: string | undefined;
  latePerDay: number;
  graceMinutes: number;
  showLines: boolean;
  /**
   * The rules whose points everyone gets. They are no part of `hash`, so nobody is graded again for them. A plain
   * program has the names as they are typed, until `withWaivedScenarios`.
   */
  waive: string[];
}

export const PROVIDED_FOLDER = 'provided';
export const ASSIGNMENT_FILE = 'assignment.yaml';

export const POINTS = z.int('expected a whole number of points').min(0).max(100_000);
const MINUTES = z.int('expected a whole number of minutes').min(0).max(100_000);
const NAME = z.union([z.string(), z.number()]);

const COMMON_FIELDS = {
  formatVersion: FORMAT_VERSION_FIELD,
  game: z.string().describe("A built-in game, or the course's own module, such as ./game.js"),
  title: z.string().optional(),
  manual: z.record(z.string(), POINTS).default({}).describe('Marks that a person gives'),
  extraCredit: z.record(z.string(), POINTS).default({}).describe('Marks that a person may add beyond the total'),
  waive: z
    .union([NAME, z.array(NAME)], 'expected a name, or a list such as [a, b]')
    .optional()
    .describe('Rules whose points everyone gets; for a plain program, scenarios'),
  compiler: z.string().min(1).optional().describe('The official compiler, such as "g++ 12"'),
  latePerDay: POINTS.default(0).describe('Off the total for each day begun'),
  graceMinutes: MINUTES.default(0).describe('Minutes past the deadline, and past each later day, that cost nothing'),
  showLines: z.boolean().default(true).describe('Whether students are shown the lines to look at'),
  limits: LIMITS_SCHEMA.prefault({}),
};

/** Keys added since the first release. At their defaults they stay out of the hash, which stored grades hold. */
const LATER_DEFAULTS: Record<string, unknown> = { showLines: true, graceMinutes: 0 };

type PartPoints = Record<string, Record<string, number | undefined> | undefined>;

function commonFields(game: Game): typeof COMMON_FIELDS & { points?: z.ZodType<PartPoints> } {
  if (game.recorded) return COMMON_FIELDS;
  const byRule = z.strictObject(Object.fromEntries(game.rules.map(({ id }) => [id, POINTS.optional()])));
  const points = z.strictObject(Object.fromEntries(game.parts.map((part) => [part, byRule.optional()])));
  return { ...COMMON_FIELDS, points: points.describe('Points by part, then by rule') };
}

export function assignmentFields(game: Game): z.ZodRawShape {
  return { ...commonFields(game), ...game.settings.shape };
}

export function hasOwnGame({ gameFiles }: LoadedGame): boolean {
  return Object.keys(gameFiles).length > 0;
}

/** `findGame` is given the value of `game:`, and complains to the file if there is no such game. */
export function readAssignment(
  folder: string,
  findGame: (named: string, file: YamlFile) => LoadedGame | undefined,
): Assignment {
  const file = new YamlFile(join(folder, ASSIGNMENT_FILE));
  const named = String(file.peek('game') ?? '');
  const loaded = (file.data && findGame(named, file)) ?? failWith(file.problems);
  const { game } = loaded;
  const fields = file.read(assignmentFields(game));
  const { title, points, ...common } = file.parse(z.object(commonFields(game))) ?? failWith(file.problems);
  const settings = file.parse(game.settings) ?? failWith(file.problems);
  const shares = Object.entries((points ?? {}) as PartPoints).flatMap(([part, byRule]) =>
    Object.entries(byRule ?? {}).flatMap(([id, maxPoints]) =>
      maxPoints === undefined ? [] : [{ id, part, maxPoints }],
    ),
  );
  shares.push(...ownShares(settings, shares, file, named));
  if (shares.length === 0 && !game.recorded) throw new UsageError(`${file.path}:1:1: "points" names no rule`);
  const marks = Object.keys({ ...common.manual, ...common.extraCredit });
  const rules = game.rules.map(({ id }) => id);
  const providedFolder = join(folder, PROVIDED_FOLDER);
  const provided = existsSync(providedFolder) ? findFiles(providedFolder, () => true) : [];
  const withheld = givingModelAway(provided, { game, folder, settings });
  return {
    ...loaded,
    ...pick(common, ['manual', 'extraCredit', 'latePerDay', 'graceMinutes', 'showLines', 'limits']),
    waive: game.recorded ? waivedNames(file) : waivedRules(file, { rules, marks, settings }),
    gameName: game.name,
    title: title ?? (hasOwnGame(loaded) ? game.name : named),
    folder,
    isBuiltIn: folder === packagePath('cases', named),
    hash: hashOf(JSON.stringify(omitBy(fields, (value, key) => key === 'waive' || LATER_DEFAULTS[key] === value))),
    parts: game.parts,
    statements: Object.fromEntries(game.rules.map((rule) => [rule.id, rule.statement(settings)])),
    shares,
    compiler: common.compiler,
    provided: difference(provided, withheld),
    withheld,
    settings,
  };
}

/** A plain program's rules are its scenarios, so what it waives is known only once all of them are read. */
export function withWaivedScenarios(assignment: Assignment, wholeSuite: Scenario[]): Assignment {
  if (!waivesScenarios(assignment)) return assignment;
  return { ...assignment, waive: waivedScenarios(new YamlFile(join(assignment.folder, ASSIGNMENT_FILE)), wholeSuite) };
}

export function waivesScenarios({ game, waive }: Assignment): boolean {
  return game.recorded !== undefined && waive.length > 0;
}

/** Points that are given twice must agree, so that neither is passed over in silence. */
function ownShares({ ownPoints = [] }: GameSettings, stated: Share[], file: YamlFile, module: string): Share[] {
  const shares = ownPoints.flatMap(({ id, part, points }) => {
    const line = stated.find((share) => share.id === id && share.part === part);
    if (!line && points !== undefined) return [{ id, part, maxPoints: points }];
    if (!line) file.complain(['points', part], `${id} has no points; give it some, or 0, here or in ${module}`);
    else if (points !== undefined && points !== line.maxPoints)
      file.complain(['points', part, id], `${id} has ${line.maxPoints} here and ${points} in ${module}; remove one`);
    return [];
  });
  throwProblems(file.problems);
  return shares;
}
