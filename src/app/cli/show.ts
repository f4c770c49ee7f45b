import type { Command } from 'commander';
import { attempt, isEqual } from 'es-toolkit';
import { EXIT, UsageError } from '../../api/errors.ts';
import { isGenerated, type Scenario } from '../../api/scenario.ts';
import { frameLines, type Transcript, turnHeading } from '../../api/transcript.ts';
import { visible } from '../../api/visible.ts';
import { listed } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { departingGolden } from '../../core/scenario/golden.ts';
import { courseOf } from '../../kit/model/departures.ts';
import { toTranscript } from '../../kit/model/transcripts.ts';
import { defaultAssignment, statedAssignment } from '../games/assignments.ts';
import { makePlan } from '../pipeline/plan.ts';
import { isProgram } from '../program/model.ts';
import { findScenario, scenarioFile, suiteIfAny } from './find-scenario.ts';
import type { Lookup } from './hidden-in-results.ts';
import { hiddenInSuite, isHiddenName } from './hidden-in-suite.ts';
import { assignmentOption } from './options.ts';
import { showProgram } from './program/show.ts';
import { print, warn } from './terminal.ts';
import { warnOfUnusedKit } from './unused-kit.ts';

interface ShowOptions {
  assignment?: string;
  results?: string;
  student?: string;
}

export function addShowCommand(program: Command): void {
  program
    .command('show')
    .description('print the frames that a scenario is graded by')
    .argument('<scenario>', 'a file, or a name from a report')
    .addOption(assignmentOption())
    .option('--results <folder>', "for staff: look a name such as hidden/3 up in a class's stored reports")
    .option('--student <name>', 'with --results: whose report')
    .action(show);
}

async function show(name: string, options: ShowOptions): Promise<void> {
  const hidden = await lookUpHidden(name, options);
  if (hidden) {
    print(`${visible(hidden.remark)}${hidden.scenario ? '\n\n' : ''}`);
    if (hidden.scenario) await showScenario(hidden.scenario, hidden.assignment);
    return;
  }
  const { scenario, assignment, hasUnmetExpectation } = findScenario(name, options.assignment);
  if (assignment.isBuiltIn && !options.assignment) warnOfUnusedKit();
  await showScenario(scenario, assignment);
  if (hasUnmetExpectation && !isProgram(assignment)) process.exitCode = EXIT.usage;
}

/** Nothing if the name is a scenario's own. */
async function lookUpHidden(name: string, options: ShowOptions): Promise<Lookup | undefined> {
  if (options.results !== undefined) {
    const { hiddenInResults } = await import('./hidden-in-results.ts');
    return hiddenInResults(name, options.results, options);
  }
  if (options.student !== undefined) throw new UsageError('--student needs --results');
  if (!isHiddenName(name)) return undefined;
  const assignment = statedAssignment(options) ?? defaultAssignment();
  if (!scenarioFile(name, name, [assignment.folder]))
    return { assignment, ...hiddenInSuite(name, await makePlan(assignment)) };
  const scenarios = await suiteIfAny(assignment);
  if (!scenarios.some(({ hidden }) => hidden)) return undefined;
  const [error, meant] = attempt(() => hiddenInSuite(name, { assignment, scenarios }));
  if (error && !(error instanceof UsageError)) throw error;
  const told = meant ? `is ${meant.scenario.id}` : 'may be another; --results looks that up';
  if (meant?.scenario.id !== name) warn(`this is the file ${name}. What a student's report calls ${name} ${told}.`);
  return undefined;
}

async function showScenario(scenario: Scenario, assignment: Assignment): Promise<void> {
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
