import { group } from 'd3-array';
import { mean, partition, uniq, uniqBy } from 'es-toolkit';
import { DIRECTIONS, type Direction, neighbour, neighbours } from '../../../../reference/maze/index.ts';
import { commonest, tally } from '../../../kit/console/screen/frequency.ts';
import { type Board, isSameBoard, type Layout, textLinesOf } from '../../../kit/console/screen/layout.ts';
import { directionTaken, type KeyEffect, type Keys, keysOf } from '../model/keys.ts';
import { steadinessOf } from '../model/pieces.ts';
import { fixedScheme, type Scheme, schemesFor } from '../model/schemes.ts';
import { hasHung, type Reader, type Turn, turnsUnder } from '../model/turn.ts';
import { createDialogue, type Dialogue, type Setting } from './dialogue.ts';
import { type HumanTurn, type Steering, wander } from './wander.ts';

/** Keys under which the human was seen to walk, with the games that showed it. */
export interface Controls extends Steering {
  keys: Keys;
}

/** A guess, and how it did at the first prompt. */
interface Rival extends Steering {
  effects: KeyEffect[];
  merit: number;
  /** The mean length of its replies. */
  printed: number;
  hangs: boolean;
}

const MOST_RIVALS = 3;
const MOST_SEARCHES = 4;
const WANDERS = { least: 2, most: 14, humanMoves: 4 };
const SIGHTINGS_OF_A_KEY = 2;
/** Keys typed, the refused among them, before a round must be over. */
const LONGEST_ROUND = 16;
const OPEN_TRIALS = 4;
/** "down" also works in a game that reads one letter, but prints errors. So of two equal schemes the quieter wins. */
const NOTABLY_WORDIER = 1.1;

/** Tries each scheme at the first prompt, then holds the best few to play that they were not chosen on. */
export async function findControls(
  dialogue: Dialogue,
  layout: Layout,
  read: Reader,
  openings: Turn[],
): Promise<Controls | undefined> {
  const { wording, hints } = dialogue;
  const boards = openings.flatMap((turn) => read(turn).boards.slice(-1));
  const corner = commonest(boards.map(({ cells }) => cells[0]));
  const steadiestFirst = layout.uniqueGlyphs.toSorted((a, b) => steadinessOf(b, boards) - steadinessOf(a, boards));
  const humans =
    hints.legend?.human !== undefined && layout.glyphs.has(hints.legend.human)
      ? [hints.legend.human]
      : partition(steadiestFirst, (glyph) => glyph === corner).flat();
  const schemes = schemesFor(openings.map(read), wording, hints);
  const seeds = openings.map(({ seed }) => seed);
  // Playing whole rounds is slow, and a picture that never varies is seldom a board.
  const isRolled = boards.some((board) => !isSameBoard(board, boards[0] as Board));
  const floors = likelyFloorsOf(boards);
  let best: Controls | undefined;
  for (const { human, floor } of humans.flatMap((one) => floors.map((floor) => ({ human: one, floor })))) {
    const trials = trialsOf(openings, read, human, floor);
    const steering = (scheme: Scheme): Steering => ({ dialogue, read, scheme, human });
    for (const isBlind of isRolled || human === corner ? [false, true] : [false]) {
      let held = 0;
      for await (const rival of promising(
        schemes.map((scheme) => ({ ...steering(scheme), isBlind })),
        trials,
      )) {
        const controls = await holdToPlay(rival, seeds);
        if (controls.keys.merit > (best?.keys.merit ?? 1)) best = controls;
        // A key that hangs the game can never be proven, and looking for a better one would use up the hangs.
        if (best && dialogue.recorder.program.isProneToHang()) return best;
        const isSettled = best === controls && (isBlind || best.keys.proven.length === DIRECTIONS.length);
        if (isSettled || ++held === MOST_RIVALS) break;
      }
      if (best?.human === human) break;
    }
    const found =
      hints.words || (best?.keys.merit ?? 0) >= 2
        ? undefined
        : await searchKeys(steering(fixedScheme([])), trials, seeds);
    if (found && found.keys.merit > (best?.keys.merit ?? 1)) best = found;
    // Away from the corner, a glyph that some keys seem to move may be an enemy that follows the human.
    if (best && (best.human === corner || best.keys.proven.length === DIRECTIONS.length)) return best;
  }
  return best;
}

/** A new dialogue, which can tell prompts apart by trying keys at them. */
export function dialogueFor({ read, scheme }: Steering, setting: Setting): Dialogue {
  return createDialogue(setting, { read, keys: scheme.words ? Object.values(scheme.words) : ['0', '1', '2'] });
}

/** The commonest glyph, and any that comes close: a board may have more wall than floor. */
function likelyFloorsOf(boards: Board[]): string[] {
  const counts = [...tally(boards.flatMap(({ cells }) => cells))].sort(([, a], [, b]) => b - a);
  return counts.flatMap(([glyph, count]) => (count * 2 > (counts[0]?.[1] ?? 0) ? [glyph] : []));
}

