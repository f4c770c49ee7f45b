// Learns how a game tells a player which moves are legal.
import { group } from 'd3-array';
import { flatten, maxBy, partition, sum, uniq } from 'es-toolkit';
import { DIRECTIONS, type Direction } from '../../../../reference/maze/index.ts';
import { memoized } from '../../../kit/console/screen/memoized.ts';
import { directionsOfPairs } from './coordinates.ts';
import type { Keys } from './keys.ts';
import { FREE_KEYS, initialsOf, type Prompt, WASD } from './schemes.ts';
import { patternFor, vocabularyOf, type Wording } from './wording.ts';

/** A prompt, with the directions that are beyond doubt: floor is legal, and a wall or the edge is not. */
export interface ListExample extends Prompt {
  seed: number;
  isOpening: boolean;
  legal: Partial<Record<Direction, boolean>>;
}

/** `isSure`: lines of this kind have so often been the list that a wrong one is the game's fault. */
export interface Listing {
  offered: Direction[];
  isSure: boolean;
}

/** Nothing where a prompt has no line that is known to be a list. */
export type MoveList = (prompt: Prompt) => Listing | undefined;

/** One way to find directions in a line, and what is left of the line without them. */
interface Notation {
  mentions(line: string, prompt: Prompt): Direction[];
  shapeOf(line: string): string;
}

interface Context {
  wording: Wording;
  keys?: Keys;
  hinted?: RegExp;
}

/** Which of the directions in a run of lines are the list. */
type Part = (run: Direction[][]) => Direction[];

const WHOLE_LISTS: Part[] = [(run) => flatten(run), (run) => run.at(-1) ?? []];
/** The line may also tell of a move, as in "You went down. You can go: up". Such a reading must explain every prompt. */
const PART_LISTS: Part[] = [
  ...[1, 2, 3].map(
    (told): Part =>
      (run) =>
        flatten(run).slice(told),
  ),
  (run) => flatten(run).slice(0, -1),
];
const ARROWS = ['↑↓←→', '⬆⬇⬅➡', '▲▼◀▶', '^v<>'].map((arrows) => [...arrows]);
/** A line that names directions at random, such as "You went down", agrees with the board about half the time. */
const LEAST_AGREEMENT = 0.8;
const LEAST_SIGHTINGS = 20;
const MOST_EXAMPLES = 360;

/** Each rival reading is learnt from half of the games, and the one that best foretells the other half is kept. */
export function learnMoveList(all: ListExample[], context: Context): MoveList | undefined {
  const [openings, later] = partition(all, ({ isOpening }) => isOpening);
  const stride = Math.ceil(later.length / MOST_EXAMPLES);
  const examples = [...openings.slice(0, MOST_EXAMPLES / 6), ...later.filter((_, index) => index % stride === 0)];
  const [learnt, heldOut] = partition(examples, ({ seed }) => seed % 2 === 0);
  const rated: { learn(examples: ListExample[]): MoveList; agreement: number }[] = [];
  for (const learn of rivalsFor(examples, context)) {
    const list = learn(learnt);
    const agreement = agreementOf(heldOut.map((example) => ({ example, offered: list(example)?.offered })));
    rated.push({ learn, agreement });
    if (agreement === 1) break;
  }
  const best = maxBy(rated, ({ agreement }) => agreement);
  return best && best.agreement > 0 ? best.learn(examples) : undefined;
}

function* rivalsFor(examples: ListExample[], context: Context): Generator<(examples: ListExample[]) => MoveList> {
  for (const notation of notationsFor(context)) {
    const isUsed = examples.some((example) =>
      linesAt(example).some((line) => notation.mentions(line, example).length > 0),
    );
    if (isUsed) yield (own) => listByLines(own, notation);
  }
  yield (own) => listBySigns(own, context.wording);
}

