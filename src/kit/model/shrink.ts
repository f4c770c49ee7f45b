import { chunk } from 'es-toolkit';
import type { Model } from '../../api/model.ts';

/** Says of each game whether it still shows the fault. Games come in batches, since starting a program costs most. */
export type StillFails<Script> = (scripts: Script[]) => Promise<boolean[]>;

const BATCH = 60;

/** The smallest game that the model's reductions can reach and that still shows the fault. */
export async function shrink<Script>(
  model: Model<Script>,
  script: Script,
  stillFails: StillFails<Script>,
): Promise<Script> {
  const tried = new Set<string>();
  const firstFailing = async (candidates: Script[]): Promise<Script | undefined> => {
    const fair = candidates
      .flatMap((candidate) => playable(model, candidate))
      .sort((a, b) => model.sizeOf(a) - model.sizeOf(b));
    const untried: Script[] = [];
    for (const candidate of fair) {
      const key = JSON.stringify(candidate);
      if (!tried.has(key)) untried.push(candidate);
      tried.add(key);
    }
    for (const batch of chunk(untried, BATCH)) {
      const found = batch[(await stillFails(batch)).indexOf(true)];
      if (found !== undefined) return found;
    }
    return undefined;
  };
  const smallerThan = async (larger: Script): Promise<Script | undefined> => {
    for (const round of model.reductions(larger)) {
      const found = await firstFailing(round);
      if (found !== undefined) return found;
    }
    return undefined;
  };
  let best = script;
  for (let next = await smallerThan(best); next !== undefined; next = await smallerThan(best)) best = next;
  return (await firstFailing(model.tidy ? [model.tidy(best)] : [])) ?? best;
}

/** The list with each run of `span` items taken out in turn. */
export function withoutRuns<Item>(items: Item[], span: number): Item[][] {
  return items.slice(span - 1).map((_, start) => items.toSpliced(start, span));
}

/** The game without input after its end, or none if it relies on what the rules leave open. */
function playable<Script>(model: Model<Script>, script: Script): Script[] {
  const played = model.run(script);
  return model.readings?.isFair(script, played) === false ? [] : [model.upTo(script, played.frames.length - 1)];
}
