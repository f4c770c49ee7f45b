import { escapeRegExp, range, uniq } from 'es-toolkit';
import { matchingCutter } from '../../../kit/console/screen/cutters.ts';
import type { Layout } from '../../../kit/console/screen/layout.ts';
import { type Clues, rivalLayouts } from '../../../kit/console/screen/learn-layout.ts';
import { type Hints, hintedGlyphs, patternOf } from '../hints.ts';
import { isWalkedOn } from '../model/keys.ts';
import { hasFailed, hasHung, type Reader, readerOf, type Turn } from '../model/turn.ts';
import { acceptedOf, optionsFor, type StartUpQuestion, withName } from './answers.ts';
import { createDialogue, type Dialogue, type Setting } from './dialogue.ts';
import { type Controls, findControls } from './find-keys.ts';
import { lastLines, lastShapeOf } from './prompts.ts';

/** One reading of a game up to its first move: the answers, the layout and, if any were found, the controls. */
export interface Opening {
  dialogue: Dialogue;
  questions: StartUpQuestion[];
  layout: Layout;
  read: Reader;
  controls?: Controls;
}

const LAYOUT_SEEDS = range(1, 41);
const MOST_LAYOUTS = 3;
const MOST_QUESTIONS = 8;
const MOST_ATTEMPTS = 24;
const ATTEMPTS_AFTER_A_BOARD = 3;
/** Answers start-up questions, depth first, and gives every reading of each board that it comes to. */
export async function* rivalOpenings(setting: Setting): AsyncGenerator<Opening> {
  const { recorder, wording, hints } = setting;
  let attemptsLeft = MOST_ATTEMPTS;
  /** Under a board, and no key moved anyone. */
  const triedPrompts = new Set<string>();
  async function* search(answers: string[], questions: StartUpQuestion[]): AsyncGenerator<Opening> {
    if (attemptsLeft-- <= 0 || recorder.program.isOverBudget()) return;
    const dialogue = createDialogue({ ...setting, answers });
    const first = await beginWithoutFailure(dialogue);
    if (hasFailed(first) && answers.length > 0 && !hints.answers) return;
    const prompt = lastShapeOf(first.text, wording);
    if (triedPrompts.has(prompt)) return;
    let isSteered = false;
    for await (const opening of openingsOf(dialogue, questions, first)) {
      isSteered ||= opening.controls !== undefined;
      if (showsRealBoards(opening)) {
        attemptsLeft = Math.min(attemptsLeft, ATTEMPTS_AFTER_A_BOARD);
        if (!opening.controls) triedPrompts.add(prompt);
      }
      yield opening;
    }
    // A start-up answer moves nobody.
    if (isSteered || first.state === 'over' || hints.answers || answers.length === MOST_QUESTIONS) return;
    const at = dialogue.exchangeOf(first);
    const text = lastLines(at.text || first.text, 8).join('\n');
    const { told, guessed } = optionsFor(text, wording);
    const options = await acceptedOf(uniq([...told, ...guessed]), at, setting);
    const question = { text, options, isOpen: told.length === 0 };
    for (const option of question.options) yield* search([...answers, option], [...questions, question]);
  }
  yield* search(setting.answers, []);
}

/** A sample board in the instructions is the same in every game, and nobody walks on it. */
function showsRealBoards({ dialogue, read }: Opening): boolean {
  const games = dialogue.games();
  const isRolled = uniq(games.map((turn) => read(turn).boards.at(-1)?.cells.join())).length > 2;
  return isRolled || games.some((game) => isWalkedOn(game, read));
}

/** The start of a game, from a seed that does not crash or hang if there is one. */
export async function beginWithoutFailure(dialogue: Dialogue): Promise<Turn> {
  for (const seed of LAYOUT_SEEDS.slice(0, 6)) {
    const turn = await dialogue.begin(seed);
    if (!hasFailed(turn)) return turn;
  }
  return dialogue.begin(1);
}

export function layoutsOf(turns: Turn[], hints: Hints): Generator<Layout> {
  const running = turns.filter((turn) => !hasFailed(turn));
  const texts = (running.length > 0 ? running : turns).map(({ text }) => text);
  return rivalLayouts(texts, cluesOf(hints));
}

async function* openingsOf(dialogue: Dialogue, questions: StartUpQuestion[], first: Turn): AsyncGenerator<Opening> {
  if (lastLines(first.text, 3).length < 3) return;
  const turns = await dialogue.beginAll(LAYOUT_SEEDS.slice(0, hasHung(first) ? 6 : undefined));
  const playable = turns.filter(({ state }) => state !== 'over');
  let count = 0;
  for (const layout of layoutsOf(turns, dialogue.hints)) {
    const named = count === 0 && (await withName(dialogue, questions, playable));
    if (named) return yield* openingsOf(named.dialogue, named.questions, first);
    const read = readerOf(layout);
    yield { dialogue, questions, layout, read, controls: await findControls(dialogue, layout, read, playable) };
    if (++count === MOST_LAYOUTS) return;
  }
}

function cluesOf(hints: Hints): Clues {
  const { square, rows, columns } = hints.layout ?? {};
  // Glyphs of several characters that run together can be cut only where they are known.
  const glyphs = hintedGlyphs(hints).map(([glyph]) => glyph);
  const isPlain = glyphs.length > 2 && glyphs.every((glyph) => /^[^{]+$/.test(glyph));
  const byLegend = [...glyphs.toSorted((a, b) => b.length - a.length).map(escapeRegExp), '\\S'].join('|');
  const source = square ?? (isPlain && glyphs.every((glyph) => /^\p{L}{2,}$/u.test(glyph)) ? byLegend : undefined);
  const cutter = source === undefined ? undefined : matchingCutter(new RegExp(source, 'gu'));
  return { row: patternOf(hints, 'row', 'u'), cutter, rows, columns };
}
