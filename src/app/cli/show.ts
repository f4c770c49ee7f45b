import type { Command } from 'commander';
import { EXIT } from '../../api/errors.ts';
import { frameLines, turnHeading } from '../../api/transcript.ts';
import { visible } from '../../api/visible.ts';
import { isProgram } from '../program/model.ts';
import { findScenario } from './find-scenario.ts';
import { assignmentOption } from './options.ts';
import { showProgram } from './program/show.ts';
import { print, warn } from './terminal.ts';
import { warnOfUnusedKit } from './unused-kit.ts';

export function addShowCommand(program: Command): void {
  program
    .command('show')
    .description("print the reference's frames for a scenario")
    .argument('<scenario>', 'a file, or a name from a report')
    .addOption(assignmentOption())
    .action(show);
}

function show(name: string, options: { assignment?: string }): void {
  const { scenario, assignment, hasUnmetExpectation } = findScenario(name, options.assignment);
  if (assignment.isBuiltIn && !options.assignment) warnOfUnusedKit();
  if (isProgram(assignment)) {
    showProgram(scenario, assignment);
    return;
  }
  const { game, settings, statements } = assignment;
  const { setup, turns } = game.replay(scenario.script, settings);
  const judged = game.rules.filter(({ id }) => scenario.rules.includes(id)).map(({ id }) => `${id}: ${statements[id]}`);
  const blocks = [
    [scenario.title, ...judged],
    setup.map(({ call, result }) => (result === undefined ? call : `${call} -> ${result}`)),
    ...turns.map(({ input, frame, rules = [] }, turn) => [
      `${turnHeading(turn, input)}${turn > 0 && rules.length > 0 ? `   (${rules.join(', ')})` : ''}`,
      ...frameLines(frame),
    ]),
  ];
  for (const warning of scenario.warnings) warn(`${scenario.path}: ${warning}`);
  print(visible(blocks.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n')));
  if (hasUnmetExpectation) process.exitCode = EXIT.usage;
}
