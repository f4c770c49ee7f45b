import { uniq } from 'es-toolkit';
import * as z from 'zod';
import { UsageError } from '../../api/errors.ts';
import { unknownName } from '../../api/words.ts';
import { readCall } from './calls.ts';
import type { AnyTurnGame } from './spec.ts';

const method = z.custom<unknown>((value) => typeof value === 'function', 'expected a function');
const sentence = z.union([z.string().min(1), method], 'expected a sentence, or a function of the constants');
const RESERVED_CALLS = ['Show', 'Turn', 'EndGame', 'isOver'];

const SHAPE = z.lazy(() =>
  z.strictObject({
    name: z.string(),
    rules: z.record(z.string(), sentence),
    constants: z.instanceof(z.ZodObject, { error: 'expected z.strictObject({ … })' }).optional(),
    calls: z
      .record(z.string(), z.array(z.instanceof(z.ZodType, { error: 'expected a schema, such as z.int()' })))
      .optional(),
    newGame: z.string().optional(),
    inputs: z
      .array(z.string().regex(/^[!-~]+( [!-~]+)*$/, 'expected words of ASCII, with one space between them'))
      .min(1),
    reference: method,
    generate: method,
    mistakes: z
      .array(
        z.strictObject({
          rule: z.string(),
          name: z.string().regex(/^[\w-]+$/, 'expected letters, digits and -'),
          says: sentence,
          replace: method,
        }),
      )
      .optional(),
  }),
);

/** A course's game is JavaScript, which nothing has type-checked. Every problem is reported at once. */
export function checkTurnGame<Constants>(game: AnyTurnGame<Constants>): void {
  const { error } = SHAPE.safeParse(game);
  const problems =
    error?.issues.map(({ path, message }) => `${path.join('.') || 'the game'}: ${message}`) ?? problemsOf(game);
  if (problems.length > 0) throw new UsageError(problems.join('\n  '));
}

function problemsOf<Constants>(game: AnyTurnGame<Constants>): string[] {
  const { rules, calls = {}, reference, mistakes = [] } = game;
  const ruleIds = Object.keys(rules);
  const ids = mistakes.map(({ rule, name }) => `${rule}/${name}`);
  const opening = readCall(game, game.newGame ?? 'NewGame', true);
  return [
    ...uniq(['NewGame', 'Turn', 'Show', 'isOver', ...Object.keys(calls)])
      .filter((name) => typeof reference.prototype?.[name] !== 'function')
      .map((name) => `reference: expected a class with a method called ${name}`),
    ...Object.keys(calls)
      .filter((name) => RESERVED_CALLS.includes(name))
      .map((name) => `calls: ${name} cannot be a setup call`),
    ...(game.constants?.safeParse({}).error?.issues ?? []).map(
      ({ path }) => `constants: ${path.join('.')} needs a default`,
    ),
    ...(opening.problem ? [`newGame: give the call that a scenario begins with by default; ${opening.problem}`] : []),
    ...mistakes
      .filter(({ rule }) => !ruleIds.includes(rule))
      .map(({ rule }) => `mistakes: ${unknownName('rule', rule, ruleIds)}`),
    ...ids.filter((id, index) => ids.indexOf(id) < index).map((id) => `mistakes: two are called ${id}`),
  ];
}
