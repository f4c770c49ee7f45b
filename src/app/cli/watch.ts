import { resolve } from 'node:path';
import { EXIT, messageOf, UsageError } from '../../api/errors.ts';
import { exitStatusOf } from '../../core/marking/report.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { gapWarnings } from '../pipeline/gaps.ts';
import { toJson } from '../report/json.ts';
import { Course } from '../watch/course.ts';
import { Narrator } from '../watch/narrator.ts';
import { type Round, Rounds } from '../watch/rounds.ts';
import { Work } from '../watch/work.ts';
import { planFor, type RunOptions, reportOn, writeReport } from './one-report.ts';
import { namedSubmission, namedTarget } from './options.ts';
import { coloursFor, print, warn } from './terminal.ts';
import { holdOptimiser } from './tuning.ts';

/** Optimising pays only after many saves. */
const FIRST_SAVES_SECONDS = 600;

export async function watch(words: string[], options: RunOptions): Promise<void> {
  const { format, out } = options;
  if (!out && format !== 'text' && format !== 'json')
    throw new UsageError(`with --watch, --format ${format} needs --out: each save then replaces that file`);
  holdOptimiser(FIRST_SAVES_SECONDS);
  const given = namedSubmission(words);
  // Nobody is reading any more. The status is the last grade's.
  process.stdout.on('error', () => process.exit());
  await new Rounds({
    work: new Work(given, options.allow),
    course: new Course(options, {
      given,
      firstTarget: () => namedTarget(words, options),
      planOf: ({ assignment }) => planFor(assignment, options),
      onPlan: (plan) => gapWarnings(plan).forEach(warn),
    }),
    out: out && resolve(out),
    grade: ({ name, plan, start }, open) => reportOn({ name, open, start }, plan, options),
    answer: answering(options),
  }).run();
}

function answering(options: RunOptions): (round: Round) => void {
  const narrator = new Narrator(coloursFor(), options.verbose);
  const isJsonLines = options.format === 'json' && !options.out;
  let isFirst = true;
  // Wrong usage at the start ends the watch as it ends a run. Later, the next save may mend it.
  const writeOut = (report: Report): void => {
    try {
      writeReport(report, options);
    } catch (error) {
      if (isFirst) throw error;
      warn(messageOf(error));
    }
  };
  return (round) => {
    const { outcome } = round;
    if (outcome && !outcome.report && isFirst && outcome.error instanceof UsageError) throw outcome.error;
    if (outcome) process.exitCode = outcome.report ? exitStatusOf(outcome.report) : EXIT.graderFailed;
    if (outcome?.report && options.out) writeOut(outcome.report);
    const text = narrator.tell(round);
    if (text === undefined) return;
    if (!isJsonLines) print(text);
    else if (outcome?.report) print(toJson(outcome.report, 0));
    else if (outcome) warn(messageOf(outcome.error));
    if (isFirst) process.stderr.write('\nWatching for saves. Ctrl-C stops.\n');
    isFirst = false;
  };
}
