import { join } from 'node:path';
import { RULE_IDS, type Script } from '../../../../reference/maze/index.ts';
import { SubmissionError } from '../../../api/errors.ts';
import type { Examination } from '../../../api/examination.ts';
import { type Advice, type Check, type Findings, isFailure, problemKindOf } from '../../../api/findings.ts';
import type { Scenario } from '../../../api/scenario.ts';
import { listed } from '../../../api/words.ts';
import { launchInteractive, UndrivableError } from '../../../kit/console/interactive-program.ts';
import { type Built, build } from '../../../kit/cpp/build.ts';
import { withBuildSite, writeInSite } from '../../../kit/cpp/site.ts';
import { draftHints, HINT_FIELDS, type Hints } from '../hints.ts';
import type { Settings } from '../settings.ts';
import { adviseOnEnemies } from './chase.ts';
import { type CheckContext, ruleCheck, scenarioCheck } from './checks.ts';
import { referee } from './referee.ts';
import type { RefereeResult } from './referee-types.ts';
import { adviseOnStyle } from './style.ts';

type MazeExamination = Examination<Script, Settings>;

const PROGRAM_NAME = 'maze';

export async function examine(examination: MazeExamination): Promise<Findings> {
  const { submission, assignment, launcher } = examination;
  const hints = examination.hints?.read(HINT_FIELDS) ?? {};
  return withBuildSite(launcher, assignment.limits.build, async (site) => {
    const executable = join(site.folder, PROGRAM_NAME);
    if (submission.kind === 'executable') writeInSite(site, PROGRAM_NAME, submission.bytes, 0o755);
    let built: Built | undefined;
    try {
      if (submission.kind === 'source') built = await build(site, submission.files, executable);
    } catch (error) {
      if (error instanceof SubmissionError) return notBuilt(error, examination);
      throw error;
    }
    return findingsOf(await play(executable, examination, hints), examination, built);
  });
}

async function play(
  executable: string,
  { submission, assignment, launcher, scenarios }: MazeExamination,
  hints: Hints,
): Promise<RefereeResult> {
  const unplayed = (message: string): RefereeResult => ({
    observations: [],
    learnt: hints,
    obstacle: { message, doesNotRun: false },
  });
  if (submission.kind === 'command')
    return unplayed('A Maze game is played from its source or its executable, and not through a command.');
  if (process.platform !== 'linux')
    return unplayed('The referee plays games on Linux only, so every rule is left open.');
  if (submission.kind === 'executable' && submission.isStatic) {
    return unplayed('The executable is linked statically, so the referee cannot control it. Grade its source instead.');
  }
  const limits = assignment.limits.run;
  const scripts = scenarios.filter(isPlayable).map(({ script }) => script);
  try {
    const program = await launchInteractive(executable, launcher, limits);
    return await referee(program, { settings: assignment.settings, limits, hints, scripts }).finally(program.close);
  } catch (error) {
    if (error instanceof UndrivableError) return unplayed(error.message);
    throw error;
  }
}

/** A drawn board cannot be forced on a student's game. Such a scenario only says which rules to judge. */
function isPlayable({ script }: Scenario<Script>): boolean {
  return !script.board && script.inputs.length > 0;
}

function checksOf(context: CheckContext): Check[] {
  const { scenarios, isWholeSuite } = context.examination;
  const named = scenarios.flatMap((scenario) => (isPlayable(scenario) ? [] : scenario.rules));
  const rules = RULE_IDS.filter((rule) => isWholeSuite || named.includes(rule));
  const played = scenarios
    .filter(isPlayable)
    .flatMap((scenario) => scenario.rules.map((rule) => scenarioCheck(scenario, rule, context)));
  // A seed gives each student a different board, so a scenario may never meet its rule. The rule's own check decides.
  const missedItsRule = (check: Check): boolean =>
    check.verdict === 'undetermined' && rules.some((rule) => check.rules.includes(rule));
  return [
    ...rules.map((rule) => ruleCheck(rule, context)),
    ...played.map((check): Check => (missedItsRule(check) ? { ...check, verdict: 'skipped' } : check)),
  ];
}

function findingsOf(
  { observations, learnt, record, obstacle }: RefereeResult,
  examination: MazeExamination,
  built?: Built,
): Findings {
  const { assignment, isWholeSuite } = examination;
  const whyUnseen = obstacle
    ? 'The game could not be played far enough to see this.'
    : 'No game that the referee played showed this clearly.';
  const checks = checksOf({ examination, observations, answers: learnt.answers?.map(String) ?? [], whyUnseen });
  const scored = checks.filter((check) => check.scored);
  const failed = scored.filter(isFailure);
  const open = scored.filter(({ verdict }) => verdict === 'undetermined');
  const namesOf = (own: Check[]): string => listed(own.flatMap(({ rules }) => rules));
  const whyIneligible =
    failed.length > 0
      ? `${namesOf(failed)} failed`
      : open.length > 0
        ? `${namesOf(open)} could not be settled`
        : undefined;
  const advice: Advice[] = [
    ...(built ? [adviseOnStyle(built)] : []),
    ...(record && isWholeSuite ? [adviseOnEnemies(record, assignment.extraCredit['step-3'] ?? 0, whyIneligible)] : []),
  ];
  const feature = checks.find(({ id, verdict }) => id === 'step-2-feature' && verdict === 'passed');
  const penalty = {
    reason: 'does-not-run',
    points: assignment.settings.deductions.doesNotRun,
    detail: obstacle?.message ?? '',
  };
  return {
    checks,
    causes: failed.map(({ id, rules: [rule = ''], message }) => ({ rule, explanation: message, check: id })),
    coverage: scored.flatMap(({ rules, part }) => rules.map((id) => ({ id, part, seen: true }))),
    deductions: obstacle?.doesNotRun ? [penalty] : [],
    notes: [...(built?.notes ?? []), ...(feature ? [`Step 2 is ${feature.message}`] : [])],
    review: [],
    advice: isWholeSuite ? advice : [],
    ...(open.length > 0 && { hintDraft: draftHints(learnt) }),
    ...(obstacle && { problem: { status: 'needs-review', message: obstacle.message } }),
    provenance: {
      boards: record?.starts.length ?? 0,
      movesTried: record?.steps.length ?? 0,
      hinted: examination.hints !== undefined,
    },
  };
}

/** Partly finished work still earns credit, so the rules stay open for a person. */
function notBuilt(error: SubmissionError, examination: MazeExamination): Findings {
  const checks = checksOf({ examination, observations: [], answers: [], whyUnseen: 'The program could not be built.' });
  const points = examination.assignment.settings.deductions.doesNotCompile;
  return {
    checks,
    causes: [],
    coverage: [],
    deductions: [{ reason: 'does-not-compile', points, detail: 'Taken from whatever a person awards for the source.' }],
    notes: [],
    review: [],
    problem: { status: 'not-built', message: error.message, kind: problemKindOf(error) },
    provenance: {},
  };
}
