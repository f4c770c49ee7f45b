import { once, uniqBy } from 'es-toolkit';
import type { GameSettings } from '../../api/assignment.ts';
import { UnreadableProgram } from '../../api/errors.ts';
import type { Examination } from '../../api/examination.ts';
import { type Check, type Findings, uncheckedRule } from '../../api/findings.ts';
import type { Game } from '../../api/game.ts';
import type { Model, Player } from '../../api/model.ts';
import { isGenerated, type Scenario } from '../../api/scenario.ts';
import type { Trial } from '../../api/trial.ts';
import { count, listed } from '../../api/words.ts';
import { playApart } from './apart.ts';
import { blame } from './blame.ts';
import { causesOf } from './causes.ts';
import { checksOf } from './checks.ts';
import { withConstants } from './constants.ts';
import { activeRulesIn, coverageOf, unseenForAPerson } from './coverage.ts';
import { courseOf } from './departures.ts';
import { withWhatWasSeen } from './explain.ts';
import { doubted, idleChecks, idleRulesOf } from './idle-rules.ts';
import { meanwhile } from './meanwhile.ts';
import { isWrong } from './proof.ts';
import type { Stubs } from './stubs.ts';
import { Study } from './study.ts';
import { toTranscript } from './transcripts.ts';
import { heldTo, referenceOf } from './trial.ts';
import { unscoredResults } from './unscored.ts';
import { fittingConstants, gaugeConstants } from './wrong-constants.ts';

const UNEDITABLE = 'The grader could not try edits in this source, so it is less sure than usual of the causes.';

/** The members of a game that follow from its model. */
export function fromModel<Script, Settings extends GameSettings>(
  modelOf: (settings: Settings) => Model<Script>,
): Required<Pick<Game<Script, Settings>, 'model' | 'replay' | 'examine'>> {
  const known = new WeakMap<Settings, Model<Script>>();
  const model = (settings: Settings): Model<Script> => {
    const made = known.get(settings) ?? withConstants(modelOf, settings);
    known.set(settings, made);
    return made;
  };
  return {
    model,
    replay: (script, settings) => toTranscript(model(settings), script, model(settings).run(script)),
    examine: (examination) => examine(model(examination.assignment.settings), examination),
  };
}

async function examine(model: Model, examination: Examination): Promise<Findings> {
  let isOver = false;
  // The reference plays while the submission is built. Any error in it comes up again when its game is needed.
  const prepare = (scenario: Scenario): unknown => activeRulesIn(referenceOf(model, scenario).events);
  meanwhile(examination.scenarios, prepare, () => isOver).catch(() => {});
  try {
    return await model.connect(examination, (player) => judge(model, player, examination));
  } catch (error) {
    if (error instanceof UnreadableProgram) return nothingDetermined(examination, error.message);
    throw error;
  } finally {
    isOver = true;
  }
}

/** Plays the scenarios, and says which rules the program breaks and which it was seen to keep. */
export async function judge(usual: Model, player: Player<unknown>, examination: Examination): Promise<Findings> {
  const { assignment, isWholeSuite } = examination;
  const course = courseOf(usual, assignment, examination.suite ?? examination.scenarios);
  const scenarios = examination.scenarios.flatMap((scenario) => course.asGraded(scenario) ?? []);
  // The source says at once what is empty. An executable is asked only if something fails.
  const stubsOf = once(async (): Promise<Stubs> => (await player.stubs?.()) ?? new Map());
  const study = player.source && new Study(player.source, await stubsOf());
  const expectsEdits = study !== undefined && (await stubsOf()).size === 0;
  // The build for edits is the longest step. It starts at the first sign of need, and play goes on once it is under way.
  let building: Promise<unknown> | undefined;
  const onFailure = async (failed: Trial[] = []): Promise<void> => {
    const shown = failed.filter(({ scenario }) => scenario.scored && !scenario.hidden);
    if (shown.length > 0) examination.onFailures?.(shown.length);
    if (!expectsEdits) return;
    building ??= study.screen().catch(() => undefined);
    await study.listing();
  };
  const asPlayed = await playApart(player, scenarios, { onFailure, isHasty: expectsEdits });
  const trials = asPlayed.map((trial) => heldTo(course.model, trial));
  const scored = trials.filter(({ scenario }) => scenario.scored);
  const model = fittingConstants(course.model, assignment, scored, await gaugeConstants(course.model, player, scored));
  const inquiry = {
    model,
    assignment,
    stubs: scored.some((trial) => isWrong(model, trial)) ? await stubsOf() : new Map(),
  };
  const { diagnosis, wasUneditable, ...blamed } = await blame(
    inquiry,
    scored,
    study && { study, player, scenarios: scenarios.filter((one) => one.scored) },
  );
  const idle = idleRulesOf(usual, examination);
  const charges = await Promise.all(
    blamed.charges.map((charge) => withWhatWasSeen(model, player, doubted(idle, charge), scored)),
  );
  const marked = checksOf({ model, scenarios, trials, charges, replayCommand: examination.showCommand });
  const played = await causesOf({ model, player, study }, marked.best);
  await building;
  const unscored = await unscoredResults(model, trials, diagnosis, blamed.mended);

  const references = new Map(trials.map(({ scenario, reference }) => [scenario, reference]));
  const planned = scenarios.flatMap((scenario) => {
    const { script } = scenario;
    return scenario.scored
      ? [{ scenario, part: model.partOf(script), reference: references.get(scenario) ?? model.run(script) }]
      : [];
  });
  const shown = coverageOf(model, diagnosis.comparisons, planned, examination);
  const { coverage, pending } = unseenForAPerson(inquiry, shown, charges, diagnosis, planned, examination);

  const {
    checks = [],
    causes = [],
    deductions = [],
    notes = [],
    review = [],
    warnings,
    provenance,
  } = player.inspect(trials);
  const isRelevant = (check: Check): boolean =>
    isWholeSuite || check.verdict === 'failed' || coverage.some(({ id }) => check.rules.includes(id));
  const skipped = scenarios.filter((scenario) => !isGenerated(scenario) && !references.has(scenario)).length;
  const unplayed = `The program crashed or hung so often that ${count(skipped, 'scenario')} went unplayed.`;
  const departed = `Graded by the course's goldens, which for ${listed(course.overruled)} are not what the reference gives.`;
  return {
    checks: [
      ...marked.checks.map((check) => ({ ...check, ...unscored.get(check.id) })),
      ...checks.filter(isRelevant),
      ...uniqBy([...idleChecks(idle, assignment).filter(isRelevant), ...pending], ({ id }) => id),
    ],
    causes: [...causes, ...played],
    coverage,
    deductions,
    notes: [...notes, ...(course.overruled.length > 0 ? [departed] : []), ...(wasUneditable ? [UNEDITABLE] : [])],
    review: skipped > 0 ? [...review, { kind: 'unplayed', text: unplayed }] : review,
    warnings,
    provenance: { seed: isWholeSuite && !model.generated.hidden ? model.generated.seed : null, ...provenance },
  };
}

function nothingDetermined({ assignment }: Examination, reason: string): Findings {
  const checks = assignment.shares.map(({ id, part }) => uncheckedRule(id, part, reason));
  return {
    checks,
    causes: [],
    coverage: [],
    deductions: [],
    notes: [],
    review: [{ kind: 'unreadable', text: reason }],
    provenance: {},
  };
}
