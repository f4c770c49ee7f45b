import { DIRECTIONS, type RuleId, replay, type Script } from '../../../reference/maze/index.ts';
import type { Playing } from '../../api/game.ts';
import type { Settings } from './settings.ts';

const KEYS = { up: 'w', down: 's', left: 'a', right: 'd' };
/** Rules that fire in almost any turn, and so say little about what a game was played for. */
const ROUTINE: RuleId[] = ['move-step', 'moves-listed', 'keeps-running'];

export const playing: Playing<Script, Settings> = {
  help: 'w a s d or the arrows move whoever has the turn',
  opening: () => ({ board: ['H $ #', ' #  E', '$  # ', ' E  X'], seed: 0, enemies: 'typed', inputs: [] }),
  withKey(script, key) {
    const direction = DIRECTIONS.find((name) => [name, KEYS[name]].includes(key.toLowerCase()));
    return direction && { ...script, inputs: [...script.inputs, direction] };
  },
  withoutLastInput: (script) => ({ ...script, inputs: script.inputs.slice(0, -1) }),
  isOver: (script, { constants }) => replay(script, constants).at(-1)?.world.state !== 'playing',
  subjectOf(script, { constants }) {
    const rules = replay(script, constants).at(-1)?.rules ?? [];
    return rules.find((rule) => !ROUTINE.includes(rule)) ?? rules[0] ?? 'move-step';
  },
};
