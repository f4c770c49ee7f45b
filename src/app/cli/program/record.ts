import { existsSync } from 'node:fs';
import { isEqual } from 'es-toolkit';
import { EXIT, UsageError } from '../../../api/errors.ts';
import type { Scenario } from '../../../api/scenario.ts';
import { visible } from '../../../api/visible.ts';
import { count, indent } from '../../../api/words.ts';
import { goldenPathOf } from '../../../core/scenario/golden.ts';
import { orphansUnder } from '../../../core/scenario/record.ts';
import { recordedGolden } from '../../../core/scenario/recorded-golden.ts';
import type { LoadedScenario } from '../../../core/scenario/suite.ts';
import { exactDifference, isSameOutcome } from '../../../games/program/compare/judge.ts';
import { type Dialogue, type Outcome, outcomeOf, toTranscript } from '../../../games/program/dialogue.ts';
import { GOLDEN_FORMAT } from '../../../games/program/golden.ts';
import type { Script } from '../../../games/program/script.ts';
import { writeWhole } from '../../../host/files.ts';
import { openModel, type ProgramAssignment } from '../../program/model.ts';
import { goldenText } from '../../program/save.ts';
import { FAULT_ADVICE, type Take, takesOf } from '../../program/takes.ts';
import { drawPair } from '../../report/run-evidence.ts';
import { print, warn, withStatus } from '../terminal.ts';

interface RecordOptions {
  update?: boolean;
  check?: boolean;
  from?: string;
  sandbox: boolean;
}

const MOST_IN_FULL = 5;

export async function recordProgram(paths: string[], loaded: LoadedScenario[], options: RecordOptions): Promise<void> {
  const course = loaded[0]?.assignment as ProgramAssignment;
  if (loaded.some(({ assignment }) => assignment.folder !== course.folder))
    throw new UsageError("record one plain program's scenarios at a time");
  const model = await openModel(course, { sandbox: options.sandbox }, options.from);
  const scenarios = loaded.map(({ scenario }) => scenario as Scenario<Script>);
  const stored = scenarios.map((scenario) => storedOutcome(scenario, course));
  const scripts = scenarios.map(({ script }) => script);
  const takes = await withStatus('Running the model…', () => takesOf(model, scripts, stored));

  // Ignored text, such as the time taken, may differ on every run. It is brought up to date only when asked.
  const isCurrent = (was: Outcome | undefined, now: Outcome): boolean =>
    options.update ? isEqual(was, now) : isSameOutcome(was, now, course.settings);
  const lines: string[] = [];
  const totals = { missing: 0, different: 0, current: 0, failed: 0 };
  for (const [index, scenario] of scenarios.entries()) {
    const [take, was, path] = [takes[index] as Take, stored[index], goldenPathOf(scenario.path)];
    if (take.fault) warn(`${scenario.path}: the model ${take.fault}`);
    if (take.kind === 'trouble') {
      totals.failed++;
      lines.push(`${scenario.path}: no golden, since the model ${take.trouble}`);
    } else if (isCurrent(was, outcomeOf(toTranscript(take.dialogue)))) totals.current++;
    else {
      const isMissing = !existsSync(path);
      totals[isMissing ? 'missing' : 'different']++;
      if (isMissing) lines.push(`${options.check ? 'missing' : 'wrote'} ${path}`);
      else lines.push(`${path}: ${changeOf(was, take.dialogue, course, totals.different <= MOST_IN_FULL)}`);
      if (isMissing ? !options.check : options.update)
        writeWhole(path, goldenText(scenario.hash, take.dialogue, model));
    }
  }
  if (takes.some(({ fault }) => fault)) warn(FAULT_ADVICE);
  const orphans = orphansUnder(paths);
  const summary = Object.entries({
    [options.check ? 'missing' : 'written']: totals.missing,
    [options.update ? 'updated' : 'different']: totals.different,
    'up to date': totals.current,
    'not recorded': totals.failed,
    orphaned: orphans.length,
  }).flatMap(([label, number]) => (number > 0 ? [`${number} ${label}`] : []));
  const isLeftDifferent = totals.different > 0 && !options.update;
  lines.push(
    ...orphans.map((path) => `orphaned ${path}: its scenario is gone`),
    `${count(scenarios.length, 'golden')}: ${summary.join(', ')}.`,
    ...(isLeftDifferent ? ['To accept the changes, run "grade record --update" on the same paths.'] : []),
  );
  print(visible(lines.join('\n')));
  if (isLeftDifferent || totals.failed > 0 || (options.check && totals.missing + orphans.length > 0))
    process.exitCode = EXIT.fellShort;
}

/** Nothing if the golden is missing, stale or damaged. */
function storedOutcome(scenario: Scenario, course: ProgramAssignment): Outcome | undefined {
  try {
    return outcomeOf(recordedGolden(scenario, GOLDEN_FORMAT, course).transcript);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

function changeOf(
  was: Outcome | undefined,
  dialogue: Dialogue,
  { settings }: ProgramAssignment,
  isInFull: boolean,
): string {
  if (!was) return 'it no longer fits its scenario';
  const difference = exactDifference(was.output, outcomeOf(toTranscript(dialogue)).output, settings);
  if (!difference) return `the exit status was ${was.exitStatus}, and is now ${dialogue.exitStatus}`;
  const picture = isInFull ? `\n${indent(drawPair(difference, 'stored', 'now'), 4)}` : '';
  return `the output differs from line ${difference.expected.line}${picture}`;
}