/** Openings with different surroundings, which show whether a number is a fixed key or a place in a menu. */
function trialsOf(openings: Turn[], read: Reader, human: string, floor: string): HumanTurn[] {
  const all = uniqBy(openings, ({ text }) => text).flatMap((turn) => {
    const board = read(turn).boards.at(-1);
    const place = board?.cells.indexOf(human) ?? -1;
    return board && place >= 0 ? [{ turn, board, place }] : [];
  });
  const openSides = ({ board, place }: HumanTurn): boolean[] =>
    neighbours(board, place).map((next) => board.cells[next] === floor);
  const openness = (trial: HumanTurn): number => openSides(trial).filter(Boolean).length;
  const kinds = [...group(all, (trial) => openSides(trial).join()).values()];
  return kinds
    .flatMap((alike) => alike.slice(0, openness(alike[0] as HumanTurn) > 1 ? OPEN_TRIALS : 2))
    .sort((a, b) => openness(b) - openness(a));
}

/** The schemes that move the human at the first prompt: those that do so in two directions first. */
async function* promising(rivals: Steering[], trials: HumanTurn[]): AsyncGenerator<Rival> {
  const doubtful: Rival[] = [];
  let areLettersFatal = false;
  for (const steering of rivals) {
    const words = Object.values(steering.scheme.words ?? {});
    const hasLetters = words.some((word) => /\D/.test(word));
    if (steering.dialogue.recorder.program.isOverBudget() || (areLettersFatal && hasLetters)) continue;
    const rival = await tryAtFirstPrompt(steering, trials);
    // A game that reads a number may never get past a letter.
    areLettersFatal ||= hasLetters && rival.hangs;
    if (rival.merit < 2) {
      if (rival.merit > 0) doubtful.push(rival);
      continue;
    }
    const initials = words.map((word) => word.slice(0, 1));
    const isSpelled =
      initials.join() !== words.join() && uniq(initials).length === words.length && !steering.dialogue.hints.words;
    const terse = isSpelled
      ? await tryAtFirstPrompt({ ...steering, scheme: fixedScheme(initials) }, trials)
      : undefined;
    if (terse && terse.merit >= rival.merit && terse.printed * NOTABLY_WORDIER < rival.printed) yield terse;
    yield rival;
  }
  yield* doubtful.sort((a, b) => b.merit - a.merit);
}

async function tryAtFirstPrompt(steering: Steering, trials: HumanTurn[]): Promise<Rival> {
  const { dialogue, scheme, read, human, isBlind } = steering;
  const effects: KeyEffect[] = [];
  const [lengths, replies]: [number[], Turn[]] = [[], []];
  const hangs = (): boolean => replies.length > DIRECTIONS.length && replies.every(hasHung);
  const pastPauses = dialogueFor(steering, dialogue);
  // An ending says nothing about the keys: some boards crash whatever is typed.
  let fairTrials = 0;
  for (const trial of trials) {
    const { turn, board, place } = trial;
    const { merit } = keysOf(scheme, effects);
    // The first boards are open both ways.
    const isEnough = isBlind ? fairTrials >= (merit === 0 ? 2 : OPEN_TRIALS) : fairTrials > merit && merit < 2;
    if (hangs() || isEnough) break;
    const [earlier, own]: [number, KeyEffect[]] = [replies.length, []];
    for (const name of DIRECTIONS) {
      const line = scheme.lineFor(name, { screen: read(turn), board, place });
      if (line === undefined) continue;
      let next = await dialogue.enter(turn, { line, kind: 'key' }, true);
      // A pause in words that we do not know may come before the board. A fixed key passes one within a round.
      const mayPause = isBlind ? !scheme.words : next.state === 'other' && read(next).boards.length === 0;
      if (mayPause) next = await pastPauses.enter(await pastPauses.begin(turn.seed), { line, kind: 'key' }, true);
      const went = isBlind
        ? await effectAfterRound(mayPause ? { ...steering, dialogue: pastPauses } : steering, trial, next)
        : directionTaken(human, place, board, read(next).boards);
      replies.push(next);
      if (went) own.push({ name, went });
      if (went) lengths.push(next.text.length);
    }
    // With one way out, a later key of the round takes the human there whichever came first.
    if (!isBlind || uniqBy(own, ({ went }) => went).length === own.length) effects.push(...own);
    if (replies.slice(earlier).every(({ state }) => state !== 'over')) fairTrials += 1;
  }
  return { ...steering, effects, merit: keysOf(scheme, effects).merit, printed: mean(lengths), hangs: hangs() };
}

/**
 * For a game that draws nothing until the enemies have moved too. The round is finished twice, with the keys in opposite
 * orders. If the first key was refused, the human takes a later one, and so goes two different ways.
 */
