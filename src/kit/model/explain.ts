import { partition } from 'es-toolkit';
import type { Model, Player } from '../../api/model.ts';
import type { Charge, Symptom, Trial } from '../../api/trial.ts';
import { resultOf } from './evidence.ts';
import { showsAfter } from './localise.ts';
import { patternOf } from './pattern.ts';
import { shrink } from './shrink.ts';
import { smallestFirst } from './trial.ts';

/** Each batch of smaller games starts the program once more. */
const MOST_BATCHES = 6;
/** A game of this many steps and cells is read at a glance. */
const SMALL = { steps: 7, cells: 12 };

/** Where the rule is only an estimate, the student is told what was seen: a small game, and any pattern. */
export async function withWhatWasSeen(
  model: Model,
  player: Player<unknown>,
  charge: Charge,
  trials: Trial[],
): Promise<Charge> {
  if (!charge.isEstimate && !charge.needsExample) return charge;
  const own = charge.own ?? charge.shownBy;
  // A slip in shared code also shows in games where the rule that pays never comes up.
  const isAboutRule = (trial: Trial): boolean => showsAfter(own.get(trial) as Symptom, charge.rule);
  const all = partition(smallestFirst(model, [...own.keys()]), isAboutRule).flat();
  const smallest = all.find(({ scenario }) => !scenario.hidden) ?? (all[0] as Trial);
  const isShrunk = !smallest.scenario.hidden && !charge.isMasked && !charge.isPending;
  const smaller = isShrunk ? await shrunk(model, player, charge, smallest) : undefined;
  const shownBy = smaller ? new Map([smaller, ...charge.shownBy]) : charge.shownBy;
  const best = smaller?.[0] ?? smallest;
  const { message } = resultOf(model, best, shownBy.get(best) as Symptom);
  const pattern = patternOf(model, { ...charge, shownBy }, trials);
  const seen = pattern ? `${message} In our games it went wrong only when ${pattern}.` : message;
  return { ...charge, shownBy, best, explanation: `${seen}\n${charge.explanation}` };
}

async function shrunk(
  model: Model,
  player: Player<unknown>,
  charge: Charge,
  start: Trial,
): Promise<[Trial, Symptom] | undefined> {
  const symptom = charge.shownBy.get(start);
  const turn = symptom?.kind === 'play' ? (symptom.comparison.first?.turn ?? 0) : 0;
  const { frames, results } = start.reference;
  const isSmall =
    results.length + turn <= SMALL.steps && (frames[0]?.rows.join('').length ?? 0) <= SMALL.cells && turn <= 2;
  if (isSmall || start.observation.fault) return undefined;
  const scenario = {
    ...start.scenario,
    id: `${start.scenario.id}#smaller`,
    path: '',
    title: 'A smaller form of that game',
  };
  const shown = new Map<unknown, [Trial, Symptom]>();
  let batches = 0;
  const script = await shrink(model, model.upTo(start.script, turn), async (scripts) => {
    const scenarios = scripts.map((one) => ({ ...scenario, rules: [], script: one, golden: undefined }));
    for (const trial of batches++ < MOST_BATCHES ? await player.play(scenarios, { isRough: true }) : []) {
      const found = charge.symptomIn(trial);
      if (found) shown.set(trial.script, [trial, found]);
    }
    return scripts.map((one) => shown.has(one));
  });
  return shown.get(script);
}
