import { maxBy } from 'es-toolkit';
import { GAME_RULES, type GameRuleId, replay, type Script } from '../../../reference/pacman/index.ts';
import type { Playing } from '../../api/game.ts';
import { boardCalls, directionOf } from './read-script.ts';
import type { Settings } from './settings.ts';

const OPENING = ['C..o.#..', '.#.#..#o', '..>#.v..'];

/** From what fires in any game to what someone would have to go looking for. */
const BY_RARITY: GameRuleId[] = [
  'turn-cost',
  'move-step',
  'ghost-step',
  'eat-food',
  'move-blocked',
  'ghost-covers',
  'scared-look',
  'scared-pace',
  'ghost-bounce',
  'eat-capsule',
  'ghost-order',
  'ghost-boxed-in',
  'power-length',
  'win',
  'ghost-catches-pacman',
  'pacman-meets-ghost',
  'eat-ghost',
  'scared-ghost-arrives',
  'power-refresh',
];

export const playing: Playing<Script, Settings> = {
  help: 'w a s d or the arrows move, i waits',
  opening: () => ({ rows: OPENING.length, columns: OPENING[0]?.length ?? 0, calls: boardCalls(OPENING), turns: [] }),
  withKey(script, key) {
    const direction = directionOf(key);
    return direction && { ...script, turns: [...script.turns, direction] };
  },
  withoutLastInput: (script) => ({ ...script, turns: script.turns.slice(0, -1) }),
  isOver: (script, { constants }) => replay(script, { constants }).ended,
  subjectOf(script, { constants }) {
    // An author stops playing once the thing they are after has happened.
    const last = replay(script, { constants }).events.at(-1) ?? [];
    if (script.turns.length === 0) return last.at(-1)?.rule ?? GAME_RULES[0];
    return maxBy(last, ({ rule, passive }) => (passive ? -1 : BY_RARITY.indexOf(rule)))?.rule ?? 'turn-cost';
  },
};
