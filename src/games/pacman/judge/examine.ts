import { uniq } from 'es-toolkit';
import { type Constants, replay, type Script } from '../../../../reference/pacman/index.ts';
import type { Examination } from '../../../api/examination.ts';
import { type Check, type Findings, wholeCheck } from '../../../api/findings.ts';
import { count, listed } from '../../../api/words.ts';
import { withProgram } from '../program/prepare.ts';
import { type Program, UnreadableProgram } from '../program/program.ts';
import { partOf } from '../script.ts';
import type { Settings } from '../settings.ts';
import { type Charge, chargesOf } from './charges.ts';
import { checksOf } from './checks.ts';
import { compare } from './compare.ts';
import { departureOf } from './departures.ts';
import { type Diagnosis, diagnose } from './diagnose.ts';
import { outcomeOf } from './evidence.ts';
import { memoryFaultOf, runTrials } from './run-trials.ts';
import { coverageOf } from './sightings.ts';
import { isGenerated, type Trial } from './trial.ts';
import { globalFindings, signatureFindings, uncheckedFindings } from './whole-program.ts';

type PacmanExamination = Examination<Script, Settings>;

export async function examine(examination: PacmanExamination): Promise<Findings> {
  try {
    return await withProgram(examination, async (program) => {
      const { scenarios, assignment } = examination;
      return judge(program, await runTrials(program, scenarios, assignment.settings.constants), examination);
    });
  } catch (error) {
    if (error instanceof UnreadableProgram) return nothingDetermined(examination, error.message);
    throw error;
  }
}

export async function judge(program: Program, trials: Trial[], examination: PacmanExamination): Promise<Findings> {
  const { assignment, scenarios, isWholeSuite } = examination;
  const { settings } = assignment;
  const { constants } = settings;
  // Explanations are worded from the first game that shows a fault, which should be one that the student may see.
  const scored = trials
    .filter(({ scenario }) => scenario.scored)
    .sort((a, b) => Number(a.scenario.hidden) - Number(b.scenario.hidden));
  const { diagnosis, charges, departing } = blame(scored, examination);
  const marked = await checksOf({
    program,
    scenarios,
    trials,
    charges,
    replayCommand: examination.showCommand,
  });
  const unscored = new Map(
    trials.flatMap((trial) =>
      trial.scenario.scored ? [] : [[trial.scenario.id, unscoredOutcome(trial, diagnosis, constants)] as const],
    ),
  );

  const references = new Map(trials.map(({ scenario, reference }) => [scenario, reference]));
  const planned = scenarios.flatMap((scenario) => {
    const { script } = scenario;
    return scenario.scored
      ? [{ scenario, part: partOf(script), reference: references.get(scenario) ?? replay(script, { constants }) }]
      : [];
  });
  const coverage = coverageOf(diagnosis.comparisons, planned, isWholeSuite);
  // A scenario whose golden departs from the reference shows its rule by following the golden.
  for (const sighting of coverage)
    sighting.seen ||= departing.some(({ scenario }) => scenario.rules.includes(sighting.id));

  const signatures = signatureFindings(program);
  const unchecked = uncheckedFindings(
    program,
    trials.every(({ observation }) => observation.checksLeaks),
  );
  const globals = isWholeSuite ? globalFindings(program, settings) : {};
  const isRelevant = (check: Check): boolean =>
    isWholeSuite || check.verdict === 'failed' || coverage.some(({ id }) => check.rules.includes(id));
  const skipped = scenarios.filter((scenario) => scenario.path !== '' && !references.has(scenario)).length;
  const departures = departing.map(({ scenario }) => (scenario.hidden ? 'a hidden scenario' : scenario.id));
  return {
    checks: [
      ...marked.checks.map((check) => ({ ...check, ...unscored.get(check.id) })),
      ...[...(signatures.checks ?? []), ...(unchecked.checks ?? [])].filter(isRelevant),
    ],
    causes: [...(signatures.causes ?? []), ...marked.causes],
    coverage,
    deductions: globals.deductions ?? [],
    notes: [
      ...program.notes,
      ...[signatures, globals, unchecked].flatMap(({ notes = [] }) => notes),
      ...(departures.length > 0
        ? [`Graded by the golden, which is not what the reference gives, in ${listed(uniq(departures))}.`]
        : []),
    ],
    review: [
      ...(globals.review ?? []),
      ...(skipped > 0
        ? [
            {
              kind: 'unplayed',
              text: `The program crashed or hung so often that ${count(skipped, 'scenario')} went unplayed.`,
            },
          ]
        : []),
    ],
    provenance: {
      kind: program.kind,
      seed: isWholeSuite && !settings.generated.hidden ? settings.generated.seed : null,
      sanitizers: Boolean(program.plainPlayer),
    },
  };
}

/** Turns the scored trials into charges. */
export function blame(
  trials: Trial[],
  { assignment }: Pick<PacmanExamination, 'assignment'>,
): { diagnosis: Diagnosis; charges: Charge[]; departing: Trial[] } {
  const { constants } = assignment.settings;
  const departures = trials.map((trial) => departureOf(trial, constants));
  const departing = trials.filter((_, index) => departures[index]);
  const judged = trials.flatMap((trial, index) => (departures[index] ? (departures[index].agreed ?? []) : trial));
  const diagnosis = diagnose(judged, constants);
  // Where the course's goldens overrule the reference, games that only the reference vouches for accuse nobody.
  const isOverruled = ({ rule, shownBy }: Charge): boolean =>
    departing.some(({ scenario }) => scenario.rules.includes(rule)) && [...shownBy.keys()].every(isGenerated);
  const charges = chargesOf(judged, diagnosis, assignment.shares, constants).filter((charge) => !isOverruled(charge));
  return { diagnosis, departing, charges: [...charges, ...departures.flatMap((departure) => departure?.charge ?? [])] };
}

function unscoredOutcome(trial: Trial, { mistakes }: Diagnosis, constants: Constants): Partial<Check> {
  const memory = memoryFaultOf(trial);
  if (memory) return outcomeOf(trial, { kind: 'fault', ...memory });
  const comparison = compare(trial, mistakes, constants);
  return comparison.first ? outcomeOf(trial, { kind: 'play', comparison }) : {};
}

function nothingDetermined({ assignment }: PacmanExamination, reason: string): Findings {
  const checks = assignment.shares.map(({ id, part }) =>
    wholeCheck({
      id: `unchecked/${id}-${part}`,
      title: `${id} can be checked`,
      rules: [id],
      part,
      verdict: 'undetermined',
      message: reason,
    }),
  );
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
