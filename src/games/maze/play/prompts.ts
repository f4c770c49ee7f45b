// Tells a prompt for a move from a pause and from an offer of another game, by how it answers.
import { type Exchange, pathTo, type Recorder } from '../../../kit/console/recorder.ts';
import { textLinesOf } from '../../../kit/console/screen/layout.ts';
import { linesOf } from '../../../kit/console/screen/lines.ts';
import { type Hints, patternOf } from '../hints.ts';
import type { Reader, Turn } from '../model/turn.ts';
import type { Wording } from '../model/wording.ts';

/** What is needed to try a prompt. */
export interface Play {
  read: Reader;
  /** Lines that are moves. */
  keys: string[];
}

export interface PromptSorter {
  noteQuestion(at: Exchange): void;
  noteFirstPrompt(at: Exchange): void;
  /** Gets past a prompt that has no bearing on the game. Nothing at any other. */
  pass(at: Exchange, isAside: boolean): Promise<Exchange | undefined>;
  stateOf(at: Exchange): Promise<Turn['state']>;
}

/** `last-question`: any answer ends the program, as after "Your initials?" or "See the scores?". */
type Kind = Turn['state'] | 'pause' | 'last-question';

/** An input that no game accepts. It is one character, because some games read one at a time. */
export const NONSENSE = '%';
/** A player who is walled in answers every key alike too, so one trial does not settle a prompt that ignores keys. */
const TRIALS_TO_SETTLE = 3;
/** The same question may be put for each of a few enemies. */
const REPEATS_OF_A_LOOP = 5;

