import type { Command } from 'commander';
import { isEqual } from 'es-toolkit';
import { EXIT, UsageError } from '../../api/errors.ts';
import { isGenerated, type Scenario } from '../../api/scenario.ts';
import { frameLines, type Transcript, turnHeading } from '../../api/transcript.ts';
import { visible } from '../../api/visible.ts';
import { listed } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { departingGolden } from '../../core/scenario/golden.ts';
import { courseOf } from '../../kit/model/departures.ts';
import { toTranscript } from '../../kit/model/transcripts.ts';
import { isProgram } from '../program/model.ts';
import { findScenario, suiteIfAny } from './find-scenario.ts';
import { assignmentOption } from './options.ts';
import { showProgram } from './program/show.ts';
import { print, warn } from './terminal.ts';
import { warnOfUnusedKit } from './unused-kit.ts';

export function addShowCommand(program: Command): void {
  program
    .command('show')
    .description('print the frames that a scenario is graded by')
    .argument('<scenario>', 'a file, or a name from a report')
    .addOption(assignmentOption())
    .action(show);
}

async function show(name: string, options: { assignment?: string }): Promise<void> {
  const { scenario, assignment, hasUnmetExpectation } = findScenario(name, options.assignment);
  if (assignment.isBuiltIn && !options.assignment) warnOfUnusedKit();
  if (isProgram(assignment)) {
    showProgram(scenario, assignment);
    return;
  }
  const { game, statements } = assignment;
  const { transcript, remark } = await asGraded(scenario, assignment);
  const { setup, turns } = transcript;
  const judged = game.rules.filter(({ id }) => scenario.rules.includes(id)).map(({ id }) => `${id}: ${statements[id]}`);
  const blocks = [
    [scenario.title, ...judged, ...(remark ? [remark] : [])],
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

/** The golden where that is not what the reference gives, with a word on why. */
async function asGraded(
  scenario: Scenario,
  assignment: Assignment,
): Promise<{ transcript: Transcript; remark?: string }> {
  const { game, settings } = assignment;
  const usual = game.replay(scenario.script, settings);
  const model = game.model?.(settings);
  if (model && isGenerated(scenario)) {
    const course = courseOf(model, assignment, await suiteIfAny(assignment));
    if (course.overruled.length === 0) return { transcript: usual };
    const script = course.asGraded(scenario)?.script;
    const why = `The course's goldens change ${listed(course.overruled)}`;
    return script
      ? { transcript: toTranscript(model, script, course.model.run(script)), remark: `${why}. This much is graded.` }
      : { transcript: usual, remark: `${why}, so this game is not graded.` };
  }
  const golden = goldenIfFresh(scenario, assignment);
  if (!golden) return { transcript: usual };
  const { setup, turns } = golden.transcript;
  const parting = turns.findIndex(({ frame }, turn) => !isEqual(frame, usual.turns[turn]?.frame));
  // Which rules fire is known only for as long as the reference plays the same.
  const told = turns.map((one, turn) => (parting < 0 || turn < parting ? (usual.turns[turn] ?? one) : one));
  const place = parting > 0 && isEqual(setup, usual.setup) ? `turn ${parting}` : 'the setup';
  return {
    transcript: { setup, turns: told },
    remark: `This is the course's golden, which is what is graded. From ${place} it is not what the reference gives.`,
  };
}

/** An author who is changing a scenario needs its frames before it has a new golden. */
function goldenIfFresh(scenario: Scenario, assignment: Assignment): Scenario['golden'] {
  try {
    return departingGolden(scenario, assignment);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    warn(`${error.message}\nThese frames are the reference's.`);
    return undefined;
  }
}
