import { uniq } from 'es-toolkit';
import type { GameSettings } from '../../api/assignment.ts';
import { UnreadableProgram } from '../../api/errors.ts';
import type { Examination } from '../../api/examination.ts';
import { type Check, type Findings, uncheckedRule } from '../../api/findings.ts';
import type { Game } from '../../api/game.ts';
import type { Model, Player } from '../../api/model.ts';
import { isGenerated } from '../../api/scenario.ts';
import type { Trial } from '../../api/trial.ts';
import { count, listed } from '../../api/words.ts';
import { blame } from './blame.ts';
import { checksOf } from './checks.ts';
import { compare } from './compare.ts';
import { coverageOf } from './coverage.ts';
import type { Diagnosis } from './diagnose.ts';
import { resultOf } from './evidence.ts';
import { toTranscript } from './transcripts.ts';
import { memoryFaultOf } from './trial.ts';

/** The members of a game that follow from its model. */
export function fromModel<Script, Settings extends GameSettings>(
  modelOf: (settings: Settings) => Model<Script>,
): Required<Pick<Game<Script, Settings>, 'model' | 'replay' | 'examine'>> {
  const known = new WeakMap<Settings, Model<Script>>();
  const model = (settings: Settings): Model<Script> => {
    const made = known.get(settings) ?? modelOf(settings);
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
  try {
    return await model.connect(examination, (player) => judge(model, player, examination));
  } catch (error) {
    if (error instanceof UnreadableProgram) return nothingDetermined(examination, error.message);
    throw error;
  }
}

/** Plays the scenarios, and says which rules the program breaks and which it was seen to keep. */
export async function judge(model: Model, player: Player<unknown>, examination: Examination): Promise<Findings> {
  const { assignment, scenarios, isWholeSuite } = examination;
  const trials = await player.play(scenarios);
  // Explanations are worded from the first game that shows a fault, which should be one that the student may see.
  const scored = trials
    .filter(({ scenario }) => scenario.scored)
    .sort((a, b) => Number(a.scenario.hidden) - Number(b.scenario.hidden));
  const { diagnosis, charges, departing } = blame(model, scored, assignment);
  const marked = await checksOf({ model, player, scenarios, trials, charges, replayCommand: examination.showCommand });
  const unscored = new Map(
    trials.flatMap((trial) =>
      trial.scenario.scored ? [] : [[trial.scenario.id, unscoredResult(model, trial, diagnosis)] as const],
    ),
  );

  const references = new Map(trials.map(({ scenario, reference }) => [scenario, reference]));
  const planned = scenarios.flatMap((scenario) => {
    const { script } = scenario;
    return scenario.scored
      ? [{ scenario, part: model.partOf(script), reference: references.get(scenario) ?? model.run(script) }]
      : [];
  });
  const coverage = coverageOf(model, diagnosis.comparisons, planned, examination);
  // A scenario whose golden departs from the reference shows its rule by following the golden.
  for (const entry of coverage) entry.seen ||= departing.some(({ scenario }) => scenario.rules.includes(entry.id));

  const { checks = [], causes = [], deductions = [], notes = [], review = [], provenance } = player.inspect(trials);
  const isRelevant = (check: Check): boolean =>
    isWholeSuite || check.verdict === 'failed' || coverage.some(({ id }) => check.rules.includes(id));
  const skipped = scenarios.filter((scenario) => !isGenerated(scenario) && !references.has(scenario)).length;
  const unplayed = `The program crashed or hung so often that ${count(skipped, 'scenario')} went unplayed.`;
  const departures = uniq(departing.map(({ scenario }) => (scenario.hidden ? 'a hidden scenario' : scenario.id)));
  const departed = `Graded by the golden, which is not what the reference gives, in ${listed(departures)}.`;
  return {
    checks: [...marked.checks.map((check) => ({ ...check, ...unscored.get(check.id) })), ...checks.filter(isRelevant)],
    causes: [...causes, ...marked.causes],
    coverage,
    deductions,
    notes: departures.length > 0 ? [...notes, departed] : notes,
    review: skipped > 0 ? [...review, { kind: 'unplayed', text: unplayed }] : review,
    provenance: { seed: isWholeSuite && !model.generated.hidden ? model.generated.seed : null, ...provenance },
  };
}

function unscoredResult(model: Model, trial: Trial, { mistakes }: Diagnosis): Partial<Check> {
  const memory = memoryFaultOf(trial);
  if (memory) return resultOf(model, trial, { kind: 'fault', ...memory });
  const comparison = compare(model, trial, mistakes);
  return comparison.first ? resultOf(model, trial, { kind: 'play', comparison }) : {};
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
