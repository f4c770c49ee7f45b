import type { Script } from '../../../reference/maze/index.ts';
import { SubmissionError } from '../../api/errors.ts';
import type { Examination } from '../../api/examination.ts';
import { type Advice, type Findings, isFailure, problemKindOf } from '../../api/findings.ts';
import {
  launchInteractive,
  type Runnable,
  requirePlayable,
  UndrivableError,
} from '../../kit/console/interactive-program.ts';
import type { Built } from '../../kit/cpp/build.ts';
import { CompilerGap } from '../../kit/cpp/failure/compiler-gap.ts';
import { withBuildSite } from '../../kit/cpp/site.ts';
import { draftHints, HINT_FIELDS, type Hints } from './hints.ts';
import { type Prepared, prepare, whyUndrivable } from './prepare.ts';
import { hintedFeature, type RefereeResult, referee } from './referee.ts';
import { checksOf, isPlayable } from './report/checks.ts';
import { questionsOf } from './report/questions.ts';
import { adviseOnEnemies } from './report/step-3.ts';
import { adviseOnStyle } from './report/style.ts';
import type { Settings } from './settings.ts';

type MazeExamination = Examination<Script, Settings>;

export async function examine(examination: MazeExamination): Promise<Findings> {
  const { submission, assignment, launcher } = examination;
  const hints = examination.hints?.read(HINT_FIELDS) ?? {};
  return withBuildSite(launcher, assignment.limits.build, async (site) => {
    let prepared: Prepared;
    try {
      prepared = await prepare(site, submission, assignment);
    } catch (error) {
      if (error instanceof SubmissionError) return notBuilt(error, examination, hints);
      if (error instanceof CompilerGap) {
        const problem = { status: 'needs-review', message: error.message } as const;
        return { ...notBuilt(error, examination, hints), deductions: [], problem };
      }
      throw error;
    }
    const result = await play(prepared.runnable, examination, hints);
    return findingsOf(result, examination, hints, prepared.built);
  });
}

async function play(
  runnable: Runnable,
  { submission, assignment, launcher, scenarios }: MazeExamination,
  hints: Hints,
): Promise<RefereeResult> {
  const unplayed = (message: string): RefereeResult => ({
    observations: hintedFeature(hints),
    learnt: hints,
    notes: [],
    obstacle: { message, topic: 'unseen' },
  });
  const obstacle = whyUndrivable(submission);
  if (obstacle) return unplayed(obstacle);
  const limits = assignment.limits.run;
  const scripts = scenarios.filter(isPlayable).map(({ script }) => script);
  try {
    const program = await launchInteractive(runnable, launcher, limits);
    const task = { settings: assignment.settings, limits, hints, scripts };
    const result = await referee(program, task).finally(program.close);
    if (result.obstacle) await requirePlayable(runnable, launcher, limits);
    return result;
  } catch (error) {
    if (error instanceof UndrivableError) return unplayed(error.message);
    throw error;
  }
}

function findingsOf(result: RefereeResult, examination: MazeExamination, hints: Hints, built?: Built): Findings {
  const { learnt, strategy, obstacle, played, notes } = result;
  const { assignment, isWholeSuite } = examination;
  const { checks, doubts } = checksOf(result, { examination, hints, answers: learnt.answers?.map(String) ?? [] });
  const scored = checks.filter((check) => check.scored);
  const advice: Advice[] = [
    ...(built ? [adviseOnStyle(built)] : []),
    ...(strategy ? [adviseOnEnemies(strategy, assignment.extraCredit['step-3'] ?? 0, scored)] : []),
  ];
  const feature = checks.find(({ id, verdict }) => id === 'step-2-feature' && verdict === 'passed');
  const penalty = {
    reason: 'does-not-run',
    points: assignment.settings.deductions.doesNotRun,
    detail: obstacle?.message ?? '',
  };
  return {
    checks,
    causes: scored
      .filter(isFailure)
      .map(({ id, rules: [rule = ''], message }) => ({ rule, explanation: message, check: id })),
    coverage: scored.flatMap(({ rules, part }) => rules.map((id) => ({ id, part, seen: true }))),
    deductions: obstacle?.doesNotRun ? [penalty] : [],
    notes: [...(built?.notes ?? []), ...notes, ...(feature ? [`Step 2 is ${feature.message}`] : [])],
    review: questionsOf(doubts),
    advice: isWholeSuite ? advice : [],
    warnings: built?.warnings,
    ...(doubts.length > 0 && { hintDraft: draftHints(learnt) }),
    ...(obstacle && { problem: { status: 'needs-review', message: obstacle.message } }),
    provenance: { boards: 0, movesTried: 0, ...played, hinted: examination.hints !== undefined },
  };
}

/** Partly finished work still earns credit, so the rules stay open for a person. */
function notBuilt(error: Error, examination: MazeExamination, hints: Hints): Findings {
  const obstacle = { message: 'The program could not be built.', topic: 'unseen' } as const;
  const { checks, doubts } = checksOf({ observations: [], obstacle }, { examination, hints, answers: [] });
  const points = examination.assignment.settings.deductions.doesNotCompile;
  return {
    checks,
    causes: [],
    coverage: [],
    deductions: [{ reason: 'does-not-compile', points, detail: 'Taken from whatever a person awards for the source.' }],
    notes: [],
    review: questionsOf(doubts),
    problem: { status: 'not-built', message: error.message, kind: problemKindOf(error) },
    provenance: {},
  };
}
