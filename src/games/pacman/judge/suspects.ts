import { type GameRuleId, type RuleEvent, sameCell } from '../../../../reference/pacman/index.ts';
import type { Comparison, Difference } from './compare.ts';
import type { Trial } from './trial.ts';

/** A rule that fired where a game first went wrong, and how well it could account for what differs, from 0 to 1. */
export interface Suspect {
  event: RuleEvent;
  weight: number;
  /** It fired before that turn, and may have left something wrong behind that shows only now. */
  isEarlier?: boolean;
}

type Symptom = 'pacman' | 'ghost' | 'look' | 'item' | 'score' | 'food' | 'state';

/** What each rule can change. */
const POWERS: Partial<Record<GameRuleId, Symptom[]>> = {
  'add-wall': ['pacman', 'ghost', 'item'],
  'add-food': ['score', 'food', 'item'],
  'add-pacman': ['pacman', 'item'],
  'add-capsule': ['score', 'food', 'item', 'look'],
  'add-ghost': ['ghost', 'item', 'state'],
  'move-step': ['pacman', 'item'],
  'move-blocked': ['pacman', 'item'],
  'eat-food': ['score', 'food', 'item', 'pacman'],
  'turn-cost': ['score'],
  win: ['state', 'ghost'],
  'ghost-limit': ['ghost'],
  'ghost-step': ['ghost', 'item'],
  'ghost-covers': ['item', 'food', 'ghost'],
  'ghost-order': ['ghost', 'item'],
  'ghost-bounce': ['ghost', 'item'],
  'ghost-boxed-in': ['ghost', 'item'],
  'pacman-meets-ghost': ['state', 'score', 'food', 'pacman', 'ghost', 'item'],
  'ghost-catches-pacman': ['state', 'score', 'pacman', 'ghost', 'item'],
  'eat-capsule': ['score', 'food', 'item', 'pacman', 'look'],
  'scared-look': ['look'],
  'scared-pace': ['ghost'],
  'power-length': ['look', 'ghost', 'state', 'score'],
  'power-refresh': ['look', 'ghost', 'state', 'score'],
  'eat-ghost': ['score', 'food', 'state', 'ghost', 'pacman', 'item'],
  'scared-ghost-arrives': ['score', 'food', 'state', 'ghost', 'pacman', 'item'],
};

const EARLIER_WEIGHT = 0.7;
/** These fire in nearly every turn, so having fired earlier says nothing. */
const ROUTINE: GameRuleId[] = ['turn-cost', 'move-step', 'ghost-step', 'scared-look', 'win'];

const IN_MOVE_GHOSTS = /^(ghost-|scared-)/;

const RULE_OF_CALL: Record<string, GameRuleId> = {
  NewGame: 'new-game',
  AddWall: 'add-wall',
  AddFood: 'add-food',
  AddPacman: 'add-pacman',
  AddCapsule: 'add-capsule',
  AddGhost: 'add-ghost',
};

/** Never empty. */
export function suspectsOf(trial: Trial, comparison: Comparison): Suspect[] {
  const { first, expected } = comparison;
  if (!first) return [];
  const events = expected.events[first.turn] ?? [];
  if (first.call !== undefined) return callSuspects(trial, first.call);
  const weighOf =
    first.turn === 0
      ? startWeight(first)
      : first.aspects.includes('fault')
        ? faultWeight(trial)
        : turnWeight(trial, comparison, first);
  const suspects = events.map((event) => ({ event, weight: weighOf(event) })).filter(({ weight }) => weight > 0);
  if (first.turn > 0 && !first.aspects.includes('fault'))
    suspects.push(...unprovokedSuspects(trial, comparison, first), ...earlierSuspects(trial, comparison, first));
  const fallback = first.turn === 0 ? 'new-game' : trial.part === 'A' ? 'move-step' : 'ghost-step';
  return suspects.length > 0 ? suspects : [suspect(fallback, 0.01)];
}

function suspect(rule: GameRuleId, weight: number, details: string[] = []): Suspect {
  return { event: { rule, details, cells: [], passive: false, powered: false }, weight };
}

