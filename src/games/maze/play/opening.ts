import { uniq } from 'es-toolkit';
import type { InteractiveProgram } from '../../../kit/console/interactive-program.ts';
import { type Layout, type Screen, screenReader } from '../../../kit/console/screen/layout.ts';
import { learnLayout } from '../../../kit/console/screen/learn-layout.ts';
import { type Hints, patternOf } from '../hints.ts';
import { type Controls, learnControls } from './controls.ts';
import { createDialogue, type Dialogue, isCrashOrLimit, lastLines, type Response } from './dialogue.ts';

export interface Question {
  text: string;
  /** The answers worth trying. A question with only one, such as a name, does not choose a mode. */
  options: string[];
}

/** What the referee has learnt by a game's first move: the answers, the layout and, if found, the controls. */
export interface Opening {
  dialogue: Dialogue;
  questions: Question[];
  layout: Layout;
  read(output: string): Screen;
  controls: Controls | undefined;
}

export const PLAYER_NAME = 'Tester';
const LAYOUT_SEEDS = 40;
const MOST_QUESTIONS = 8;
const MOST_ATTEMPTS = 16;
const REFUSAL = /invalid|try again|not (a )?valid|unrecogni[sz]ed|must be/i;

/** Answers start-up questions, depth first, until there is a board on which the human can be moved. */
export async function findOpening(program: InteractiveProgram, hints: Hints): Promise<Opening | undefined> {
  let fallback: Opening | undefined;
  let attempts = 0;
  const search = async (answers: string[], questions: Question[]): Promise<Opening | undefined> => {
    const dialogue = createDialogue(program, answers, hints);
    const first = await beginWithoutCrash(dialogue);
    const text = lastLines(first.latest, 8).join('\n');
    const isRefused =
      answers.length > 0 &&
      (text === '' || text.endsWith(questions.at(-1)?.text ?? '\0') || REFUSAL.test(lastLines(first.latest, 2).join()));
    if (isCrashOrLimit(first.ending) && answers.length > 0 && !hints.answers) return undefined;
    if ((isRefused && !hints.answers) || program.isOverBudget()) return undefined;
    attempts += 1;
    if (attempts > MOST_ATTEMPTS) return undefined;
    const opening = first.text.trim() === '' ? undefined : await learnOpening(dialogue, questions, hints);
    if (opening?.controls) return opening;
    fallback ??= opening;
    if (first.isOver || hints.answers || answers.length === MOST_QUESTIONS) return undefined;
    const question = { text, options: optionsFor(text) };
    for (const option of question.options) {
      const found = await search([...answers, option], [...questions, question]);
      if (found) return found;
    }
    return undefined;
  };
  return (await search(hints.answers?.map(String) ?? [], [])) ?? fallback;
}

/** The start of a game, from a seed that does not crash if there is one. */
export async function beginWithoutCrash(dialogue: Dialogue): Promise<Response & { latest: string; seed: number }> {
  const first = { ...(await dialogue.begin(1)), seed: 1 };
  for (let seed = 2; seed <= 6 && isCrashOrLimit(first.ending); seed++) {
    const other = await dialogue.begin(seed);
    if (!isCrashOrLimit(other.ending)) return { ...other, seed };
  }
  return first;
}

export async function learnOpening(
  dialogue: Dialogue,
  questions: Question[],
  hints: Hints,
  known?: Controls,
): Promise<Opening | undefined> {
  const starts: (Response & { seed: number })[] = [];
  for (let seed = 1; seed <= LAYOUT_SEEDS && !dialogue.program.isOverBudget(); seed++) {
    starts.push({ ...(await dialogue.begin(seed)), seed });
    if (seed === 6 && starts.every(({ ending }) => ending?.kind === 'limit' || ending?.kind === 'stopped')) break;
  }
  const running = starts.filter(({ ending }) => !isCrashOrLimit(ending));
  const usable = running.length > 0 ? running : starts;
  const row = patternOf(hints, 'row', 'u');
  const layout = learnLayout(
    usable.map(({ text }) => text),
    row,
  );
  if (!layout) return undefined;
  const read = screenReader(layout);
  const openings = usable.flatMap(({ seed, text, isOver }) => (isOver ? [] : [{ seed, screen: read(text) }]));
  const controls = known ?? (await learnControls(dialogue, layout, read, openings, hints));
  return { dialogue, questions, layout, read, controls };
}

function optionsFor(text: string): string[] {
  const line = text.split('\n').slice(-1).join();
  if (/\bname|\bcall(ed)? you|who are you/i.test(line) && !/\by(es)?\W+no?\b/i.test(line)) return [PLAYER_NAME];
  const listed = [...line.matchAll(/[([]([^()[\]]+)[)\]]/g)].flatMap(([, inside = '']) => inside.match(/\w+/g) ?? []);
  const offered = listed.filter(
    (word) => !/^(or|and|to|q|quit|exit|e|g|default|min|max)$/i.test(word) || (listed.length > 2 && word === 'e'),
  );
  const menu = [...text.matchAll(/(?:^|\s)[([]?(\w)[).:\]] *[\p{L}\d]/gmu)].map(([, key = '']) => key);
  const quoted = [...text.matchAll(/['"](\w+)['"]/g)].map(([, word = '']) => word);
  const alternatives = /(\w+),? (\w+),? or (\w+)|(\w+) or (\w+)/i.exec(line)?.slice(1).filter(Boolean) ?? [];
  const numbers = /enem|monster|ghost|opponent/i.test(line)
    ? ['2']
    : /size|rows|col(umn)?s|width|height|wide|tall|dimension/i.test(line)
      ? ['5']
      : [];
  const isCount = menu.length === 0 && (offered.length === 0 || offered.every((word) => /^\d+$/.test(word)));
  const own = uniq([
    ...(isCount ? numbers : []),
    ...offered,
    ...menu,
    ...quoted,
    ...alternatives,
    ...(line.match(/(?<![\w-])\d+\b/g) ?? []),
  ]);
  return uniq([...own.slice(0, 5), '1', 'y', '5', '5 5', '']);
}
