import * as z from 'zod';

const command = z.string('expected a command, as one text').trim().min(1).optional();

export const RUNNING_FIELDS = {
  sanitizers: z.boolean().default(true).describe('Whether a memory error or undefined behaviour fails a scenario'),
  build: command.describe('A shell command that builds the submission in a copy of its folder, such as gcc *.c -lm'),
  run: command.describe("A shell command that starts it there, such as java Main. A scenario's args follow it"),
};