function notationsFor({ wording, keys, hinted }: Context): Notation[] {
  const { names } = wording;
  const words = keys?.scheme.words;
  const sets = [...(words ? [Object.values(words)] : []), ...initialsOf(names), WASD, ...FREE_KEYS.slice(0, 3)];
  const partOf = (line: string): string => (hinted ? (hinted.exec(line)?.at(-1) ?? '') : line);
  const byWords = (own: string[][], isLoose = false): Notation => {
    const [vocabulary, pattern] = [vocabularyOf(own, isLoose), patternFor(own.flat(), isLoose)];
    const shapeOf = memoized((line) =>
      hinted?.test(line) ? hinted.source : wording.shapeOf(line.replace(pattern, '')),
    );
    return { mentions: (line) => vocabulary(partOf(line)), shapeOf };
  };
  const byPairs = (isColumnFirst: boolean): Notation => ({
    mentions: (line, { board, place }) =>
      directionsOfPairs(partOf(line), board, place, isColumnFirst).flatMap((one) => one ?? []),
    shapeOf: wording.shapeOf,
  });
  const spelled = [byWords(names), ...sets.map((set) => byWords([set])), byWords(ARROWS), byWords(names, true)];
  // A game whose keys are mislabelled may list each move under the name of the key that makes it.
  const asKeyed = (notation: Notation): Notation => ({
    ...notation,
    mentions: (line, prompt) =>
      notation.mentions(line, prompt).flatMap((name) => DIRECTIONS.filter((way) => keys?.names[way] === name)),
  });
  const isMislabelled = keys && DIRECTIONS.some((way) => keys.names[way] !== way);
  return [...spelled, ...(isMislabelled ? spelled.map(asKeyed) : []), byPairs(false), byPairs(true)];
}

/** The words around the last board. */
function linesAt({ screen }: Pick<Prompt, 'screen'>): string[] {
  const [before = [], after] = screen.passages.slice(-2).map((lines) => lines.map(({ text }) => text));
  return after ? [...before, BOARD, ...after] : before;
}

/** Parts the lines before the board from those after it. */
const BOARD = '\0board';

/** Sorts lines into kinds by their shape, and takes for the list the kinds whose directions agree with the board. */
function listByLines(examples: ListExample[], notation: Notation): MoveList {
  const sightings = examples.flatMap((example) =>
    [...runsAt(example, notation)].map(([shape, run]) => ({ example, shape, run })),
  );
  const kinds = [...group(sightings, ({ shape }) => shape)].flatMap(([shape, own]) => {
    if (own.every(({ run }) => run.flat().length === 0)) return [];
    const everLegal = DIRECTIONS.filter((direction) => own.some(({ example }) => example.legal[direction]));
    const readingBy = (part: Part): { shape: string; read: Part; agreement: number; isSure: boolean } => {
      const offeredIn = withoutConstantWords(
        own.map(({ run }) => part(run)),
        everLegal,
      );
      const read = own.map(({ example, run }) => ({ example, offered: offeredIn(part(run)) }));
      const varies = (some: typeof read): boolean => uniq(some.map(({ offered }) => offered.join())).length > 1;
      const atOpenings = read.filter(({ example }) => example.isOpening);
      const agreement = agreementOf(read);
      const isProven = agreement >= LEAST_AGREEMENT || (varies(atOpenings) && agreementOf(atOpenings) === 1);
      const isSure = isProven && varies(read) && own.length >= LEAST_SIGHTINGS;
      return { shape, read: (run: Direction[][]) => offeredIn(part(run)), agreement, isSure };
    };
    const whole = maxBy(WHOLE_LISTS.map(readingBy), ({ agreement }) => agreement);
    const best =
      whole?.agreement === 1
        ? whole
        : (PART_LISTS.map(readingBy).find(({ agreement, isSure }) => isSure && agreement === 1) ?? whole);
    return best && (best.isSure || best.agreement === 1) ? [best] : [];
  });
  kinds.sort((a, b) => Number(b.isSure) - Number(a.isSure) || b.agreement - a.agreement);
  return (prompt) => {
    const runs = runsAt(prompt, notation);
    const kind = kinds.find(({ shape }) => runs.has(shape));
    return kind && { offered: kind.read(runs.get(kind.shape) ?? []), isSure: kind.isSure };
  };
}

