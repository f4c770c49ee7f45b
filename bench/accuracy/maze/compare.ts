// Holds a report against the truth.
import { sum } from 'd3-array';
import type { Truth } from './generate.ts';

/** The fields of the JSON report that are read. */
export interface MazeReport {
  status: string;
  rules: { id: string; part: string; maxPoints: number; pendingPoints: number; standing: string }[];
  brokenRules: string[];
  notes: string[];
  manual: { id: string; suggested: number | null }[];
}

export interface Comparison {
  /** Broken rules that no planted fault allows. */
  falseAccusations: string[];
  /** The names of planted faults. Those charged twice are among the named. */
  named: string[];
  missed: string[];
  chargedTwice: string[];
  featureWronglyAwarded: boolean;
  /** Null in a game without a feature. */
  featureFound: boolean | null;
  /** The Step 1 rules that are left to a person. */
  pendingRules: string[];
  /** From 0 to 1. Nothing is decided when the grader fails. */
  decidedShare: number;
  step3: number | null;
  graderFailed: boolean;
}

const FEATURE_RULE = 'step-2-feature';

export function compare(truth: Truth, report: MazeReport): Comparison {
  const allowed = [...truth.faults.flatMap(({ rules }) => rules), ...(truth.feature ? [] : [FEATURE_RULE])];
  const faultsCharged = (isCounted: (charges: number) => boolean) =>
    truth.faults
      .filter(({ rules }) => isCounted(rules.filter((rule) => report.brokenRules.includes(rule)).length))
      .map(({ name }) => name);
  const isEarned = report.rules.some(({ id, standing }) => id === FEATURE_RULE && standing === 'earned');
  const claimed = report.notes.flatMap((note) => [...note.matchAll(/Step 2 is ([\w-]+):/g)].map(([, name]) => name));
  const featureWronglyAwarded = (isEarned && !truth.feature) || claimed.some((name) => name !== truth.feature);
  const step1 = report.rules.filter(({ part }) => part === 'Step 1');
  const points = sum(step1, (rule) => rule.maxPoints);
  const graderFailed = report.status === 'error' || points === 0;
  return {
    falseAccusations: report.brokenRules.filter((rule) => !allowed.includes(rule)),
    named: faultsCharged((charges) => charges > 0),
    missed: faultsCharged((charges) => charges === 0),
    chargedTwice: faultsCharged((charges) => charges > 1),
    featureWronglyAwarded,
    featureFound: truth.feature ? isEarned && !featureWronglyAwarded : null,
    pendingRules: step1.filter((rule) => rule.pendingPoints > 0).map(({ id }) => id),
    decidedShare: graderFailed ? 0 : 1 - sum(step1, (rule) => rule.pendingPoints) / points,
    step3: report.manual.find(({ id }) => id === 'step-3')?.suggested ?? null,
    graderFailed,
  };
}

/** Empty for a perfect grade. */
export function shortfalls(result: Comparison): string[] {
  if (result.graderFailed) return ['grader-failed'];
  return [
    ...result.falseAccusations.map((rule) => `false-accusation ${rule}`),
    ...result.missed.map((fault) => `missed ${fault}`),
    ...result.chargedTwice.map((fault) => `charged-twice ${fault}`),
    ...(result.featureWronglyAwarded ? ['feature-wrongly-awarded'] : []),
    ...(result.featureFound === false ? ['feature-not-found'] : []),
    ...(result.pendingRules.length > 0 ? [`pending ${result.pendingRules.join(',')}`] : []),
  ];
}
