// What to answer to the questions that a game asks before its first board.
import { range, uniq } from 'es-toolkit';
import type { Exchange } from '../../../kit/console/recorder.ts';
import { hasHung, type Turn } from '../model/turn.ts';
import type { Wording } from '../model/wording.ts';
import { createDialogue, type Dialogue, type Setting } from './dialogue.ts';
import { lastShapeOf, loops } from './prompts.ts';

export interface StartUpQuestion {
  text: string;
  /** The answers worth trying. A question with only one, such as a name, does not choose a mode. */
  options: string[];
  /** It names no answer, so it may ask for a name. */
  isOpen?: boolean;
}

const PLAYER_NAME = 'Tester';
const NAME_TRIALS = 4;
/** A number, since a letter can hang a game that reads one. */
const JUNK_ANSWER = '-7';

/** Leaves out the answers that only bring the question again, or the complaint that junk brings. */
export async function acceptedOf(options: string[], at: Exchange, { recorder, wording }: Setting): Promise<string[]> {
  const junk = await recorder.type(at, JUNK_ANSWER, true);
  const [accepted, likeJunk]: [string[], string[]] = [[], []];
  for (const option of options) {
    const reply = await recorder.type(at, option, true);
    const isAskedAgain = lastShapeOf(reply.text, wording) === lastShapeOf(at.text, wording);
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

/** A number that only comes back as text was taken for a name, and would be hard to tell from the points. */
export async function withName(
  dialogue: Dialogue,
  questions: StartUpQuestion[],
  openings: Turn[],
): Promise<{ dialogue: Dialogue; questions: StartUpQuestion[] } | undefined> {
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

export function optionsFor(text: string, wording: Wording): { told: string[]; guessed: string[] } {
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
