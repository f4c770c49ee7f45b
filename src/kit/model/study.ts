import { once } from 'es-toolkit';
import type { Editable } from '../../api/model.ts';
import type { Trial } from '../../api/trial.ts';
import { Listing } from '../cpp/edits/lines.ts';
import { buildScreen, type Run, type Screen, type ScreenGame } from '../cpp/edits/screen.ts';
import { type Searched, searchForMends } from '../cpp/edits/search.ts';
import { nthFill } from '../cpp/fills.ts';
import { parseSource } from '../cpp/source/syntax.ts';
import { TypedSource } from '../cpp/source/types.ts';
import { withLineFeeds } from '../cpp/source-text.ts';
import type { Stubs } from './stubs.ts';
import { memoryFaultOf } from './trial.ts';

/** What the edit search saw, with the trial behind each of its games. */
export interface Survey extends Searched {
  screen: Screen;
  trials: Trial[];
  /** The games with all the mends. */
  mendedRuns: Promise<Run[]>;
}

/** The work on a faulty program's source. Each part is done once, when it is first wanted. */
export class Study {
  readonly program: Editable<unknown>;
  readonly #stubs: Stubs;

  constructor(program: Editable<unknown>, stubs: Stubs) {
    this.program = { ...program, files: program.files.map(withLineFeeds) };
    this.#stubs = stubs;
  }

  readonly #source = once(async () => new TypedSource(await Promise.all(this.program.files.map(parseSource))));

  readonly listing = once(async () => new Listing(this.program.files, await this.#source()));

  readonly screen = once(async () =>
    buildScreen(this.program, await this.#source(), {
      stubs: [...this.#stubs.keys()],
      literals: this.program.literals,
    }),
  );

  async survey(trials: Trial[]): Promise<Survey | undefined> {
    const screen = await this.screen();
    if (!screen) return undefined;
    const readsUnset = trials.some(({ unset }) => unset);
    const entries = trials.flatMap((trial, index) => {
      const dialogue = this.program.dialogueOf(trial);
      return heapsFor(trial, index, readsUnset).map((heap) => ({ trial, game: { ...dialogue, ...heap } }));
    });
    const games = entries.map(({ game }) => game);
    const searched = await searchForMends(screen, games);
    const edits = searched.mends.map(({ edit }) => edit);
    const mendedRuns = edits.length > 0 ? screen.survey(games, edits) : Promise.resolve(searched.runs);
    return { ...searched, screen, mendedRuns, trials: entries.map(({ trial }) => trial) };
  }
}

/**
 * Fences and fills catch an edit that oversteps a block or reads what is unset. A game that already oversteps is played
 * with each fence, since either end may be the one; and once with room, so that what else is wrong in it can be seen.
 */
function heapsFor(trial: Trial, index: number, readsUnset: boolean): Pick<ScreenGame, 'fence' | 'fill'>[] {
  if (trial.unset) return [trial.unset.fill, undefined].map((fill) => ({ fence: 'none', fill }));
  if (memoryFaultOf(trial)) return (['after', 'before', 'none'] as const).map((fence) => ({ fence, fill: undefined }));
  return [{ fence: index % 2 ? 'before' : 'after', fill: readsUnset ? undefined : nthFill(index) }];
}
