import * as z from 'zod';
import type { Game } from '../../api/game.ts';
import type { Scenario } from '../../api/scenario.ts';
import { findName, unknownName } from '../../api/words.ts';
import { hashOf } from '../../host/hash.ts';
import { type Assignment, POINTS } from '../assignment.ts';
import { FORMAT_VERSION_FIELD } from '../format-version.ts';
import type { YamlFile } from '../yaml-file.ts';

const flag = z.boolean('expected true or false').optional();

const COMMON_FIELDS = {
  formatVersion: FORMAT_VERSION_FIELD,
  title: z.union([z.string().min(1), z.number()], 'expected a sentence').describe('The behaviour, as a sentence'),
  assignment: z.string().optional().describe('Needed unless a parent folder has an assignment.yaml'),
  hidden: flag.describe("Keeps the board, input and frames out of students' reports"),
  scored: flag.describe('With false, it is checked and reported but costs nothing'),
};

const OWN_POINTS = POINTS.default(1).describe('What it is worth');

type Fields = typeof COMMON_FIELDS & { rules: z.ZodType<string | string[]>; points: typeof OWN_POINTS };

export function scenarioFields(game: Game): typeof COMMON_FIELDS & Partial<Fields> {
  if (game.recorded) return { ...COMMON_FIELDS, points: OWN_POINTS, ...game.scenario.fields.shape };
  const rule = z.string().meta({ enum: game.rules.map(({ id }) => id) });
  const rules = z.union([z.array(rule).min(1), rule], 'expected a list of rule ids').describe('What it judges');
  return { ...COMMON_FIELDS, rules, ...game.scenario.fields.shape };
}

/** Returns nothing if the file has problems; they are in `file.problems`. A draft needs no title or rules yet. */
export function readScenario(
  file: YamlFile,
  id: string,
  { game, settings }: Pick<Assignment, 'game' | 'settings'>,
  isDraft = false,
): Scenario | undefined {
  if (!file.data) return undefined;
  const shape = scenarioFields(game);
  const draftShape = { ...shape, title: shape.title.optional(), ...(shape.rules && { rules: shape.rules.optional() }) };
  const fields = file.read((isDraft ? draftShape : shape) as Fields);
  const ruleIds = game.rules.map((rule) => rule.id);
  const rules = [fields.rules ?? []].flat().flatMap((word, index) => {
    const rule = findName(word.trim(), ruleIds);
    if (!rule) file.complain(['rules', index], unknownName('rule', word, ruleIds));
    return rule ?? [];
  });
  const read = game.scenario.read(fields, file, settings);
  if (!read || file.problems.length > 0) return undefined;
  return {
    id,
    path: file.path,
    title: String(fields.title ?? '').trim(),
    rules,
    hidden: fields.hidden ?? false,
    scored: fields.scored ?? read.scored,
    script: read.script,
    points: fields.points,
    hash: hashOf(JSON.stringify(read.script), JSON.stringify(settings.constants), ...departuresOf({ game, settings })),
    warnings: read.warnings,
  };
}

/** For a scenario's hash. Empty for a lab that is as it was released, whose stored goldens must stay fresh. */
export function departuresOf({ game, settings }: Pick<Assignment, 'game' | 'settings'>): string[] {
  const departures = game.departures?.(settings);
  return departures ? [JSON.stringify(departures)] : [];
}
