import { escapeRegExp, range, uniq } from 'es-toolkit';
import type { Exchange } from '../../../kit/console/recorder.ts';
import { matchingCutter } from '../../../kit/console/screen/cutters.ts';
import type { Layout } from '../../../kit/console/screen/layout.ts';
import { type Clues, rivalLayouts } from '../../../kit/console/screen/learn-layout.ts';
import { type Hints, hintedGlyphs, patternOf } from '../hints.ts';
import { hasFailed, hasHung, type Reader, readerOf, type Turn } from '../model/turn.ts';
import type { Wording } from '../model/wording.ts';
import { createDialogue, type Dialogue, type Setting } from './dialogue.ts';
import { type Controls, findControls } from './find-keys.ts';
import { lastLines, loops } from './prompts.ts';

export interface StartUpQuestion {
  text: string;
  /** The answers worth trying. A question with only one, such as a name, does not choose a mode. */
  options: string[];
  /** It names no answer, so it may ask for a name. */
  isOpen?: boolean;
}

/** One reading of a game up to its first move: the answers, the layout and, if any were found, the controls. */
export interface Opening {
  dialogue: Dialogue;
  questions: StartUpQuestion[];
  layout: Layout;
  read: Reader;
  controls?: Controls;
}

const PLAYER_NAME = 'Tester';
const LAYOUT_SEEDS = range(1, 41);
const NAME_TRIALS = 4;
const MOST_LAYOUTS = 3;
const MOST_QUESTIONS = 8;
const MOST_ATTEMPTS = 24;
const ATTEMPTS_AFTER_A_BOARD = 3;
/** A number, since a letter can hang a game that reads one. */
const JUNK_ANSWER = '-7';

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
    const prompt = wording.shapeOf(lastLines(first.text, 1).join());
    if (triedPrompts.has(prompt)) return;
    let isSteered = false;
    for await (const opening of openingsOf(dialogue, questions, first)) {
      isSteered ||= opening.controls !== undefined;
      if (showsRolledBoards(opening)) {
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

/** Leaves out the answers that only bring the question again, or the complaint that junk brings. */
async function acceptedOf(options: string[], at: Exchange, { recorder, wording }: Setting): Promise<string[]> {
  const lastShape = ({ text }: Exchange): string => wording.shapeOf(lastLines(text, 1).join());
  const junk = await recorder.type(at, JUNK_ANSWER, true);
  const [accepted, likeJunk]: [string[], string[]] = [[], []];
  for (const option of options) {
    const reply = await recorder.type(at, option, true);
    const isAskedAgain = lastShape(reply) === lastShape(at);
    const mayBeRefused = (isAskedAgain || reply.text === junk.text) && (await loops(recorder, at, option));
    if (!mayBeRefused) accepted.push(option);
    else if (!isAskedAgain) likeJunk.push(option);
    if (hasHung(reply)) break;
  }
  // A question that takes any answer also looks like that, when the next one refuses it.
  return accepted.some((option) => option !== '') && likeJunk[0] !== options[0]
    ? accepted
    : options.filter((option) => [...accepted, ...likeJunk].includes(option));
}

/** A sample board in the instructions is the same in every game. */
function showsRolledBoards({ dialogue, read }: Opening): boolean {
  return uniq(dialogue.games().map((turn) => read(turn).boards.at(-1)?.cells.join())).length > 2;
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

/** A number that only comes back as text was taken for a name, and would be hard to tell from the points. */
async function withName(
  dialogue: Dialogue,
  questions: StartUpQuestion[],
  openings: Turn[],
): Promise<Pick<Opening, 'dialogue' | 'questions'> | undefined> {
  const index = questions.findIndex(({ isOpen }) => isOpen);
  const [answer, question] = [dialogue.answers[index], questions[index]];
  if (answer === undefined || !question || openings.length === 0) return undefined;
  const named = createDialogue({ ...dialogue, answers: dialogue.answers.with(index, PLAYER_NAME) });
  const wordsOf = (text: string): string => text.replaceAll(PLAYER_NAME, answer).replace(/\s+/g, ' ');
  for (const { seed, text } of openings.slice(0, NAME_TRIALS)) {
    const turn = await named.begin(seed);
    if (turn.state === 'over' || wordsOf(turn.text) !== wordsOf(text)) return undefined;
  }
  return { dialogue: named, questions: questions.with(index, { text: question.text, options: [PLAYER_NAME] }) };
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

function optionsFor(text: string, wording: Wording): { told: string[]; guessed: string[] } {
  const line = text.split('\n').slice(-1).join();
  const wordsOf = (part: string): string[] =>
    (part.match(/\w+/g) ?? []).filter((word) => !wording.leave.test(word) && !wording.filler.test(word));
  const offered = [...line.matchAll(/[([]([^()[\]]+)[)\]]/g)].flatMap(([, inside = '']) => wordsOf(inside));
  if (wording.name.test(line) && !offered.includes(wording.no)) return { told: [PLAYER_NAME], guessed: [] };
  const menu = [...text.matchAll(/(?:^|\s)[([]?(\w)[).:\]] *[\p{L}\d]/gmu)].map(([, key = '']) => key);
  const quoted = [...text.matchAll(/['"](\w+)['"]/g)].map(([, word = '']) => word);
  const numbers = wording.enemies.test(line) ? ['2'] : wording.size.test(line) ? ['5'] : [];
  const isCount = menu.length === 0 && offered.every((word) => /^\d+$/.test(word));
  const [, least, most] = (/(\d+) *(?:-|–|\.\.|\p{L}{2,3}) *(\d+)/u.exec(line) ?? []).map(Number);
  const inRange = least === undefined ? [] : range(least, Math.min(most ?? 0, least + 4) + 1).map(String);
  const own = uniq([
    ...(isCount ? numbers : []),
    ...inRange,
    ...offered,
    ...menu,
    ...quoted,
    ...(line.match(/(?<![\w-])\d+\b/g) ?? []),
  ]);
  return { told: own.slice(0, 5), guessed: ['1', wording.yes, '5', '5 5', '', ...wordsOf(line).slice(-3)] };
}
