import { uniqBy } from 'es-toolkit';
import type { Cause, Check } from '../../api/findings.ts';
import type { Model, Player } from '../../api/model.ts';
import type { Charge, Symptom, Trial } from '../../api/trial.ts';
import { MISSING_RETURN } from '../cpp/sanitizers.ts';
import { failingTrials } from './checks.ts';
import type { Study } from './study.ts';
import { shownLines } from './suspect-lines.ts';

/** Naming a sanitizer's line takes one more play, and one slip can be met at many places. */
const MOST_LOCATED = 8;

/** A cause for each charge that costs points, with its lines. Its check gets the sanitizer's line too. */
export async function causesOf(
  { model, player, study }: { model: Model; player: Player<unknown>; study?: Study },
  best: Map<Charge, Check>,
): Promise<Cause[]> {
  const causes = [...best]
    .filter(([{ isPending }]) => !isPending)
    .map(async ([charge, check], index): Promise<Cause> => {
      const trial = failingTrials(model, charge)[0] as Trial;
      const symptom = charge.shownBy.get(trial) as Symptom;
      const location = charge.isMasked || index >= MOST_LOCATED ? undefined : await player.locate?.(trial, symptom);
      check.evidence.location = location;
      const listing = await study?.listing();
      const lines = listing && shownLines(charge, listing, location);
      const [fix, ...more] = charge.proof?.fixes ?? [];
      const lacksReturn = symptom.kind === 'fault' && symptom.fault.sanitizer?.kind === MISSING_RETURN;
      const unfinished = lacksReturn
        ? lines?.find(({ file, line }) => `${file}:${line}` === location)
        : charge.proof?.lacksReturn && lines?.[0];
      return {
        rule: charge.rule,
        explanation: unfinished ? missingReturn(unfinished.function, check, trial) : charge.explanation,
        mistake: charge.mistake,
        check: check.id,
        ...(lines && { proved: charge.proof?.isWhole === true, lines }),
        fix: fix && { ...fix, more: more.length > 0 ? more : undefined },
      };
    });
  return uniqBy(await Promise.all(causes), (cause) =>
    cause.lines?.[0] ? JSON.stringify([cause.rule, cause.explanation, cause.lines[0]]) : cause,
  );
}

function missingReturn(name: string, { evidence: { call, setup = [] } }: Check, { reference }: Trial): string {
  const result = call?.startsWith(`${name} `) ? reference.results[setup.length - 2] : undefined;
  const lacking = result === undefined ? 'a return' : `"return ${result}"`;
  return `${name} lacks ${lacking}: it reaches its end without returning a value, which is undefined behaviour.`;
}
