import { group } from 'd3-array';
import { maxBy, uniq, uniqBy } from 'es-toolkit';
import { type Feature, legalMoves, neighbour, placesOf, squaresOf } from '../../../../reference/maze/index.ts';
import { count, listed } from '../../../api/words.ts';
import type { Hints } from '../hints.ts';
import { glyphsOf } from '../model/model.ts';
import type { Step } from '../model/position.ts';
import { isPlain, isThreatened } from '../model/steps.ts';
import { hasFailed } from '../model/turn.ts';
import { conclusiveFault, type Observation, type PlayRecord, settledPass, unclear } from './observation.ts';
import { areAllSolvable, keepsAnEdgeClear, unsolvableByChance } from './solvable.ts';

export interface FoundFeature {
  feature: Feature;
  evidence: string;
}

/** With this many expected and none seen, chance is 1 in 3,000. */
const LEAST_UNSOLVABLE = 8;
export const LEAST_LIMITED_GAMES = 3;

export function findFeature(record: PlayRecord): FoundFeature | undefined {
  const finders: [Feature, (record: PlayRecord) => string | undefined][] = [
    ['treasure-kinds', treasureKinds],
    ['turn-limit', timeLimit],
    ['always-solvable', alwaysSolvable],
    ['traps', traps],
    ['turn-limit', turnLimit],
  ];
  for (const [feature, find] of finders) {
    const evidence = find(record);
    if (evidence) return { feature, evidence };
  }
  return undefined;
}

/** Play can show that a feature exists, but not that none does. Only a hint file can fail this rule. */
export function judgeFeature({ feature }: Hints, found: FoundFeature | undefined): Observation {
  const rule = 'step-2-feature';
  if (feature === 'none') return conclusiveFault(rule, 'The hint file says that the game has no Step 2 feature.');
  if (feature && feature !== found?.feature) return settledPass(rule, `${feature}: the hint file says so.`);
  if (found) return settledPass(rule, `${found.feature}: ${found.evidence}`);
  return unclear(rule, 'feature', 'Play showed none: not always a path, no two new treasures, no trap and no limit.');
}

/** The steps with which a game ended although nobody was caught, the exit was not reached, and no move would have helped. */
function endingsOutOfTheBlue({ model, steps }: Pick<PlayRecord, 'model' | 'steps'>): Step[] {
  const endings = steps.filter((step) => {
    const { from, turn, expected } = step;
    const hasEnded =
      turn.state === 'over' && (!turn.ending || turn.ending.kind === 'exit' || turn.ending.kind === 'signal');
    if (!hasEnded || !isPlain(step) || step.square !== 'empty' || from.history.hasRefusal || isThreatened(model, step))
      return false;
    // Some games end when the human is shut in.
    const squares = squaresOf(expected);
    const isShutIn = legalMoves(squares, expected.human.place).every(
      (way) => squares.cells[neighbour(squares, expected.human.place, way) ?? -1] === 'enemy',
    );
    return !isShutIn && from.steps.every((other) => !isPlain(other) || other.turn.state === 'over');
  });
  return uniqBy(endings, ({ turn }) => turn.seed);
}

function treasureKinds({ scores: { worths }, model }: PlayRecord): string | undefined {
  const paying = [...worths].filter(
    ([glyph, worth]) => worth > 0 && glyphsOf(model.legend, 'treasure', 'gem').includes(glyph),
  );
  if (uniq(paying.map(([, worth]) => worth)).length < 3) return undefined;
  return `${listed(paying.map(([glyph, worth]) => `${glyph} pays ${worth}`))}.`;
}

/** The first mode may have too few walls to tell. */
function alwaysSolvable({ starts, otherModes, model: { legend } }: PlayRecord): string | undefined {
  const shown = [starts, ...otherModes].find((mode) => {
    const different = uniqBy(mode, ({ board }) => board.cells.join());
    return (
      areAllSolvable(mode, legend) &&
      !keepsAnEdgeClear(mode, legend) &&
      unsolvableByChance(different, legend) >= LEAST_UNSOLVABLE
    );
  });
  return shown && `each of ${shown.length} boards has a path to the exit, and no one route is kept clear.`;
}

function traps({ harms, model, starts }: PlayRecord): string | undefined {
  const hasEnemies = glyphsOf(model.legend, 'enemy').length > 0;
  for (const [glyph, own] of harms.byGlyph) {
    const kind = model.legend.get(glyph);
    const harm = own.find(({ fall }) => !fall) ?? own[0];
    if (!harm || uniq(own.map(({ step }) => step.turn.seed)).length < 2 || kind === 'treasure' || kind === 'gem')
      continue;
    // A deadly glyph of which every board has as many may be an enemy that never moves.
    const isScattered = uniq(starts.map(({ board }) => placesOf(board, glyph).length)).length > 2;
    if (kind !== 'empty' && !hasEnemies && !isScattered && own.every(({ fall }) => !fall)) continue;
    const effect = harm.fall ? `lowers a count from ${harm.fall.from} to ${harm.fall.to}` : 'can end the game';
    return `stepping on ${kind === 'empty' ? 'a square that looks free' : glyph} ${effect} (seed ${harm.step.turn.seed}).`;
  }
  return undefined;
}

function timeLimit({ lateEndings: [first] }: PlayRecord): string | undefined {
  return first && `moves that are harmless at once end the game when they come a day late (seed ${first.seed}).`;
}

function turnLimit(record: PlayRecord): string | undefined {
  const turnsOf = ({ from, role }: Step): number => from.history.humanTurns + Number(role === 'human');
  // A crash shows a limit only in a game whose every ending crashes.
  const { finishes } = record.scores;
  const endingsCrash = finishes.length > 0 && finishes.every(({ turn }) => hasFailed(turn));
  const endings = endingsOutOfTheBlue(record).filter(({ turn }) => endingsCrash || !hasFailed(turn));
  const longest = Math.max(0, ...record.positions.map(({ history }) => history.humanTurns));
  // A limit on everyone's moves together gives the human more turns where enemies are few or are skipped.
  const late = endings.filter((step) => turnsOf(step) > 1 && turnsOf(step) * 2 >= longest);
  const [usual] = maxBy([...group(late, turnsOf).values()], (alike) => alike.length) ?? [];
  const isSteady =
    late.filter((step) => usual && turnsOf(step) === turnsOf(usual)).length > 1 && usual && turnsOf(usual) >= longest;
  if (!usual || (!isSteady && (endingsCrash || late.length < LEAST_LIMITED_GAMES))) return undefined;
  return `with nobody caught and the exit not reached, the game ends after the human has had ${count(turnsOf(usual), 'turn')} (seed ${usual.turn.seed}).`;
}
