import { maxBy, uniq } from 'es-toolkit';
import { DIRECTIONS, type Direction } from '../../../../reference/maze/index.ts';
import type { Board, Screen } from '../../../kit/console/screen/layout.ts';
import type { Hints } from '../hints.ts';
import { directionsOfPairs, hasPair } from './coordinates.ts';
import { type Wording, wholeWords } from './wording.ts';

/** Where a move is asked for. */
export interface Prompt {
  screen: Screen;
  board: Board;
  /** Where the player who is asked is thought to stand. */
  place: number;
}

/** One way in which a game may want its moves typed. */
export interface Scheme {
  /** Nothing if the game offers no way to type the direction at this prompt. */
  lineFor(name: Direction, prompt: Prompt): string | undefined;
  /** Only for a scheme whose keys are the same at every prompt. */
  words?: Record<Direction, string>;
  /** Their names, the screen or custom say where the keys lead, so one that leads elsewhere is the game's fault. */
  isTold: boolean;
}

export const WASD = ['w', 's', 'a', 'd'];
/** Keys whose order a game is free to choose. */
export const FREE_KEYS = ['ikjl', 'kjhl', '8246', '1234', '0123'].map((keys) => [...keys]);
const ARROW_KEYS = [...'ABDC'].map((letter) => `\u001b[${letter}`);

/** Rival schemes, from custom and from what the opening screens show. */
export function schemesFor(openings: Screen[], wording: Wording, { words }: Hints): Scheme[] {
  if (words) return [fixedScheme(DIRECTIONS.map((direction) => String(words[direction])))];
  const { names } = wording;
  const inEachCase = (keys: string[]): string[][] => {
    const capitalised = keys.map((key) => key.slice(0, 1).toUpperCase() + key.slice(1));
    const all = [keys, keys.map((key) => key.toUpperCase()), capitalised];
    return all.filter((own, index) => all.findIndex((other) => other.join() === own.join()) === index);
  };
  const lines = openings.flatMap(({ passages }) => passages.flat().map(({ text }) => text));
  const labelReaders = labelReadersOf(wording);
  const labelled = labelReaders
    .map((labelOf) => DIRECTIONS.flatMap((direction) => labelOf(direction, lines) ?? []))
    .filter((keys) => uniq(keys).length === DIRECTIONS.length);
  const onScreen = new Set(
    lines
      .join(' ')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu),
  );
  const shown = (keys: string[]): number => keys.filter((key) => onScreen.has(key.toLowerCase())).length;
  const custom = [...labelled, ...names, ...initialsOf(names), WASD];
  const told = custom.sort((a, b) => Number(shown(b) === 4) - Number(shown(a) === 4)).flatMap(inEachCase);
  const listIn = listFinder(openings, wording);
  return [
    ...told.map((keys) => fixedScheme(keys)),
    ...labelReaders.map(
      (labelOf): Scheme => ({ lineFor: (name, { screen }) => labelOf(name, listIn(screen)), isTold: true }),
    ),
    ...[1, 0].map((first): Scheme => {
      const lineFor = (name: Direction, prompt: Prompt): string | undefined => {
        const index = entriesOf(listIn(prompt.screen).join(' '), prompt, wording).indexOf(name);
        return index < 0 ? undefined : String(index + first);
      };
      return { lineFor, isTold: true };
    }),
    ...[...FREE_KEYS.flatMap(inEachCase), ARROW_KEYS].map((keys) => fixedScheme(keys, false)),
  ];
}

export function initialsOf(names: string[][]): string[][] {
  return names.map((set) => set.map((name) => name.slice(0, 1))).filter((set) => uniq(set).length === set.length);
}

export function fixedScheme([up = '', down = '', left = '', right = '']: string[], isTold = true): Scheme {
  const words = { up, down, left, right };
  return { lineFor: (name) => words[name], words, isTold };
}

/** A lone letter or digit before a direction's name, as in "1) up", or after it, as in "up (w)". */
function labelReadersOf({ names, spelledOut }: Wording): ((name: Direction, lines: string[]) => string | undefined)[] {
  const [key, name] = ["(?<![\\p{L}\\d'])(?<key>[\\p{L}\\d])(?![\\p{L}\\d])", `(?<name>${wholeWords(names.flat())})`];
  const quotedKey = `(?:'|(?<![\\p{L}\\d']))(?<key>[\\p{L}\\d])(?![\\p{L}\\d])`;
  const patterns = [`${quotedKey}[^\\p{L}\\d,;]+(?:\\p{L}{2,4} ){0,2}?${name}`, `${name}[^\\p{L}\\d,;]+${key}`];
  return patterns.map((source) => {
    const pattern = new RegExp(source, 'gu');
    return (wanted, lines) =>
      lines
        .flatMap((line) => [...line.matchAll(pattern)])
        .findLast(({ groups }) => spelledOut(groups?.name ?? '')[0] === wanted)?.groups?.key;
  });
}

/** Finds a menu's lines: the last run of lines that name moves, leaving out help that is the same on every board. */
function listFinder(openings: Screen[], { spelledOut, shapeOf }: Wording): (screen: Screen) => string[] {
  const namingLines = ({ passages }: Screen): string[] =>
    passages
      .slice(-2)
      .flat()
      .flatMap(({ text }) => (spelledOut(text).length > 0 || hasPair(text) ? [text] : []));
  const named = openings.map(namingLines);
  const wordsOf = (lines: string[], shape: string): string => lines.filter((line) => shapeOf(line) === shape).join();
  const varies = (shape: string): boolean =>
    uniq(named.map((lines) => wordsOf(lines, shape)).filter(Boolean)).length > 1;
  const shapes = uniq(named.flat().map(shapeOf));
  const lists = shapes.filter(varies);
  const help = lists.length > 0 ? shapes.filter((shape) => !varies(shape)) : [];
  return (screen) => {
    const lines = namingLines(screen).filter((line) => !help.includes(shapeOf(line)));
    const shape = lines.map(shapeOf).findLast((own) => lists.includes(own)) ?? shapeOf(lines.at(-1) ?? '');
    const passage = screen.passages.findLast((own) =>
      own.some(({ text }) => lines.includes(text) && shapeOf(text) === shape),
    );
    return (passage ?? []).flatMap(({ text }) => (lines.includes(text) && shapeOf(text) === shape ? [text] : []));
  };
}

/** A menu's entries in order. Coordinates are read from the place that most of them are next to. */
function entriesOf(list: string, { board, place }: Prompt, { spelledOut }: Wording): (Direction | undefined)[] {
  if (!hasPair(list)) return spelledOut(list);
  const readings = [place, ...board.cells.keys()].map((origin) => directionsOfPairs(list, board, origin));
  return maxBy([spelledOut(list), ...readings], (entries) => entries.filter(Boolean).length) ?? [];
}
