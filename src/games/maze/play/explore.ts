import { createRandom } from '../../../../reference/random.ts';
import type { Position, Step } from '../model/position.ts';
import { hasArrived, isEnding, isPlain, movesAt, openingOf } from '../model/steps.ts';
import type { Start } from '../model/turn.ts';
import { costOf } from './board-choice.ts';
import type { Goal } from './goals.ts';
import type { Player } from './player.ts';
import { createProber, type Topics } from './probes.ts';
import { leftToCollect, movesTowards } from './steering.ts';

export interface Explorer {
  player: Player;
  /** Plays up to `boards` boards, the most promising first, and stops once `wanted` of them reach the goal. */
  pursue(goal: Goal, wanted: number, boards: number): Promise<number>;
  /** Plays one board. Gives the last position, and whether the goal was reached. */
  play(goal: Goal, start: Start): Promise<{ last?: Position; isReached: boolean }>;
  /** The boards that can bring a goal about, the best first, out of the first `among` that can. */
  ranked(goal: Goal, among?: number): Start[];
}

/** Of how many boards the best are played. Automatic enemies leave fewer on which a goal can be reached. */
const CHOICE_OF_BOARDS = 60;

export function createExplorer(player: Player, starts: Start[], tried: Topics): Explorer {
  const { model } = player;
  const prober = createProber(player, tried);
  const random = createRandom(1);
  const openings = starts.flatMap((start) => {
    const position = openingOf(model, start.turn);
    return position ? [{ start, position }] : [];
  });

  /** A move that goes wrong stays on record, and the next best is tried. */
  const advance = async (goal: Goal, position: Position): Promise<Step | undefined> => {
    let carriedOff: Step | undefined;
    for (const move of movesTowards(goal, model, position, random.fraction)) {
      const step = await player.take(move);
      if (goal.treadsOnGlyph && step.turn.state === 'over') {
        await prober.tryPlainMoves(position);
        return undefined;
      }
      const isSuspect = step.target === goal.place || goal.treadsOnGlyph;
      if (step.to && (hasArrived(step) || step.outcome === 'undrawn' || !isPlain(step) || isSuspect)) return step;
      if (step.to && step.outcome === 'elsewhere') carriedOff ??= step;
    }
    return carriedOff;
  };
  const play: Explorer['play'] = async (goal, { turn, board }) => {
    const humanTurns =
      goal.humanTurns ?? board.columns + board.cells.length / board.columns + 4 * (goal.collect?.length ?? 0) + 6;
    let position = await player.open(turn);
    // An enemy that is asked again and again never gives the human a turn.
    let inputsLeft = 2 * (humanTurns + 1) * (1 + (position?.world.enemies.length ?? 0));
    while (position && inputsLeft-- > 0 && !player.isSpent()) {
      await player.findMover(position);
      await prober.probe(position);
      const isCollected = leftToCollect(goal, position).length === 0;
      const reaching = movesAt(position).filter((move) => isCollected && goal.isReachedBy?.(move));
      const tries: Step[] = [];
      for (const move of reaching) tries.push(await prober.tryMove(move));
      const isReached = tries.some((step) => !goal.endsGame || step.turn.state === 'over');
      const isHopeless =
        tries.some(isEnding) ||
        (goal.returns && !position.history.isAccountedFor) ||
        (position.history.humanTurns >= humanTurns && position.world.turn === 0);
      if (isReached || isHopeless) {
        await player.playUntilDrawn(position);
        return { last: position, isReached: isReached || !goal.isReachedBy };
      }
      const step: Step | undefined = await advance(goal, position);
      if (!step?.to) break;
      position = step.to;
    }
    return { last: position, isReached: false };
  };
  const ranked = (goal: Goal, among = openings.length): Start[] => {
    const costed: { start: Start; cost: number }[] = [];
    for (const { start, position } of openings) {
      const cost = costed.length < among ? costOf(goal, model, position) : undefined;
      if (cost !== undefined) costed.push({ start, cost });
    }
    return costed.sort((a, b) => a.cost - b.cost).map(({ start }) => start);
  };

  return {
    player,
    play,
    ranked,
    async pursue(goal, wanted, boards) {
      let reached = 0;
      for (const start of ranked(
        goal,
        model.hasTypedEnemies ? CHOICE_OF_BOARDS : Math.max(CHOICE_OF_BOARDS, 8 * boards),
      ).slice(0, boards))
        if (reached < wanted && (await play(goal, start)).isReached) reached += 1;
      return reached;
    },
  };
}
