import { kebabCase } from 'es-toolkit';
import { type RuleEvent, sameCell } from '../../../../reference/pacman/index.ts';
import type { Difference, Suspect } from '../../../api/trial.ts';
import { type Effect, hookOf } from '../extension/hooks.ts';
import type { PacmanComparison, PacmanTrial } from './trace.ts';

/** What each rule can change. */
const EFFECTS: Record<string, Effect[]> = {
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

/** How well an event accounts for a difference, where 1 is fully. Those for a turn are multiplied together. */
const WEIGHTS = {
  /** It fired in an earlier turn, and not at a cell that differs. */
  earlier: 0.7,
  /** It fired away from the cells that differ. */
  elsewhere: 0.4,
  /** Power only counted down, which shows nothing yet. */
  countdown: 0.5,
  /** The rule changes nothing of what differs, but a slip in its code could. */
  unrelated: 0.1,
  /** Pacman is in the wrong place, so whatever he ate or met there only follows from that. */
  afterStraying: 0.2,
  /** NewGame in a wrong first frame: it draws every cell, but the calls after it do more. */
  newGame: 0.5,
  /** Nothing else is suspect. */
  lastResort: 0.01,
};

/** These fire in nearly every turn, so having fired earlier says nothing. */
const ROUTINE = ['turn-cost', 'move-step', 'ghost-step', 'scared-look', 'win'];

const IN_MOVE_GHOSTS = /^(ghost-|scared-)/;

/** Never empty. */
export function suspectsOf(trial: PacmanTrial, comparison: PacmanComparison): Suspect[] {
  const { first, expected } = comparison;
  if (!first) return [];
  const events = expected.events[first.turn] ?? [];
  if (first.call !== undefined) return callSuspects(trial, first.call);
  const weighOf =
    first.turn === 0
      ? startWeight(first)
      : first.kind === 'fault'
        ? faultWeight(trial)
        : turnWeight(trial, comparison, first);
  const suspects: Suspect[] = events
    .map((event) => ({ event, weight: weighOf(event) }))
    .filter(({ weight }) => weight > 0);
  if (first.turn > 0 && first.kind !== 'fault')
    suspects.push(...unprovokedSuspects(trial, comparison, first), ...earlierSuspects(trial, comparison, first));
  const fallback = first.turn === 0 ? 'new-game' : trial.part === 'A' ? 'move-step' : 'ghost-step';
  return suspects.length > 0 ? suspects : [suspect(fallback, WEIGHTS.lastResort)];
}

/** The only rules of a turn that are neither the handout's nor a hook's are those of eating an added item. */
function effectsOf(event: RuleEvent): readonly Effect[] {
  return hookOf(event)?.effects ?? EFFECTS[event.rule] ?? EFFECTS['eat-food'] ?? [];
}

function suspect(rule: string, weight: number, details: string[] = []): Suspect {
  return { event: { rule, details, passive: false }, weight };
}

/** A win where the reference had no reason even to look for one. */
function unprovokedSuspects(
  { observation }: PacmanTrial,
  { expected }: PacmanComparison,
  { turn, facts }: Difference,
): Suspect[] {
  const isFalseWin =
    !facts.includes('food') &&
    observation.frames[turn]?.facts.state === 'winning' &&
    expected.frames[turn]?.facts.state !== 'winning';
  return isFalseWin ? [suspect('win', 1, ['unprovoked'])] : [];
}

function earlierSuspects(trial: PacmanTrial, comparison: PacmanComparison, first: Difference): Suspect[] {
  const weigh = turnWeight(trial, comparison, first);
  const events = comparison.expected.events
    .slice(1, first.turn)
    .flatMap((turn) => turn.filter(({ rule }) => !ROUTINE.includes(rule)));
  return events.map((event) => {
    const isAtDifference = event.cells.some((cell) => first.cells.some((other) => sameCell(cell, other)));
    return { event, weight: weigh({ ...event, cells: [] }) * (isAtDifference ? 1 : WEIGHTS.earlier), isEarlier: true };
  });
}

function callSuspects({ script, reference }: PacmanTrial, index: number): Suspect[] {
  const name = script.calls[index]?.name ?? 'NewGame';
  const ghosts = script.calls.filter(
    (call, at) => at <= index && call.name === 'AddGhost' && reference.results[at],
  ).length;
  const isCrowded = name === 'AddGhost' && reference.results[index] && ghosts > 8;
  return [suspect(isCrowded ? 'ghost-limit' : kebabCase(name), 1, ['call'])];
}

function startWeight({ kind, cells }: Difference): (event: RuleEvent) => number {
  return (event) => {
    const isAtDifference = event.cells.some((cell) => cells.some((other) => sameCell(cell, other)));
    if (event.rule === 'new-game') return kind === 'fault' ? 1 : WEIGHTS.newGame;
    return isAtDifference ? 1 : kind === 'fault' ? WEIGHTS.unrelated : WEIGHTS.elsewhere;
  };
}

function faultWeight({ observation }: PacmanTrial): (event: RuleEvent) => number {
  const inside = observation.fault?.inside;
  return (event) => {
    if (inside !== 'MoveGhosts' && inside !== 'MovePacman') return 1;
    const isGhosts = hookOf(event)?.isGhosts ?? IN_MOVE_GHOSTS.test(event.rule);
    return Number(isGhosts === (inside === 'MoveGhosts'));
  };
}

/** What differs first, if that is in the frame of a turn. */
export function effectsIn({ observation }: PacmanTrial, { expected, first }: PacmanComparison): Set<Effect> {
  if (!first?.turn) return new Set();
  const { turn, facts, cells } = first;
  const { glyphs } = expected;
  const isGhost = (glyph: string | undefined): boolean => glyph === glyphs.ghost || glyph === glyphs.scaredGhost;
  const effects = new Set(facts as Effect[]);
  for (const { row, column } of cells) {
    const pair = [expected, observation].map(({ frames }) => frames[turn]?.rows[row]?.[column]);
    effects.add(
      pair.every(isGhost) ? 'look' : pair.includes(glyphs.pacman) ? 'pacman' : pair.some(isGhost) ? 'ghost' : 'item',
    );
  }
  return effects;
}

function turnWeight(
  trial: PacmanTrial,
  comparison: PacmanComparison,
  { turn, cells }: Difference,
): (event: RuleEvent) => number {
  const [{ observation }, { expected }] = [trial, comparison];
  const { glyphs } = expected;
  const effects = effectsIn(trial, comparison);
  const hasStrayed = [expected, observation].every(({ frames }) =>
    cells.some(({ row, column }) => frames[turn]?.rows[row]?.[column] === glyphs.pacman),
  );
  if (hasStrayed)
    return (event) =>
      event.rule.startsWith('move-') || hookOf(event)?.effects.includes('pacman') ? 1 : WEIGHTS.afterStraying;
  return (event) => {
    const explained = [...effects].filter((effect) => effectsOf(event).includes(effect)).length / effects.size;
    const isElsewhere =
      cells.length > 0 &&
      event.cells.length > 0 &&
      !event.cells.some((cell) => cells.some((other) => sameCell(cell, other)));
    return (
      Math.max(WEIGHTS.unrelated, explained) *
      (isElsewhere ? WEIGHTS.elsewhere : 1) *
      (event.details[0] === 'counts' ? WEIGHTS.countdown : 1)
    );
  };
}
