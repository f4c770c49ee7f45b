import { type Exchange, linesTo, pathTo, type Recorder } from '../../../kit/console/recorder.ts';
import { plainText } from '../../../kit/console/screen/lines.ts';
import { type Hints, patternOf } from '../hints.ts';
import { hasHung, type Input, type Turn } from '../model/turn.ts';
import type { Wording } from '../model/wording.ts';
import { createPromptSorter, lastLines, type Play } from './prompts.ts';

/** What it takes to get a game to its first move. */
export interface Setting {
  recorder: Recorder;
  answers: string[];
  wording: Wording;
  hints: Hints;
}

export type FirstLine = (seed: number) => string | undefined;

/** Types moves into games and keeps them as turns. It answers start-up questions, pauses and offers of another game. */
export interface Dialogue extends Setting {
  begin(seed: number): Promise<Turn>;
  /** Faster than one at a time. `firstLine` gives a line to record ahead, for when it will be entered next. */
  beginAll(seeds: number[], firstLine?: FirstLine, mostHangs?: number): Promise<Turn[]>;
  /** `isAside`: more will be entered at `from`. */
  enter(from: Turn, input: Input, isAside?: boolean): Promise<Turn>;
  /** The last reply within a turn. */
  exchangeOf(turn: Turn): Exchange;
  games(): Turn[];
}

const MOST_PAUSES = 24;
/** Games started before a reply is awaited. If many hang, the CPU limit can only be shortened between batches. */
const BATCH = 25;

/** Until `play` is known, a pause is found by its words alone. */
export function createDialogue(setting: Setting, play?: Play): Dialogue {
  const { recorder, answers, wording, hints } = setting;
  const over = patternOf(hints, 'over');
  const prompts = createPromptSorter(setting, play);
  const games = new Map<number, Turn>();
  const exchangeOf = (turn: Turn): Exchange => turn.recording.exchange;

  const turnOf = (last: Exchange, state: Turn['state'], previous?: Turn, input?: Input): Turn => {
    const parts = [last];
    const start = previous && exchangeOf(previous);
    for (let part = last.previous; part && part !== start; part = part.previous) parts.unshift(part);
    // The line break is the one that a terminal would echo.
    const text = parts.map((part) => part.text).join('\n');
    const { seed, unshown, ending } = last;
    const recording = { exchange: last, conditions: recorder.conditions };
    const turn: Turn = {
      seed,
      text,
      unshown,
      ending,
      state: ending ? 'over' : state,
      previous,
      input,
      next: [],
      recording,
    };
    previous?.next.push(turn);
    return turn;
  };
  const passPauses = async (first: Exchange, isAside: boolean): Promise<Exchange> => {
    let at = first;
    for (let count = 0; count < MOST_PAUSES && !at.ending; count++) {
      const next = await prompts.pass(at, isAside);
      if (!next) break;
      at = next;
    }
    return at;
  };
  const begin = async (seed: number): Promise<Turn> => {
    const known = games.get(seed);
    if (known) return known;
    let at = await recorder.open(seed);
    for (const answer of answers) {
      at = await passPauses(at, false);
      prompts.noteQuestion(at);
      at = await recorder.type(at, answer);
    }
    at = await passPauses(at, false);
    prompts.noteFirstPrompt(at);
    const turn = turnOf(at, 'asks-for-move');
    games.set(seed, turn);
    return turn;
  };

  return {
    ...setting,
    begin,
    async beginAll(seeds, firstLine, mostHangs = seeds.length) {
      const turns: Turn[] = [];
      while (
        turns.length < seeds.length &&
        turns.filter(hasHung).length < mostHangs &&
        !recorder.program.isOverBudget()
      ) {
        const sample = turns.findLast((turn) => !turn.ending);
        const isSmooth = sample && !turns.slice(-BATCH).some(hasHung);
        const batch = seeds.slice(turns.length, turns.length + (isSmooth ? BATCH : 1));
        const lines = sample ? linesTo(exchangeOf(sample)) : [];
        const ahead = sample && !recorder.program.isProneToHang() ? firstLine : undefined;
        const opened = batch.map((seed) => recorder.open(seed, lines.concat(ahead?.(seed) ?? [])));
        // Each screen is read while the next games start.
        await Promise.all(opened.map(async (last) => pathTo(await last).map((exchange) => play?.read(exchange))));
        for (const seed of batch) turns.push(await begin(seed));
      }
      return turns;
    },
    async enter(from, input, isAside = false) {
      const known = from.next.find(
        (turn) => turn.input?.line === input.line && turn.input.direction === input.direction,
      );
      if (known) return known;
      const typed = await recorder.type(exchangeOf(from), input.line, isAside);
      const at = await passPauses(typed, isAside);
      const isHintedOver =
        over !== undefined &&
        pathTo(at)
          .slice(pathTo(typed).length - 1)
          .some(({ text }) => over.test(plainText(text)));
      const state = at.ending || isHintedOver ? 'over' : await prompts.stateOf(at);
      if (state !== 'over' || at.ending || lastLines(at.text, 1).length === 0) return turnOf(at, state, from, input);
      // The points may come only after another game is declined.
      const farewell = await passPauses(await recorder.type(at, wording.no, isAside), isAside);
      return turnOf(
        farewell.ending?.kind === 'exit' || farewell.ending?.kind === 'signal' ? farewell : at,
        'over',
        from,
        input,
      );
    },
    exchangeOf,
    games: () => [...games.values()],
  };
}