export function createPromptSorter(
  { recorder, wording, hints }: { recorder: Recorder; wording: Wording; hints: Hints },
  play: Play | undefined,
): PromptSorter {
  const hintedPause = patternOf(hints, 'pause');
  const [forMoves, questions] = [new Set<string>(), new Set<string>()];
  const trials = new Map<string, Kind[]>();
  const firstPrompts = new WeakSet<Exchange>();
  const isInPlay = (at: Exchange): boolean => pathTo(at).some((earlier) => firstPrompts.has(earlier));
  const wordsAt = (at: Exchange, count: number): string[] =>
    play ? textLinesOf(play.read(at)).filter(hasWords).slice(-count) : lastLines(at.text, count);
  const shapeAt = (at: Exchange): string => wording.shapeOf(wordsAt(at, 1).join());
  const tried = async (name: string, trial: () => Promise<Kind>): Promise<Kind> => {
    const earlier = trials.get(name) ?? [];
    if (earlier.length >= TRIALS_TO_SETTLE || earlier.includes('asks-for-move')) return earlier.at(-1) as Kind;
    const kind = await trial();
    trials.set(name, [...earlier, kind]);
    return kind;
  };
  const endsGame = async (at: Exchange): Promise<boolean> => {
    const no = await recorder.type(at, wording.no, true);
    const last = no.ending || !wording.pause.test(wordsAt(no, 1).join()) ? no : await passPause(recorder, no, true);
    return (
      last.ending !== undefined && last.ending.kind !== 'limit' && !(await recorder.type(at, wording.yes, true)).ending
    );
  };
  const byTrial = async (at: Exchange, { keys }: Play): Promise<Kind> => {
    // A key may be the word for no, but a prompt for a move would take yes for nonsense.
    const isAmbiguous = keys.some((key) => key.toLowerCase().startsWith(wording.no));
    const answerTo = async (line: string): Promise<string> => (await recorder.type(at, line, true)).text;
    if ((await endsGame(at)) && (!isAmbiguous || (await answerTo(wording.yes)) !== (await answerTo(NONSENSE))))
      return 'over';
    const replies: Exchange[] = [];
    for (const key of [...keys, NONSENSE]) replies.push(await recorder.type(at, key, true));
    if (replies.every(({ ending }) => ending?.kind === 'exit')) return 'last-question';
    const { text: toNonsense } = replies.pop() as Exchange;
    const isEchoed = ({ line = '', text }: Pick<Exchange, 'line' | 'text'>): boolean =>
      text === toNonsense || text === toNonsense.replaceAll(NONSENSE, line);
    const alike = replies.every(({ text }) => text === replies[0]?.text) || replies.every(isEchoed);
    // It matters what is answered to "Are you sure?".
    const wantsYes = alike && !isEchoed(await recorder.type(at, wording.yes, true));
    // After a pause, a prompt for a move that refuses a key without a word repeats itself too.
    const leadsToMove = replies.every((reply) => forMoves.has(shapeAt(reply)));
    if (alike && (wantsYes || (!leadsToMove && (await loops(recorder, at, keys[0] ?? ''))))) return 'other';
    const passed = await passPause(recorder, at, true);
    const goesOn = passed.text.trim() !== '' || passed.ending;
    const isIgnored = replies.every(({ text }) => text.startsWith(passed.text)) || replies.every(isEchoed);
    return goesOn && isIgnored ? 'pause' : alike ? 'other' : 'asks-for-move';
  };
  const kindOf = async (at: Exchange): Promise<Kind> => {
    const [line = ''] = wordsAt(at, 1);
    if (hintedPause?.test(line)) return 'pause';
    const shape = shapeAt(at);
    const isKnown = forMoves.has(shape) || shape === '';
    if (wording.anotherGame.test(wordsAt(at, 3).join('\n')) && isInPlay(at)) {
      const isOver = async (): Promise<Kind> => ((await endsGame(at)) ? 'over' : 'other');
      if (!isKnown || (await tried(`offer ${wordsAt(at, 3).map(wording.shapeOf)}`, isOver)) === 'over') return 'over';
    }
    if (isKnown) return 'asks-for-move';
    if (wording.pause.test(line) && wording.spelledOut(line).length === 0)
      return tried(shape, async () => ((await loops(recorder, at, '')) ? 'other' : 'pause'));
    if (questions.has(shape)) return 'over';
    return play && isInPlay(at) ? tried(shape, () => byTrial(at, play)) : 'other';
  };
  const kinds = new WeakMap<Exchange, Kind>();
  const knownKindOf = async (at: Exchange): Promise<Kind> => {
    const kind = kinds.get(at) ?? (await kindOf(at));
    kinds.set(at, kind);
    return kind;
  };

  return {
    noteQuestion: (at) => void questions.add(shapeAt(at)),
    noteFirstPrompt(at) {
      firstPrompts.add(at);
      if (!at.ending) forMoves.add(shapeAt(at));
    },
    async pass(at, isAside) {
      const kind = await knownKindOf(at);
      if (kind === 'last-question') return recorder.type(at, wording.yes, isAside);
      return kind === 'pause' ? passPause(recorder, at, isAside) : undefined;
    },
    async stateOf(at) {
      const kind = await knownKindOf(at);
      return kind === 'pause' || kind === 'last-question' ? 'other' : kind;
    },
  };
}

/** `cin >> word` waits for more than an empty line. */
async function passPause(recorder: Recorder, at: Exchange, isAside: boolean): Promise<Exchange> {
  const next = await recorder.type(at, '', isAside);
  return next.text === '' && !next.ending ? recorder.type(next, 'c', isAside) : next;
}

/** Whether a line, typed again and again, brings the same reply each time: the game refuses it. */
export async function loops(recorder: Recorder, from: Exchange, line: string): Promise<boolean> {
  const first = await recorder.type(from, line, true);
  let at = first;
  for (let count = 1; count < REPEATS_OF_A_LOOP && !at.ending && at.text === first.text; count++)
    at = await recorder.type(at, line, true);
  return !at.ending && at.text === first.text && (line !== '' || first.text !== '');
}

export function lastLines(output: string, count: number): string[] {
  return linesOf(output)
    .map(({ text }) => text)
    .filter(hasWords)
    .slice(-count);
}

export function lastShapeOf(output: string, wording: Wording): string {
  return wording.shapeOf(lastLines(output, 1).join());
}

function hasWords(line: string): boolean {
  return /[^\s>:]/.test(line);
}