/** A win where the reference had no reason even to look for one. */
function unprovokedSuspects(
  { observation }: Trial,
  { expected }: Comparison,
  { turn, aspects }: Difference,
): Suspect[] {
  const isFalseWin =
    !aspects.includes('food') &&
    observation.frames[turn]?.state === 'winning' &&
    expected.frames[turn]?.state !== 'winning';
  return isFalseWin ? [suspect('win', 1, ['unprovoked'])] : [];
}

function earlierSuspects(trial: Trial, comparison: Comparison, first: Difference): Suspect[] {
  const weigh = turnWeight(trial, comparison, first);
  return comparison.expected.events.slice(0, first.turn).flatMap((events, turn) =>
    events.flatMap((event) => {
      // Of the setup, only a refusal is of interest: it should have changed nothing.
      if (turn === 0)
        return event.passive
          ? [{ event, weight: EARLIER_WEIGHT * weigh({ ...event, cells: [] }), isEarlier: true }]
          : [];
      const isAtDifference = event.cells.some((cell) => first.cells.some((other) => sameCell(cell, other)));
      return ROUTINE.includes(event.rule)
        ? []
        : [{ event, weight: weigh({ ...event, cells: [] }) * (isAtDifference ? 1 : EARLIER_WEIGHT), isEarlier: true }];
    }),
  );
}

function callSuspects({ script, reference }: Trial, index: number): Suspect[] {
  const name = script.calls[index]?.name ?? 'NewGame';
  const ghosts = script.calls.filter(
    (call, at) => at <= index && call.name === 'AddGhost' && reference.results[at],
  ).length;
  const isCrowded = name === 'AddGhost' && reference.results[index] && ghosts > 8;
  return [suspect(isCrowded ? 'ghost-limit' : (RULE_OF_CALL[name] ?? 'new-game'), 1, ['call'])];
}

function startWeight({ aspects, cells }: Difference): (event: RuleEvent) => number {
  return (event) => {
    const isAtDifference = event.cells.some((cell) => cells.some((other) => sameCell(cell, other)));
    if (event.rule === 'new-game') return aspects.includes('fault') ? 1 : 0.5;
    return isAtDifference ? 1 : aspects.includes('fault') ? 0.1 : 0.4;
  };
}

function faultWeight({ observation }: Trial): (event: RuleEvent) => number {
  const inside = observation.fault?.inside;
  return ({ rule }) => {
    if (rule === 'turn-cost' || rule === 'scared-look') return 0.05;
    if (inside !== 'MoveGhosts' && inside !== 'MovePacman') return 1;
    return Number(IN_MOVE_GHOSTS.test(rule) === (inside === 'MoveGhosts'));
  };
}

function turnWeight(
  { observation }: Trial,
  { expected }: Comparison,
  { turn, aspects, cells }: Difference,
): (event: RuleEvent) => number {
  const symptoms = new Set(aspects.filter((aspect) => aspect !== 'grid') as Symptom[]);
  for (const { row, column } of cells) {
    const pair = `${expected.frames[turn]?.rows[row]?.[column]}${observation.frames[turn]?.rows[row]?.[column]}`;
    symptoms.add(
      /^[@X]{2}$/.test(pair) ? 'look' : pair.includes('C') ? 'pacman' : /[@X]/.test(pair) ? 'ghost' : 'item',
    );
  }
  // Once Pacman is in the wrong place, whatever he ate or met there only follows from that.
  const hasStrayed = [expected, observation].every(({ frames }) =>
    cells.some(({ row, column }) => frames[turn]?.rows[row]?.[column] === 'C'),
  );
  if (hasStrayed) return ({ rule }) => (rule.startsWith('move-') || rule === 'add-pacman' ? 1 : 0.2);
  return (event) => {
    const explained = [...symptoms].filter((symptom) => POWERS[event.rule]?.includes(symptom)).length / symptoms.size;
    const isElsewhere =
      cells.length > 0 &&
      event.cells.length > 0 &&
      !event.cells.some((cell) => cells.some((other) => sameCell(cell, other)));
    return Math.max(0.1, explained) * (isElsewhere ? 0.4 : 1) * (event.details[0] === 'counts' ? 0.5 : 1);
  };
}
