import { uniq } from 'es-toolkit';
import * as z from 'zod';
import { DIRECTIONS, HANDOUT_CONSTANTS, HANDOUT_GLYPHS } from '../../../../reference/pacman/index.ts';
import { UsageError } from '../../../api/errors.ts';
import { listed, unknownName } from '../../../api/words.ts';
import { GLYPH, problemOfAddedGlyph } from '../glyphs.ts';
import { HANDOUT_RULE_IDS, rulesOfItem } from '../rules.ts';
import { HOOK_NAMES, hookNamesOf } from './hooks.ts';
import type { PacmanChanges, PacmanRule } from './spec.ts';

/** Words that the reference uses for a cell or for the outcome of a move. */
const TAKEN_NAMES = [
  ...Object.keys(HANDOUT_GLYPHS),
  ...DIRECTIONS,
  ...['empty', 'boundary', 'beyond', 'blocked', 'step', 'killed', 'constructor'],
];
/** No hook is asked where these apply. */
const OUTSIDE_TURNS = /^(add-|new-game$|end-game$|ghost-limit$|api-signature$|memory-safety$)/;

const SHAPE = z.lazy(() => {
  const method = z.custom<unknown>((value) => typeof value === 'function', 'expected a function');
  const sentence = z.union([z.string().min(1), method], 'expected a sentence, or a function of the constants');
  const whole = z.int('expected a whole number').min(0).max(100_000);
  const hooks = Object.fromEntries(HOOK_NAMES.map((name) => [name, method.optional()]));
  const mistake = only({
    name: z.string().regex(/^[\w-]+$/, 'expected letters, digits and -'),
    says: sentence,
    ...hooks,
  });
  const rule = only({
    statement: sentence.optional(),
    points: whole.optional(),
    mistakes: z.array(mistake).optional(),
    ...hooks,
  });
  return only({
    constants: z.record(z.string(), whole).optional(),
    items: z.record(z.string(), only({ glyph: GLYPH, countsAsFood: z.boolean().optional() })).optional(),
    rules: z.record(z.string(), rule).optional(),
  });
});

/** A course's module is JavaScript, which nothing has type-checked. Every problem is reported at once. */
export function checkChanges(changes: PacmanChanges): void {
  const { error } = SHAPE.safeParse(changes);
  const problems =
    error?.issues.map(({ path, message }) => `${path.join('.') || 'extendPacman'}: ${message}`) ?? problemsOf(changes);
  if (problems.length > 0) throw new UsageError(problems.join('\n  '));
}

function only(shape: z.ZodRawShape): z.ZodType {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? unknownName('key', issue.keys[0] ?? '', Object.keys(shape)) : undefined,
  });
}

function problemsOf({ constants = {}, items = {}, rules = {} }: PacmanChanges): string[] {
  const under = <Value>(
    key: string,
    entries: Record<string, Value>,
    check: (name: string, value: Value) => string | undefined,
  ): string[] =>
    Object.entries(entries).flatMap(([name, value]) => {
      const problem = check(name, value);
      return problem ? [`${key}.${name}: ${problem}`] : [];
    });
  const glyphs = [
    ...Object.entries(HANDOUT_GLYPHS),
    ...Object.entries(items).map(([name, { glyph }]) => [name, String(glyph)]),
  ];
  const itemRules = Object.keys(items).flatMap(rulesOfItem);
  return [
    ...under('constants', { ...constants }, (name) => {
      if (name in HANDOUT_CONSTANTS) return 'the lab has it already; set it under "constants" in assignment.yaml';
      return /^[a-z][A-Za-z0-9]*$/.test(name) ? undefined : 'expected a name such as fruitScore';
    }),
    ...under('items', items, (name, { glyph }) => {
      if (!/^[a-z]{2,}(-[a-z]{2,})*$/.test(name)) return 'expected a name in small letters, with - between words';
      if (TAKEN_NAMES.includes(name)) return 'the lab uses this word already; choose another name';
      const [other] = glyphs.find(([one, its]) => one !== name && its === String(glyph)) ?? [];
      return other ? `${other} is drawn as ${glyph} too; choose another character` : problemOfAddedGlyph(String(glyph));
    }),
    ...under('rules', rules, (id, rule) => problemOfRule(id, rule, itemRules)),
  ];
}

function problemOfRule(id: string, rule: PacmanRule<object>, itemRules: string[]): string | undefined {
  const { statement, mistakes = [] } = rule;
  const known = [...HANDOUT_RULE_IDS, ...itemRules];
  const hasHook = hookNamesOf(rule).length > 0;
  const names = mistakes.map(({ name }) => name);
  const idle = mistakes.find((mistake) => hookNamesOf(mistake).length === 0);
  if (!/^[a-z0-9]+(-[a-z0-9]+)*$/.test(id)) return 'expected an id in small letters and digits, with - between words';
  if (!known.includes(id) && !hasHook)
    return `a new rule needs a hook, such as ${listed(HOOK_NAMES.slice(2, 4), 'or')}; otherwise, ${unknownName('rule', id, known)}`;
  if (OUTSIDE_TURNS.test(id) && (hasHook || mistakes.length > 0))
    return 'hooks are asked during turns, and this id is for a rule outside them; give them to another rule';
  if (hasHook && statement === undefined) return 'a rule with a hook needs a statement, which students are shown';
  if (idle) return `the mistake ${idle.name} has no hook, so it plays as the rule does`;
  return uniq(names).length < names.length ? 'two of its mistakes have one name' : undefined;
}
