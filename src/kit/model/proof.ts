// The edit search plays on a stand-in for the sanitizers. Nothing is proved until the edited source is built and graded.

import { memoize } from 'es-toolkit';
import { unlessRefused } from '../../api/errors.ts';
import type { Editable, Model, Player } from '../../api/model.ts';
import type { Trial } from '../../api/trial.ts';
import { patched, type Replacement } from '../cpp/edits/patch.ts';
import { replacementsOf } from '../cpp/edits/rules.ts';
import type { Mend, Searched } from '../cpp/edits/search.ts';
import { compare } from './compare.ts';
import { keyOf, memoryFaultOf } from './trial.ts';

/** The submission, or a copy of it with edits, and what it did. */
export interface Version {
  player: Player<unknown>;
  trials: Trial[];
}

/** One cause: its mend, that mend's place in the search, and the program with every other cause mended. */
export interface Slip {
  mend: Mend;
  index: number;
  alone: Version;
}

export interface Proof {
  slips: Slip[];
  mended: Version;
}

export class Prover {
  readonly #model: Model;
  readonly #program: Editable<unknown>;
  readonly #play: (player: Player<unknown>) => Promise<Trial[]>;

  constructor(model: Model, program: Editable<unknown>, play: (player: Player<unknown>) => Promise<Trial[]>) {
    [this.#model, this.#program, this.#play] = [model, program, play];
  }

  /**
   * There is no proof unless the mends get some game further and none less far. Games that a sanitizer stopped are played
   * on, by `finish`, unless one edit mends everything: what lies beyond the finding then has the same cause.
   */
  async prove(
    searched: Searched,
    hasty: Version,
    finish: () => Promise<Trial[]>,
  ): Promise<{ original: Version; proof?: Proof }> {
    const simple =
      searched.isComplete && searched.mends.length === 1 ? await this.#bestProof(searched, hasty) : undefined;
    if (simple && this.#wrongIn(simple) === 0) return { original: hasty, proof: simple };
    const original = { ...hasty, trials: await finish() };
    return { original, proof: await this.#bestProof(searched, original) };
  }

  /** If the edits do less in a real build than in the search, the last one's next rival gets a turn. */
  async #bestProof({ mends, isComplete }: Searched, original: Version): Promise<Proof | undefined> {
    const last = mends.at(-1);
    let best: Proof | undefined;
    for (const edit of last?.rivals.slice(0, 2) ?? []) {
      const proof = await this.#proofBy(mends.with(-1, { ...(last as Mend), edit }), original);
      if (proof && (!best || this.#wrongIn(proof) < this.#wrongIn(best))) best = proof;
      if (best && (!isComplete || this.#wrongIn(best) === 0)) break;
    }
    return best;
  }

  async #proofBy(mends: Mend[], original: Version): Promise<Proof | undefined> {
    const [mended, ...alone] = await Promise.all(
      [mends, ...mends.map((_, index) => mends.toSpliced(index, 1))].map((some) =>
        some.length > 0 ? this.#versionWith(some.flatMap(({ edit }) => replacementsOf(edit))) : original,
      ),
    );
    if (!mended || worseGames(this.#model, mended, original).length > 0) return undefined;
    const slips = mends.flatMap((mend, index) => (alone[index] ? [{ mend, index, alone: alone[index] }] : []));
    const needed = slips.filter((slip) => worseGames(this.#model, slip.alone, mended).length > 0);
    return slips.length === mends.length && needed.length > 0 ? { slips: needed, mended } : undefined;
  }

  #wrongIn({ mended }: Proof): number {
    return mended.trials.filter((trial) => isWrong(this.#model, trial)).length;
  }

  readonly #versionWith = memoize(
    async (replacements: Replacement[]): Promise<Version | undefined> => {
      const changed = this.#program.files.filter((file) => replacements.some(({ path }) => path === file.path));
      const player = await this.#program.playerWith(changed.map((file) => patched(file, replacements)));
      const trials = player && (await this.#play(player).catch(unlessRefused));
      return player && trials && { player, trials };
    },
    { getCacheKey: (replacements) => JSON.stringify(replacements) },
  );
}

/** The games of `one` that get less far than in `other`. */
export function worseGames(model: Model, one: Version, other: Version): Trial[] {
  const twinOf = twinsIn(other);
  return one.trials.filter((trial) => {
    const twin = twinOf(trial);
    const [reach, twinReach] = [trial, twin].map((game) =>
      game ? compare(model, game).reach : Number.POSITIVE_INFINITY,
    );
    return reach === twinReach ? isBlemished(trial) && !(twin && isBlemished(twin)) : Number(reach) < Number(twinReach);
  });
}

export function twinsIn({ trials }: Version): (trial: Trial) => Trial | undefined {
  const twins = new Map(trials.map((trial) => [keyOf(trial), trial]));
  return (trial) => twins.get(keyOf(trial));
}

/** Wrong in a way that no frame need show. */
export function isBlemished(trial: Trial): boolean {
  const { observation, sanitized, unset } = trial;
  return Boolean(memoryFaultOf(trial) ?? unset ?? observation.leak ?? observation.fault ?? sanitized?.fault);
}

export function isWrong(model: Model, trial: Trial): boolean {
  return compare(model, trial).first !== undefined || isBlemished(trial);
}
