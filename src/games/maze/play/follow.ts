import { DIRECTIONS } from '../../../../reference/maze/index.ts';
import type { Position } from '../model/position.ts';
import { isEnding } from '../model/steps.ts';
import { moveAt } from '../model/trace.ts';
import type { Input, Turn } from '../model/turn.ts';
import type { Player } from './player.ts';
import { createProber } from './probes.ts';

/** Plays a scenario's lines, and gives its turns. A direction's name stands for the game's own key for it. */
export async function follow(player: Player, seed: number, lines: string[]): Promise<Turn[]> {
  const prober = createProber(player);
  const opening = await player.dialogue.begin(seed);
  const turns = [opening];
  let position = await player.open(opening);
  for (const line of lines) {
    if (!position) break;
    await player.findMover(position);
    const input = inputOf(player, position, line);
    // What the line did is judged against what a plain move does from the same place.
    await player.playUntilDrawn(position);
    if (input.direction) await prober.tryMove(moveAt(position, input.direction));
    const step = await player.enter(position, input);
    turns.push(step.turn);
    position = step.to;
  }
  await player.playUntilDrawn(position);
  return turns;
}

function inputOf(player: Player, position: Position, line: string): Input {
  const keys = DIRECTIONS.map((direction) => player.inputFor(position, direction));
  const lower = line.toLowerCase();
  // Every move that a menu lacks is typed alike.
  const alike = keys.filter((key) => key.line.toLowerCase() === lower);
  const own = alike.find(({ direction }) => isEnding(moveAt(position, direction))) ?? alike[0];
  if (own) return own.line === line ? own : { ...own, line, kind: 'recased' };
  const named = keys.find(({ direction }) => direction === lower);
  if (!named) return { line, kind: 'nonsense' };
  const upper = named.line.toUpperCase();
  return line === lower || upper === named.line ? named : { ...named, line: upper, kind: 'recased' };
}
