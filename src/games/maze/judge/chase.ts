import { sum } from 'es-toolkit';
import { closingMoves, legalMoves, neighbour, neighbours, placesOf } from '../../../../reference/maze/index.ts';
import type { Advice } from '../../../api/findings.ts';
import { glyphsOf } from '../play/legend.ts';
import type { Step } from '../play/situation.ts';
import type { PlayRecord } from './observation.ts';
import { squaresFor } from './rates.ts';

const LEAST_MOVES = 30;
/** Of the full mark, what enemies earn for moving by themselves at all. */
const RANDOM_WALK_SHARE = 1 / 3;

/** Step 3: how well the enemies chase, on a scale from a random walk to a shortest path. */
export function adviseOnEnemies(record: PlayRecord, mostPoints: number, whyIneligible: string | undefined): Advice {
  const advice = (suggested: number | null, ...evidence: string[]): Advice => ({ id: 'step-3', suggested, evidence });
  if (glyphsOf(record.interpretation.legend, 'enemy').length === 0) return advice(0, 'No enemy was seen to move.');
  if (!record.interpretation.isAutomatic) return advice(0, 'The enemies are not automatic: their moves are typed.');
  const eligibility = whyIneligible
    ? `Not eligible as it stands: ${whyIneligible}.`
    : 'Eligible: Steps 1 and 2 are complete.';
  const moves = record.steps.flatMap((step) => enemyMovesAfter(step, record));
  if (moves.length < LEAST_MOVES)
    return advice(null, eligibility, 'The enemies are automatic, but too few of their moves were seen to rate them.');
  const closing = moves.filter(({ isClosing }) => isClosing).length / moves.length;
  const byChance = sum(moves.map(({ chance }) => chance)) / moves.length;
  const skill = Math.max(0, (closing - byChance) / (1 - byChance));
  const earned = Math.round(mostPoints * (RANDOM_WALK_SHARE + (1 - RANDOM_WALK_SHARE) * skill));
  return advice(
    whyIneligible ? 0 : earned,
    eligibility,
    `The enemies are automatic. Of ${moves.length} moves with a choice, ${Math.round(closing * 100)}% closed in on the human; a random walk gives ${Math.round(byChance * 100)}% and a shortest path 100%.`,
    ...(whyIneligible ? [`If eligible, that would suggest ${earned}.`] : []),
  );
}

/** The moves that can be told apart: one enemy left a square, and one neighbouring square gained an enemy. */
function enemyMovesAfter(
  { rule, square, target, position, result }: Step,
  { interpretation }: PlayRecord,
): { isClosing: boolean; chance: number }[] {
  const last = result.screen.boards.at(-1);
  if (rule !== 'move-step' || square !== 'empty' || target === undefined || !last) return [];
  const [before, after] = [squaresFor(position.board, interpretation.legend), squaresFor(last, interpretation.legend)];
  const enemies = placesOf(before, 'enemy');
  return enemies.flatMap((enemy) => {
    const around = neighbours(before, enemy);
    const arrivals = around.filter((place) => after.cells[place] === 'enemy');
    const isCrowded = around.some((place) => enemies.includes(place) || before.cells[place] === 'exit');
    const [legal, closing] = [legalMoves(before, enemy), closingMoves(before, enemy, target)];
    if (
      after.cells[enemy] === 'enemy' ||
      arrivals.length !== 1 ||
      isCrowded ||
      closing.length === 0 ||
      closing.length === legal.length
    )
      return [];
    return [
      {
        isClosing: closing.some((direction) => neighbour(before, enemy, direction) === arrivals[0]),
        chance: closing.length / legal.length,
      },
    ];
  });
}
