import * as z from 'zod';
import type { Assignment } from '../assignment/assignment.ts';
import type { Game } from '../games/game.ts';
import { hashOf } from '../hash.ts';
import { findName, unknownName } from '../text/words.ts';
import type { Golden } from './golden.ts';
import type { YamlFile } from './yaml-file.ts';

export interface Scenario<Script = unknown> {
  /** Its path from the suite's folder, less the extension. */
  id: string;
  path: string;
  title: string;
  /** What it judges, not all that it touches. */
  rules: string[];
  hidden: boolean;
  scored: boolean;
  script: Script;
  /** Of the script and the constants: all that decides its transcript. */
  hash: string;
  /** Why it may be unfair to judge by. */
  warnings: string[];
  /** Only where it differs from what the reference gives. */
  golden?: Golden;
}

/** Begins the id of a scenario that comes from a seed. */
export const GENERATED = 'generated/';

export const FORMAT_VERSION_FIELD = z.literal(1, 'this version of grade reads format 1').optional();

const flag = z.boolean('expected true or false').optional();

const COMMON_FIELDS = {
  formatVersion: FORMAT_VERSION_FIELD,
  title: z.union([z.string().min(1), z.number()], 'expected a sentence').describe('The behaviour, as a sentence'),
  assignment: z.string().optional().describe('Needed unless a parent folder has an assignment.yaml'),
  hidden: flag.describe("Keeps the board, input and frames out of students' reports"),
  scored: flag.describe('With false, it is checked and reported but costs nothing'),
};

export function scenarioFields(game: Game): typeof COMMON_FIELDS & { rules: z.ZodType<string | string[]> } {
  const rule = z.string().meta({ enum: game.rules.map(({ id }) => id) });
  const rules = z.union([z.array(rule).min(1), rule], 'expected a list of rule ids').describe('What it judges');
  return { ...COMMON_FIELDS, rules, ...game.scenarioFields };
}

/** Returns nothing if the file has problems; they are in `file.problems`. A draft needs no title or rules yet. */
export function readScenario(
  file: YamlFile,
  id: string,
  assignment: Assignment,
  isDraft = false,
): Scenario | undefined {
  if (!file.data) return undefined;
  const { game, settings } = assignment;
  const shape = scenarioFields(game);
  const draftShape = { ...shape, title: shape.title.optional(), rules: shape.rules.optional() };
  const fields = file.read((isDraft ? draftShape : shape) as typeof draftShape);
  const ruleIds = game.rules.map((rule) => rule.id);
  const rules = [fields.rules ?? []].flat().flatMap((word, index) => {
    const rule = findName(word.trim(), ruleIds);
    if (!rule) file.complain(['rules', index], unknownName('rule', word, ruleIds));
    return rule ?? [];
  });
  const read = game.readScript(fields, file, settings);
  if (!read || file.problems.length > 0) return undefined;
  return {
    id,
    path: file.path,
    title: String(fields.title ?? '').trim(),
    rules,
    hidden: fields.hidden ?? false,
    scored: fields.scored ?? read.scored,
    script: read.script,
    hash: hashOf(JSON.stringify(read.script), JSON.stringify(settings.constants)),
    warnings: read.warnings,
  };
}
