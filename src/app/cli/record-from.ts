// `record --from`: goldens from the course's own program.

import { basename, resolve } from 'node:path';
import { UsageError } from '../../api/errors.ts';
import type { Model } from '../../api/model.ts';
import type { Scenario } from '../../api/scenario.ts';
import type { Transcript } from '../../api/transcript.ts';
import { visibleLine } from '../../api/visible.ts';
import { count, listed, shellWord } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { generatedScenarios } from '../../core/scenario/generated.ts';
import { disagreementOf, type Recording, recordingOf } from '../../core/scenario/record.ts';
import type { LoadedScenario } from '../../core/scenario/suite.ts';
import { compare } from '../../kit/model/compare.ts';
import { courseOf, goldenTrial } from '../../kit/model/departures.ts';
import { transcribe } from '../../kit/model/transcribe.ts';
import { folderArgument } from '../games/assignments.ts';
import { examinationOf } from '../pipeline/grade.ts';
import { namedTarget } from './options.ts';
import { firstFew } from './record-summary.ts';

/** Disagreements after these get a line each, without the frames. */
const MOST_IN_FULL = 3;
const MOST_LISTED = 40;

export async function fromProgram(
  path: string,
  loaded: LoadedScenario[],
  options: { sandbox: boolean },
  isWholeSuite: boolean,
): Promise<{ recordings: Recording[]; remarks: string[] }> {
  const { assignment } = loaded[0] as LoadedScenario;
  const { game, settings } = assignment;
  if (loaded.some((other) => other.assignment !== assignment))
    throw new UsageError('with --from, record one assignment at a time');
  const model = game.model?.(settings);
  if (!model) throw new UsageError(`${game.name} cannot take goldens from a program`);
  const written = loaded.map(({ scenario }) => scenario);
  const generated = isWholeSuite ? generatedScenarios(assignment) : [];
  const { open, start } = await namedTarget([path], { ...options, assignment: assignment.folder }, false);
  const submission = await open();
  const scenarios = [...written, ...generated];
  const transcripts = await transcribe(model, examinationOf(submission, await start(), assignment, scenarios));
  const origin = `program ${visibleLine(basename(resolve(path)))} ${submission.hash}`;
  const withGolden = scenarios.map((scenario, index): Scenario => {
    const transcript = transcripts[index];
    return typeof transcript === 'object'
      ? { ...scenario, golden: { origin, scenarioHash: '', transcript } }
      : scenario;
  });

  const [recordings, unplayed, disagreements]: [Recording[], string[], string[]] = [[], [], []];
  for (const [index, scenario] of written.entries()) {
    const transcript = transcripts[index] as Transcript | string;
    if (typeof transcript === 'string') {
      unplayed.push(`${scenario.path}: no golden, since ${transcript}`);
      continue;
    }
    recordings.push(recordingOf(scenario, { origin, transcript }));
    const place = disagreementOf(transcript, game.replay(scenario.script, settings));
    const told = disagreements.length < MOST_IN_FULL ? place : place?.split('\n')[0];
    if (told) disagreements.push(`${scenario.path}: the program and the reference disagree at ${told}`);
  }
  const listing = [...firstFew(unplayed, 'more', MOST_LISTED), ...firstFew(disagreements, 'more', MOST_LISTED)];
  return {
    recordings,
    remarks: [
      ...(listing.length > 0 ? listing : ['The program and the reference agree on every scenario.']),
      ...consequences(model, assignment, withGolden.slice(0, written.length), withGolden.slice(written.length), path),
    ],
  };
}

/** What grading will make of these goldens. The generated games come with what the program did in them. */
function consequences(
  model: Model,
  assignment: Assignment,
  written: Scenario[],
  generated: Scenario[],
  program: string,
): string[] {
  const course = courseOf(model, assignment, written);
  const graded = generated.flatMap((scenario) => course.asGraded(scenario) ?? []);
  const failed = graded.filter(
    (scenario) => !scenario.golden || compare(course.model, goldenTrial(course.model, scenario)).first,
  );
  const folder = folderArgument(assignment.folder);
  const fuzz = ['grade fuzz', ...[program, '--assignment', folder, '--save', `${folder}/added`].map(shellWord)];
  return [
    course.overruled.length > 0 &&
      `The program plays ${listed(course.overruled)} in its own way. Grading follows the goldens, so tell students: the rules' statements stay as they are.`,
    ...Object.entries(course.constants).map(
      ([name, value]) =>
        `It plays as if ${name} were ${value}. Set that in assignment.yaml, and the statements follow.`,
    ),
    graded.length < generated.length &&
      `Grading leaves out ${graded.length > 0 ? `${generated.length - graded.length} of ` : ''}the generated games, since nothing says how the program would play them.`,
    failed.length > 0 &&
      `The program would lose points itself, in ${count(failed.length, 'generated game')}. To get scenarios for them, run this and record again: ${fuzz.join(' ')}`,
  ].filter((line) => line !== false);
}