async function effectAfterRound(
  { dialogue, read, scheme, human }: Steering,
  { board, place }: HumanTurn,
  first: Turn,
): Promise<Direction | undefined> {
  const effects: (Direction | undefined)[] = [];
  for (const names of [DIRECTIONS, DIRECTIONS.toReversed()]) {
    let [turn, screen] = [first, read(first)];
    const hasChanged = (): boolean => read(turn).boards.some((after) => !isSameBoard(after, board));
    for (let count = 0; count < LONGEST_ROUND && turn.state !== 'over' && !hasChanged(); count++) {
      const line = scheme.lineFor(names[count % names.length] as Direction, { screen, board, place });
      if (line === undefined) continue;
      const next = await dialogue.enter(turn, { line, kind: 'key' }, true);
      // One key may crash the game where another goes on.
      if (next.ending?.kind !== 'signal') [turn, screen] = [next, read(next)];
    }
    effects.push(directionTaken(human, place, board, read(turn).boards));
    if (effects[0] === undefined) break;
  }
  return effects[0] === effects[1] ? effects[0] : undefined;
}

/** Wanders until every key has moved the human. */
async function holdToPlay(rival: Steering & { effects: KeyEffect[] }, seeds: number[]): Promise<Controls> {
  const { scheme } = rival;
  const steering = { ...rival, dialogue: dialogueFor(rival, rival.dialogue) };
  const effects = [...rival.effects];
  for (const [index, seed] of seeds.slice(0, WANDERS.most).entries()) {
    const isSeen = (name: Direction): boolean =>
      effects.filter((effect) => effect.name === name).length >= SIGHTINGS_OF_A_KEY;
    if (
      index >= WANDERS.least &&
      (rival.isBlind || DIRECTIONS.every(isSeen) || rival.dialogue.recorder.program.isProneToHang())
    )
      break;
    effects.push(...(await wander(steering, seed, WANDERS.humanMoves)).effects);
  }
  const settled = { ...steering, scheme: withFixedKeys(scheme, steering.dialogue.games()) };
  return { ...settled, keys: keysOf(settled.scheme, effects) };
}

/** A menu that always gave each move the same key has fixed keys, which can be typed where it leaves one out. */
function withFixedKeys(scheme: Scheme, games: Turn[]): Scheme {
  const inputs = games.flatMap(turnsUnder).flatMap(({ input }) => input ?? []);
  const typed = DIRECTIONS.map((name) =>
    uniq(inputs.flatMap(({ direction, line }) => (direction === name ? [line] : []))),
  );
  const isFixed = typed.every((lines) => lines.length === 1) && uniq(typed.flat()).length === DIRECTIONS.length;
  return !scheme.words && isFixed ? fixedScheme(typed.flat(), scheme.isTold) : scheme;
}

/** For keys that follow no custom: tries each word on the screen and each letter, first for the ways out of the corner. */
async function searchKeys(steering: Steering, trials: HumanTurn[], seeds: number[]): Promise<Controls | undefined> {
  const { dialogue, read, human } = steering;
  const found: Partial<Record<Direction, string>> = {};
  const search = async ({ turn, board, place }: HumanTurn): Promise<void> => {
    const words = [turn, trials[0]?.turn ?? turn].flatMap(
      (one) =>
        textLinesOf(read(one))
          .join(' ')
          .match(/\p{L}+/gu) ?? [],
    );
    const pool = uniq([
      ...'abcdefghijklmnopqrstuvwxyz0123456789',
      ...words.slice(-60).flatMap((word) => [word.toLowerCase(), word]),
    ]);
    for (const line of pool) {
      if (dialogue.recorder.program.isOverBudget()) return;
      const next = await dialogue.enter(turn, { line, kind: 'key' }, true);
      if (hasHung(next)) return;
      const went = directionTaken(human, place, board, read(next).boards);
      if (went) found[went] ??= line;
    }
  };
  const schemeSoFar = (): Scheme => ({ lineFor: (name) => found[name], isTold: false });
  for (const trial of trials.slice(0, 1)) await search(trial);
  if (Object.keys(found).length < 2) return undefined;
  let searches = 0;
  for (const seed of seeds.slice(0, WANDERS.most)) {
    for (const at of (await wander({ ...steering, scheme: schemeSoFar() }, seed, 3)).humanTurns) {
      const { board, place } = at;
      const isWanted = (direction: Direction): boolean =>
        found[direction] === undefined &&
        board.cells[neighbour(board, place, direction) ?? -1] === commonest(board.cells);
      if (DIRECTIONS.some(isWanted) && searches++ < MOST_SEARCHES) await search(at);
    }
  }
  const lines = DIRECTIONS.flatMap((direction) => found[direction] ?? []);
  return lines.length < DIRECTIONS.length
    ? undefined
    : holdToPlay({ ...steering, scheme: fixedScheme(lines, false), effects: [] }, seeds);
}
