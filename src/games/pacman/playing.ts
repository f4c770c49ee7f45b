import { chunk, maxBy } from 'es-toolkit';
import { GAME_RULES, type Script } from '../../../reference/pacman/index.ts';
import type { Playing } from '../../api/game.ts';
import { boardCalls, handoutLegend } from './drawing.ts';
import { labOf, replayIn } from './lab.ts';
import { directionOf } from './read-script.ts';
import type { Settings } from './settings.ts';

const OPENING = ['C..o.#..', '.#.#..#o', '..>#.v..'];

/** From what fires in any game to what someone would have to go looking for. */
const BY_RARITY = [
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
  opening({ addedItems = [] }) {
    const columns = OPENING[0]?.length ?? 0;
    const added = chunk(addedItems, columns).map((items) => items.map(({ glyph }) => glyph).join(''));
    const board = [...OPENING, ...added];
    return { rows: board.length, columns, calls: boardCalls(board, handoutLegend({ addedItems })), turns: [] };
  },
  withKey(script, key) {
    const direction = directionOf(key);
    return direction && { ...script, turns: [...script.turns, direction] };
  },
  withoutLastInput: (script) => ({ ...script, turns: script.turns.slice(0, -1) }),
  isOver: (script, settings) => replayIn(labOf(settings), script).ended,
  subjectOf(script, settings) {
    // An author stops playing once the thing they are after has happened.
    const last = replayIn(labOf(settings), script).events.at(-1) ?? [];
    if (script.turns.length === 0) return last.at(-1)?.rule ?? GAME_RULES[0];
    const rarity = (rule: string): number => (BY_RARITY.includes(rule) ? BY_RARITY.indexOf(rule) : BY_RARITY.length);
    return maxBy(last, ({ rule, passive }) => (passive ? -1 : rarity(rule)))?.rule ?? 'turn-cost';
  },
};
