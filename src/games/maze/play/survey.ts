import { range, uniq, uniqBy } from 'es-toolkit';
import { createRecorder } from '../../../kit/console/recorder.ts';
import { shareOf } from '../../../kit/console/screen/frequency.ts';
import { hasFailed, readerOf, type Start, type Survey, startsOf, type Turn } from '../model/turn.ts';
import { createDialogue, type Dialogue, type FirstLine } from './dialogue.ts';
import type { Controls } from './find-keys.ts';
import { layoutsOf, type Opening } from './opening.ts';

const BOARDS = { least: 250, most: 500 };
/** Rates are measured per square, so fewer boards are needed when they are large. */
const ENOUGH_SQUARES = 10_000;
const FIRST_MOVES = 200;
const LAUNCHES = 16;
const MOST_HANGS = 25;
const MOST_OPTIONS = 5;

/** A way out of the corner for each of the first games. Some faults need a rare board. */
export function firstLinesOf({ dialogue, read, keys, human }: Controls): FirstLine {
  const lines = uniq(
    dialogue.games().flatMap((turn) => {
      const [screen, board] = [read(turn), read(turn).boards.at(-1)];
      const prompt = board && { screen, board, place: board.cells.indexOf(human) };
      return prompt
        ? (['down', 'right'] as const).flatMap((way) => keys.scheme.lineFor(keys.names[way], prompt) ?? [])
        : [];
    }),
  );
  return (seed) => (seed <= FIRST_MOVES ? lines[seed % lines.length] : undefined);
}

/** The first screens of many games. `firstLine` is typed into each, to be recorded at little cost. */
export async function survey(opening: Opening, dialogue: Dialogue, firstLine?: FirstLine): Promise<Survey> {
  const { read, layout, questions } = opening;
  const { recorder, wording } = dialogue;
  const turns = await beginMany(dialogue, layout.rows.length * layout.columns.length, firstLine);
  const unseeded = createRecorder(recorder.program, { ...recorder.conditions, seedsRand: false });
  const launches = await createDialogue({ ...dialogue, recorder: unseeded }).beginAll(range(1, LAUNCHES + 1));
  return {
    starts: startsOf(turns, read),
    failedStarts: turns.filter(hasFailed),
    launches: startsOf(launches, read),
    otherModes: [],
    asksFor: {
      mode: questions.some(({ options }) => options.length > 1),
      rate: questions.some(({ text }) => wording.rate.test(text)),
    },
  };
}

/** The starts under each other answer to each question that may choose a mode. None, if they cannot be read. */
export async function* otherModesOf({ dialogue, questions, layout, read }: Opening): AsyncGenerator<Start[]> {
  const { answers, hints } = dialogue;
  // A larger board may have the same width, so its exit must be in view too.
  const isDrawnAlike = (turn: Turn): boolean => {
    const cells = read(turn).boards.at(-1)?.cells ?? [];
    return layout.uniqueGlyphs.every((glyph) => cells.includes(glyph));
  };
  for (const [index, { options }] of [...questions.entries()].reverse()) {
    for (const option of options.slice(0, MOST_OPTIONS).filter((one) => one !== answers[index])) {
      const other = createDialogue({ ...dialogue, answers: answers.with(index, option) });
      const first = await other.beginAll(range(1, 21));
      const [own] = shareOf(first, isDrawnAlike) > 0.5 ? [layout] : layoutsOf(first, hints);
      if (own && layout.uniqueGlyphs.some((glyph) => own.glyphs.has(glyph)))
        yield startsOf(await beginMany(other, own.rows.length * own.columns.length), readerOf(own));
      else if (uniqBy(first, ({ text }) => text).length * 2 > first.length) yield [];
    }
  }
}

async function beginMany(dialogue: Dialogue, squares: number, firstLine?: FirstLine): ReturnType<Dialogue['beginAll']> {
  const seeds = range(1, 1 + Math.max(BOARDS.least, Math.min(BOARDS.most, Math.ceil(ENOUGH_SQUARES / squares))));
  return dialogue.beginAll(seeds, firstLine, MOST_HANGS);
}
