import { Argument, type Command } from 'commander';
import { jsonSchemaOf, SCHEMA_KINDS, type SchemaKind } from '../../core/schemas.ts';
import { program as plainProgram } from '../../games/program/index.ts';
import { defaultAssignment, statedAssignment } from '../games/assignments.ts';
import { assignmentOption } from './options.ts';
import { print } from './terminal.ts';

export function addSchemaCommand(program: Command): void {
  program
    .command('schema')
    .description('print a JSON Schema, for completion in editors')
    .addArgument(new Argument('[kind]', 'of which file').choices(SCHEMA_KINDS).default('scenario'))
    .addOption(assignmentOption())
    .action((kind: SchemaKind, options: { assignment?: string }) => {
      // A plain program has no built-in assignment, only a game.
      const { game } =
        options.assignment === plainProgram.name
          ? { game: plainProgram }
          : (statedAssignment(options) ?? defaultAssignment());
      print(jsonSchemaOf(kind, game));
    });
}
