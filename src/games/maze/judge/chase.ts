import { group } from 'd3-array';
import { mean } from 'es-toolkit';
import { closingMoves, type Direction, legalMoves, squaresOf } from '../../../../reference/maze/index.ts';
import { type EnemyMove, enemyMovesOf } from '../model/enemy-moves.ts';
import { glyphsOf } from '../model/model.ts';
import type { PlayRecord } from './observation.ts';

/** How the enemies move. `skill` runs from a blind walk, 0, to a shortest path, 1. */
export type Strategy =
  | { kind: 'none' | 'typed' | 'unseen' }
  | { kind: 'blind' | 'chase'; moves: number; closing: number; byChance: number; skill: number };

interface Choice extends EnemyMove {
  closing: Direction[];
  legal: Direction[];
}

const LEAST_MOVES = 20;
/** Standard deviations by which moves must follow the human. */
const Z = 3;

/** Step 3. An enemy chases only if its move changes with where the human is. */
export function strategyOf({ model, steps }: PlayRecord): Strategy {
  if (glyphsOf(model.legend, 'enemy').length === 0) return { kind: 'none' };
  if (model.hasTypedEnemies) return { kind: 'typed' };
  const choices = steps
    .flatMap((step) => enemyMovesOf(model, step))
    .flatMap((move): Choice[] => {
      const squares = squaresOf(move.step.expected);
      const [legal, closing] = [
        legalMoves(squares, move.origin),
        closingMoves(squares, move.origin, move.step.expected.human.place),
      ];
      return closing.length > 0 && closing.length < legal.length ? [{ ...move, legal, closing }] : [];
    });
  if (choices.length < LEAST_MOVES) return { kind: 'unseen' };
  const closing = mean(choices.map((choice) => Number(closesOn(choice, choice))));
  const byChance = mean(choices.map((choice) => choice.closing.length / choice.legal.length));
  const isChase = followsHuman(choices);
  const skill = isChase ? Math.max(0, (closing - byChance) / (1 - byChance)) : 0;
  return { kind: isChase ? 'chase' : 'blind', moves: choices.length, closing, byChance, skill };
}

/**
 * Compares moves from one square of one board, with the human in different places. Those of a chaser suit their own
 * human better than the other one; those of an enemy that drifts or wanders do not.
 */
function followsHuman(choices: Choice[]): boolean {
  const gains = [...group(choices, ({ step, origin }) => `${step.turn.seed} ${origin}`).values()].flatMap((alike) => {
    const kinds = [...group(alike, ({ closing }) => closing.join()).values()].map(([first]) => first as Choice);
    const [a, b] = kinds;
    return a && b
      ? [Number(closesOn(a, a)) + Number(closesOn(b, b)) - Number(closesOn(a, b)) - Number(closesOn(b, a))]
      : [];
  });
  const [towards, away] = [gains.filter((gain) => gain > 0).length, gains.filter((gain) => gain < 0).length];
  return towards > 0 && towards - away >= Z * Math.sqrt(towards + away);
}

function closesOn({ direction }: Choice, { closing }: Choice): boolean {
  return direction !== undefined && closing.includes(direction);
}
