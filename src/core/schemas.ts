import * as z from 'zod';
import type { Game } from '../api/game.ts';
import { assignmentFields } from './assignment.ts';
import { scenarioFields } from './scenario/scenario.ts';

export const SCHEMA_KINDS = ['scenario', 'assignment'] as const;
export type SchemaKind = (typeof SCHEMA_KINDS)[number];

/** A JSON Schema for editors, from the same fields that validate the files. */
export function jsonSchemaOf(kind: SchemaKind, game: Game): string {
  const fields = kind === 'scenario' ? scenarioFields(game) : assignmentFields(game);
  const schema = z.toJSONSchema(z.strictObject(fields).meta({ title: `A ${game.name} ${kind} for grade` }), {
    io: 'input',
    target: 'draft-7',
  });
  return `${JSON.stringify(schema, null, 2)}\n`;
}
