// A course's existing tests become scenarios. The model gives the goldens, and each pair's own output is held against it.
import { join } from 'node:path';
import type { OutputDifference } from '../../api/findings.ts';
import { MOST_YAML_BYTES } from '../../core/yaml-file.ts';
import { failureOf } from '../../games/program/compare/judge.ts';
import { type Dialogue, outcomeOf, toTranscript } from '../../games/program/dialogue.ts';
import type { Work } from '../../games/program/running/prepare.ts';
import type { ProgramAssignment } from './model.ts';
import { type Draft, saveScenario, scenarioText } from './save.ts';
import { type Take, takesOf } from './takes.ts';
import { type TestPair, TOO_LARGE } from './test-pairs.ts';

export interface Imported {
  pair: TestPair;
  /** Of its scenario, if it has one; `refusal` says why not. */
  path?: string;
  refusal?: string;
  /** Where the model's output departs from the pair's, as the course compares them. */
  difference?: OutputDifference;
  /** What a sanitizer found in the model. */
  fault?: string;
}

export async function importTests(pairs: TestPair[], model: Work, course: ProgramAssignment): Promise<Imported[]> {
  const drafts = pairs.map(draftOf);
  const takes = await takesOf(
    model,
    drafts.map(({ script }) => script),
  );
  return pairs.map((pair, index) => {
    const [draft, take] = [drafts[index] as Draft, takes[index] as Take];
    const { fault } = take;
    if (take.kind === 'trouble') return { pair, fault, refusal: `the model ${take.trouble}` };
    if (Buffer.byteLength(scenarioText(draft)) > MOST_YAML_BYTES) return { pair, refusal: TOO_LARGE };
    const difference = pair.output && differenceFrom(pair.output.text, take.dialogue, course);
    const path = join(course.folder, 'tests', `${pair.stem}.yaml`);
    // Either may be the wrong one, so no student loses a point by it until a person has looked.
    saveScenario(path, { ...draft, ...(difference && { scored: false }) }, take.dialogue, model, course);
    return { pair, path, difference, fault };
  });
}

function draftOf({ name, input, isHidden }: TestPair): Draft {
  return { title: name, ...(isHidden && { hidden: true }), script: { args: [], files: {}, input: input?.text ?? '' } };
}

function differenceFrom(
  stored: string,
  dialogue: Dialogue,
  { settings, limits }: ProgramAssignment,
): OutputDifference | undefined {
  const { output, exitStatus } = outcomeOf(toTranscript(dialogue));
  const run = { output, errors: '', ending: { kind: 'exit', code: exitStatus } } as const;
  return failureOf({ output: stored, exitStatus }, run, settings, limits.run)?.evidence.difference;
}
