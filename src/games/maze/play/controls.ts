import { maxBy, uniq } from 'es-toolkit';
import { DIRECTIONS, type Direction, neighbour, placesOf } from '../../../../reference/maze/index.ts';
import { commonest } from '../../../kit/console/screen/frequency.ts';
import { type Board, type Layout, type Screen, textLinesOf } from '../../../kit/console/screen/layout.ts';
import type { Hints } from '../hints.ts';
import { directionsOfPairs, hasPair } from '../screen/coordinates.ts';
import { spelledOut } from '../screen/wording.ts';
import type { Dialogue } from './dialogue.ts';

export interface Prompt {
  screen: Screen;
  board: Board;
  human: number;
}

/** One way in which a game may want its moves typed. */
export interface Scheme {
  /** Nothing if the game has no word for the direction at this prompt. */
  wordFor(direction: Direction, prompt: Prompt): string | undefined;
  /** Only for a scheme whose words are the same at every prompt. */
  words?: Record<Direction, string>;
  /** The words are up, down, left and right, so a move the wrong way is the game's fault and not a wrong guess. */
  usesDirectionNames?: boolean;
}

export interface Controls extends Scheme {
  human: string;
}

interface Trial {
  seed: number;
  direction: Direction;
  prompt: Prompt;
}

const SPELLINGS = ['up down left right', 'north south west east'];
const KEYS = ['u d l r', 'w s a d', 'n s w e', 'i k j l', 'k j h l', '8 2 4 6'];
const TRIALS_A_DIRECTION = 5;
/** "down" also works in a game that reads one letter, but prints errors. So of two equal schemes the quieter wins. */
const NOTABLY_WORDIER = 1.1;

/** Tries each scheme on squares that are surely free, and keeps the one under which the human walks. */
export async function learnControls(
  dialogue: Dialogue,
  layout: Layout,
  read: (output: string) => Screen,
  openings: { seed: number; screen: Screen }[],
  hints: Hints,
): Promise<Controls | undefined> {
  const boards = openings.flatMap(({ screen }) => screen.boards.slice(-1));
  const corner = commonest(boards.map(({ cells }) => cells[0] ?? '')) ?? '';
  const uniqueGlyphs = layout.uniqueGlyphs.toSorted((a, b) => Number(b === corner) - Number(a === corner));
  const floors = floorsOf(boards);
  for (const human of hints.legend?.human === undefined ? uniqueGlyphs : [hints.legend.human]) {
    const trials = trialsOf(openings, human, floors);
    let best: { scheme: Scheme; merit: number; printed: number } | undefined;
    for (const scheme of schemesFor(openings, hints)) {
      if (dialogue.program.isOverBudget()) break;
      const { merit, printed } = await tryScheme(dialogue, read, scheme, trials, human === corner);
      const isTerser = merit === best?.merit && printed * NOTABLY_WORDIER < best.printed;
      if (merit > (best?.merit ?? 0) || isTerser) best = { scheme, merit, printed };
    }
    if (best && best.merit >= 0.4) return { ...best.scheme, human };
  }
  return undefined;
}

/** The floor's glyph at each place. On a chequered board it is not the same everywhere. */
function floorsOf(boards: Board[]): (string | undefined)[] {
  const floor = commonest(boards.flatMap(({ cells }) => cells));
  return (boards[0]?.cells ?? []).map((_, place) => {
    const seen = boards.map(({ cells }) => cells[place]);
    return seen.includes(floor) || uniq(seen).length < 3 ? floor : commonest(seen);
  });
}

function trialsOf(
  openings: { seed: number; screen: Screen }[],
  human: string,
  floors: (string | undefined)[],
): Trial[] {
  const byDirection = DIRECTIONS.map((direction) =>
    openings.flatMap(({ seed, screen }) => {
      const board = screen.boards.at(-1);
      const [place] = board ? placesOf(board, human) : [];
      const target = board && place !== undefined ? neighbour(board, place, direction) : undefined;
      if (!board || place === undefined || target === undefined || board.cells[target] !== floors[target]) return [];
      return [{ seed, direction, prompt: { screen, board, human: place } }];
    }),
  );
  // Openings that offer different moves come first: they show whether a number is a fixed key or a position in a menu.
  const varied = byDirection.map((trials) => {
    const offers = trials.map(({ prompt }) => spelledOut(textLinesOf(prompt.screen).join(' ')).join());
    return uniq([...trials.filter((_, index) => offers.indexOf(offers[index] ?? '') === index), ...trials]);
  });
  return Array.from({ length: TRIALS_A_DIRECTION }, (_, index) =>
    varied.flatMap((trials) => trials[index] ?? []),
  ).flat();
}

