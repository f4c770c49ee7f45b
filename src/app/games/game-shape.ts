import * as z from 'zod';
import { UsageError } from '../../api/errors.ts';
import type { Game } from '../../api/game.ts';
import { throwProblems } from '../../core/yaml-file.ts';

const method = z.custom<unknown>((value) => typeof value === 'function', 'expected a function');
const keys = z.instanceof(z.ZodObject, { error: 'expected z.object({ … })' });
const name = z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'expected small letters and digits, with - between words');

const GAME_SHAPE = z.lazy(() =>
  z.object({
    name,
    parts: z.array(z.string().min(1)).min(1),
    rules: z.array(z.object({ id: name, statement: method })).min(1),
    settings: keys.refine(({ shape }) => 'constants' in shape, 'expected a key called constants'),
    scenario: z.object({ fields: keys, read: method, write: method }),
    replay: method,
    examine: method,
    model: method.optional(),
    hintFields: keys.optional(),
    withPlayable: method.optional(),
  }),
);

/** A module's default export. JavaScript is not type-checked, so what the grader relies on is checked here. */
export function checkedGame(exported: unknown, path: string): Game {
  const { default: game } = Object(exported);
  if (game === undefined)
    throw new UsageError(
      `${path}: no default export; a game is an ES module that ends with "export default defineTurnGame({ … })"`,
    );
  const { error } = GAME_SHAPE.safeParse(game);
  throwProblems(
    error?.issues.map((issue) => `${path}: ${issue.path.join('.') || 'the default export'}: ${issue.message}`) ?? [],
  );
  return game;
}
