// Side trips from a game in progress: each tries something that a rule is about, and leaves the game where it was.
import { uniq } from 'es-toolkit';
import { DIRECTIONS } from '../../../../reference/maze/index.ts';
import type { Move, Position, Step } from '../model/position.ts';
import { endsCleanly, hasArrived, isEnding, isPlain, isThreatened, movesAt } from '../model/steps.ts';
import { UNJUDGED } from '../model/trace.ts';
import { hasFailed } from '../model/turn.ts';
import type { Player } from './player.ts';
import { NONSENSE } from './prompts.ts';

/** The seeds in which each topic has been tried. */
export type Topics = Map<string, Set<number>>;

export interface Prober {
  probe(position: Position): Promise<void>;
  /** Takes a move aside, and then whatever shows how it ended. */
  tryMove(move: Move): Promise<Step>;
  /** An ending is put down to a square only if another move would have gone on. */
  tryPlainMoves(position: Position): Promise<void>;
}

/** In how many games each topic is tried. */
const GAMES = { blocked: 2, place: 1, ending: 2, forfeit: 3, glyph: 5, threat: 14, recased: 2, nonsense: 2 };
/** Every square of a small board, and a sample of a large one. */
const MOST_PLACES = 64;
/** A game may give a second chance, and no third. */
const NONSENSE_REPEATS = 3;

export function createProber(player: Player, seen: Topics = new Map()): Prober {
  const { model } = player;
  const isDue = (topic: string, games: number, { turn: { seed } }: Position): boolean => {
    const seeds = seen.get(topic) ?? new Set();
    if (seeds.size >= games || seeds.has(seed)) return false;
    seen.set(topic, seeds.add(seed));
    return true;
  };
  let places = [...seen.keys()].filter((topic) => topic.startsWith('place')).length;

  const tryMove = async (move: Move): Promise<Step> => {
    const step = await player.take(move, true);
    if (step.rule === 'enemy-meets-enemy' && step.to?.isDrawn && model.drawing === 'every-move') {
      for (const direction of DIRECTIONS) await player.enter(step.to, player.inputFor(step.to, direction), true);
    } else if (step.outcome === 'undrawn' || step.rule === 'enemy-meets-enemy') await player.playUntilDrawn(step.to);
    return step;
  };
  const tryPlainMoves = async (position: Position): Promise<void> => {
    for (const move of movesAt(position).filter(isPlain)) await tryMove(move);
  };
  const isWorthTrying = (move: Move): boolean => {
    const { from, role, rule, direction, square, glyph } = move;
    const { humanTook, enemiesTook, revisit } = from.history;
    if (isEnding(move)) {
      const points = `${humanTook.map((pickup) => pickup.glyph).sort()} ${enemiesTook.length > 0} ${revisit !== undefined}`;
      return (
        isDue(`${rule} ${direction}`, GAMES.ending, from) ||
        (humanTook.length < 3 && isDue(`${rule} ${points}`, GAMES.ending, from))
      );
    }
    if (rule === 'enemy-meets-enemy') return isDue(`${rule} ${from.world.turn}`, GAMES.forfeit, from);
    if (square === UNJUDGED)
      return role === 'human' && !model.legend.has(glyph ?? '') && isDue(`glyph ${glyph}`, GAMES.glyph, from);
    return isPlain(move) && isThreatened(model, move) && isDue(`threat ${direction}`, GAMES.threat, from);
  };
  /** Bad input, and then a move that is known to work here. */
  const tryBadInput = async (position: Position, moves: Move[]): Promise<void> => {
    const free = moves.find(
      (move) => move.rule === 'move-step' && move.square === 'empty' && !isThreatened(model, move),
    );
    if (!free?.direction) return;
    const { role, direction } = free;
    const blocked = moves.filter(({ rule }) => rule === 'move-blocked');
    const followed = blocked.filter((move) =>
      isDue(`${role} ${move.direction} ${move.square}`, GAMES.blocked, position),
    );
    const stage = Math.min(position.history.humanTurns, 3);
    const hasNonsense = isDue(`nonsense ${role} ${stage}`, GAMES.nonsense, position);
    const hasRecased = isDue(`recased ${role} ${direction}`, GAMES.recased, position);
    for (const move of blocked.filter((one) => !followed.includes(one) && role === 'human' && places < MOST_PLACES)) {
      if (!isDue(`place ${move.origin} ${move.direction}`, GAMES.place, position)) continue;
      places += 1;
      await tryMove(move);
    }
    if (followed.length === 0 && !hasNonsense && !hasRecased) return;
    const control = await tryMove(free);
    if (!hasArrived(control) || control.turn.state === 'over' || control.origin !== free.origin) return;
    for (const move of followed) await player.playUntilDrawn((await player.take(move, true)).to, direction);
    if (hasNonsense) await tryNonsense(position, free);
    if (hasRecased) await tryOtherCases(control);
  };
  const tryNonsense = async (position: Position, { direction }: Move): Promise<void> => {
    const repeats = position.history.humanTurns % 2 === 0 ? 1 : NONSENSE_REPEATS;
    let at: Position | undefined = position;
    for (let count = 0; at && count < repeats; count++) {
      const step: Step = await player.enter(at, { line: NONSENSE, kind: 'nonsense' }, true);
      at = step.to;
    }
    await player.playUntilDrawn(at, direction);
  };
  const tryOtherCases = async ({ from, input }: Step): Promise<void> => {
    const [lower, upper] = [input.line.toLowerCase(), input.line.toUpperCase()];
    if (!/^\p{L}/u.test(lower)) return;
    const capitalised = upper.slice(0, 1) + lower.slice(1);
    for (const line of uniq([lower, upper, capitalised, lower.slice(0, 1) + upper.slice(1)])) {
      if (line === input.line) continue;
      const step = await player.enter(from, { ...input, line, kind: 'recased' }, true);
      if (step.outcome === 'undrawn') await player.playUntilDrawn(step.to);
    }
  };

  return {
    tryMove,
    tryPlainMoves,
    async probe(position) {
      for (const move of movesAt(position).filter(isWorthTrying)) {
        const step = await tryMove(move);
        const isOdd = !isEnding(step) && (endsCleanly(step) || hasFailed(step.turn)) && !isThreatened(model, step);
        if (isOdd) await tryPlainMoves(position);
        // Where a refused move costs the turn, the enemy next door ends the game too.
        const blocked = movesAt(position).filter(({ rule }) => rule === 'move-blocked');
        const needsControl = step.rule === 'human-meets-enemy' && step.turn.state === 'over' && !model.hasTypedEnemies;
        for (const control of needsControl ? blocked : []) await player.take(control, true);
      }
      await tryBadInput(position, movesAt(position));
    },
  };
}