async function tryScheme(
  dialogue: Dialogue,
  read: (output: string) => Screen,
  scheme: Scheme,
  trials: Trial[],
  isSurelyHuman: boolean,
): Promise<{ merit: number; printed: number }> {
  let [earned, printed] = [0, 0];
  for (const [index, { seed, direction, prompt }] of trials.entries()) {
    if (index === 4 && earned === 0) break;
    const word = scheme.wordFor(direction, prompt);
    if (word === undefined) continue;
    await dialogue.begin(seed);
    const { text, ending } = await dialogue.enter(word);
    const human = prompt.board.cells[prompt.human] as string;
    const places = read(text).boards.flatMap((board) => placesOf(board, human));
    printed += text.length;
    if (places.includes(neighbour(prompt.board, prompt.human, direction) as number)) earned += 1;
    else if (scheme.usesDirectionNames && isSurelyHuman && places.some((place) => place !== prompt.human))
      earned += 0.45;
    else if (earned === 0 && ending && ending.kind !== 'exit' && index > 0) break;
  }
  // A glyph that is not in the corner may be an enemy that happens to walk that way.
  const merit = earned / Math.max(1, trials.length);
  return { merit: isSurelyHuman || merit > 0.8 ? merit : 0, printed };
}

function schemesFor(openings: { screen: Screen }[], hints: Hints): Scheme[] {
  const { words } = hints;
  if (words)
    return [
      fixed(
        DIRECTIONS.map((direction) => String(words[direction])),
        false,
      ),
    ];
  const cases = (text: string): string[] =>
    uniq([text, text.toUpperCase(), text.replace(/\b\w/g, (first) => first.toUpperCase())]);
  const text = openings.slice(0, 8).flatMap(({ screen }) => textLinesOf(screen));
  const labelled = LABELS.map((label) => DIRECTIONS.map((direction) => labelOf(direction, text, label)));
  return [
    ...SPELLINGS.flatMap(cases).map((own, index) => fixed(own.split(' '), index < 3)),
    ...labelled.flatMap((own) =>
      own.includes(undefined) || uniq(own).length < 4 ? [] : [fixed(own as string[], false)],
    ),
    ...KEYS.flatMap(cases).map((own) => fixed(own.split(' '), false)),
    ...LABELS.map(
      (label): Scheme => ({ wordFor: (direction, { screen }) => labelOf(direction, latestWords(screen), label) }),
    ),
    ...[0, 1].map((first): Scheme => ({ wordFor: (direction, prompt) => indexOf(direction, prompt, first) })),
  ];
}

function fixed([up = '', down = '', left = '', right = '']: string[], usesDirectionNames: boolean): Scheme {
  const words = { up, down, left, right };
  return { wordFor: (direction) => words[direction], words, usesDirectionNames };
}

/** As in "1) up" and "w = up", or in "up (w)". */
const LABELS = [
  /(?<![\w'])(?<key>\w)['"]?\s*(?:[).:\]=>-]+|for|to)\s*(?:go |move )?(?<name>[a-z]{2,5})\b/gi,
  /\b(?<name>[a-z]{2,5})\s*[([=:-]+\s*(?<key>\w)\b/gi,
];

function labelOf(direction: Direction, lines: string[], label: RegExp): string | undefined {
  const matches = lines.flatMap((line) => [...line.matchAll(label)]);
  return matches.findLast(({ groups }) => spelledOut(groups?.name ?? '')[0] === direction)?.groups?.key;
}

function latestWords({ passages }: Screen): string[] {
  const [before = [], after = []] = passages.slice(-2).map((lines) => lines.map(({ text }) => text));
  return after.some((line) => spelledOut(line).length > 0 || /\d,\s*-?\d/.test(line)) ? after : [...before, ...after];
}

function indexOf(direction: Direction, { screen, board, human }: Prompt, first: number): string | undefined {
  const line = latestWords(screen).findLast((text) => spelledOut(text).length > 0 || hasPair(text)) ?? '';
  const floor = commonest(board.cells);
  const origins = [human, ...board.cells.flatMap((glyph, place) => (glyph === floor ? [] : [place]))];
  const lists = [spelledOut(line), ...origins.map((origin) => directionsOfPairs(line, board, origin))];
  const index = maxBy(lists, (list) => list.filter(Boolean).length)?.indexOf(direction) ?? -1;
  return index < 0 ? undefined : String(index + first);
}