/** For each shape of line, the directions in each line of its last run that names any. */
function runsAt(prompt: Prompt, { mentions, shapeOf }: Notation): Map<string, Direction[][]> {
  const runs = new Map<string, Direction[][]>();
  let [open, run]: [string | undefined, Direction[][]] = [undefined, []];
  for (const line of linesAt(prompt)) {
    const shape = line === BOARD ? undefined : shapeOf(line);
    if (shape !== open) [open, run] = [shape, []];
    if (shape === undefined) continue;
    const named = mentions(line, prompt);
    if (named.length > 0) run.push(named);
    if (named.length > 0 || !runs.has(shape)) runs.set(shape, run);
  }
  return runs;
}

/**
 * A line may also hold help that names every direction, or "3 turns left". Those words are there each time, and a listed
 * move is named once more.
 */
function withoutConstantWords(sightings: Direction[][], everLegal: Direction[]): (named: Direction[]) => Direction[] {
  const countIn = (named: Direction[], direction: Direction): number => named.filter((one) => one === direction).length;
  const ranges = DIRECTIONS.map((direction) => {
    const counts = sightings.map((named) => countIn(named, direction));
    return { least: Math.min(...counts), mayBeProse: uniq(counts).length > 1 || !everLegal.includes(direction) };
  });
  const hasHelp = ranges.every(({ least }) => least > 0);
  const constant = ranges.map(({ least, mayBeProse }) => (hasHelp || mayBeProse ? least : Math.max(0, least - 1)));
  return (named) => DIRECTIONS.filter((direction, index) => countIn(named, direction) > (constant[index] ?? 0));
}

/**
 * For a list in words that we do not know: for each direction, a word or a pair of words that comes or goes exactly as
 * that move is legal. It can only confirm a list, since a wrong one has no such words.
 */
function listBySigns(examples: ListExample[], { spelledOut }: Wording): MoveList {
  const signsAt = (prompt: Prompt): Set<string> =>
    new Set(
      linesAt(prompt).flatMap((line) => {
        const words = line.toLowerCase().match(/[\p{L}\d]+|[^\s\p{L}\d:=,]/gu) ?? [];
        return words.flatMap((word, index) => [word, `${word} ${words[index + 1]}`]);
      }),
    );
  const seen = examples.map((example) => ({ legal: example.legal, signs: signsAt(example) }));
  const rules = DIRECTIONS.map((direction) => {
    const known = seen.filter(({ legal }) => direction in legal);
    const [open, closed] = [true, false].map((wanted) => known.find(({ legal }) => legal[direction] === wanted));
    const candidates = [
      // The name of another direction is no sign, but a mislabelled list.
      ...[...(open?.signs ?? [])]
        .filter((sign) => spelledOut(sign).every((named) => named === direction))
        .map((sign) => ({ sign, means: true })),
      ...[...(closed?.signs ?? [])].map((sign) => ({ sign, means: false })),
    ];
    const holds = ({ sign, means }: (typeof candidates)[number]): boolean =>
      known.every(({ legal, signs }) => (signs.has(sign) === means) === legal[direction]);
    return open && closed && candidates.find(holds);
  });
  return (prompt) => {
    if (rules.includes(undefined)) return undefined;
    const signs = signsAt(prompt);
    return {
      offered: DIRECTIONS.filter((_, index) => signs.has(rules[index]?.sign ?? '') === rules[index]?.means),
      isSure: true,
    };
  };
}

/** From 0 to 1. A prompt that was not read agrees in nothing. */
function agreementOf(read: { example: ListExample; offered: Direction[] | undefined }[]): number {
  const agreed = read.map(
    ({ example: { legal }, offered }) =>
      DIRECTIONS.filter((direction) => offered && legal[direction] === offered.includes(direction)).length,
  );
  return sum(agreed) / Math.max(1, sum(read.map(({ example }) => Object.keys(example.legal).length)));
}
