import type { World } from '../../../../reference/maze/index.ts';
import type { History, Pickup, Step } from './position.ts';

export const EMPTY_HISTORY: History = {
  enemies: 0,
  humanTurns: 0,
  humanTook: [],
  enemiesTook: [],
  hasForfeit: false,
  hasRefusal: false,
  isAccountedFor: true,
};

export function isTreasure(square: string | undefined): boolean {
  return square === 'treasure' || square === 'gem';
}

export function historyAfter(step: Step, after: World, isAsRuled: boolean): History {
  const { from, role, rule, square, target } = step;
  const { history } = from;
  if (rule === 'move-blocked' || rule === 'input-invalid') return { ...history, hasRefusal: true };
  const pickupAt = (place: number): Pickup => ({ step, glyph: from.board.cells[place] ?? '', place });
  const isHuman = role === 'human';
  const wasTaken = history.humanTook.some(({ place }) => place === target);
  const covered = after.enemies.filter(({ place }) => !from.world.enemies.some((enemy) => enemy.place === place));
  const enemiesTook = covered.filter(
    ({ place }) => place !== after.human.place && isTreasure(from.world.ground.cells[place]),
  );
  const isPickup = isHuman && target !== undefined && isTreasure(square);
  return {
    ...history,
    humanTurns: history.humanTurns + Number(isHuman),
    humanTook: isPickup ? [...history.humanTook, pickupAt(target)] : history.humanTook,
    enemiesTook: [...history.enemiesTook, ...enemiesTook.map(({ place }) => pickupAt(place))],
    revisit: history.revisit ?? (isHuman && wasTaken && square === 'empty' ? step : undefined),
    hasForfeit: history.hasForfeit || rule === 'enemy-meets-enemy',
    isAccountedFor: history.isAccountedFor && isAsRuled && !(isHuman && (square === 'trap' || (isPickup && wasTaken))),
  };
}
