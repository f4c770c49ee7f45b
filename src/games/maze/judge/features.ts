import { uniq } from 'es-toolkit';
import { type Feature, isSolvable, placesOf } from '../../../../reference/maze/index.ts';
import { listed } from '../../../api/words.ts';
import { type Screen, textLinesOf } from '../../../kit/console/screen/layout.ts';
import { isCrashOrLimit } from '../play/dialogue.ts';
import { glyphsOf } from '../play/legend.ts';
import { dangersIn } from '../screen/wording.ts';
import { findLimit } from './limits.ts';
import { isWithinEnemyReach } from './moves.ts';
import { conclusiveFault, type Observation, type PlayRecord, pass, unclear } from './observation.ts';
import type { Worths } from './points.ts';
import { areAllSolvable, squaresFor } from './rates.ts';

const LEAST_BOARDS = 100;

/** Play can show that a feature exists, but not that none does. Only a hint file can fail this rule. */
export async function judgeFeature(
  record: PlayRecord,
  worths: Worths,
): Promise<{ observation: Observation; feature?: Feature }> {
  const finders: [Feature, () => Promise<string | undefined> | string | undefined][] = [
    ['treasure-kinds', () => treasureKinds(worths)],
    ['always-solvable', () => alwaysSolvable(record)],
    ['traps', () => traps(record)],
    ['turn-limit', () => findLimit(record)],
  ];
  for (const [feature, find] of finders) {
    const evidence = await find();
    if (evidence) return { feature, observation: pass('step-2-feature', undefined, `${feature}: ${evidence}`) };
  }
  const declared = record.hints.feature;
  if (declared === 'none')
    return {
      observation: conclusiveFault(
        'step-2-feature',
        'No Step 2 feature showed in play, and the hint file says that there is none.',
      ),
    };
  if (declared)
    return { feature: declared, observation: pass('step-2-feature', undefined, `${declared}: the hint file says so.`) };
  const seen = 'Play showed no feature: not always a path, no two new treasures, no trap and no limit.';
  return { observation: unclear('step-2-feature', `${seen} Look in the source, and give "feature" in a hint file.`) };
}

function treasureKinds(worths: Worths): string | undefined {
  const paying = [...worths].filter(([, worth]) => worth > 0);
  if (uniq(paying.map(([, worth]) => worth)).length < 3) return undefined;
  return `${listed(paying.map(([glyph, worth]) => `${glyph} pays ${worth}`))}.`;
}

function alwaysSolvable({ starts, interpretation }: PlayRecord): string | undefined {
  const boards = starts.map(({ board }) => squaresFor(board, interpretation.legend));
  const [first] = boards;
  const distinct = uniq(boards.map((board) => placesOf(board, 'wall').join())).length;
  if (!first || boards.length < LEAST_BOARDS || distinct < 12) return undefined;
  if (!areAllSolvable(starts, interpretation.legend)) return undefined;
  const everWalled = first.cells.map((square, place) =>
    boards.some(({ cells }) => cells[place] === 'wall') ? 'wall' : square,
  );
  if (isSolvable({ ...first, cells: everWalled })) return undefined;
  return `each of ${boards.length} boards has a path to the exit, and no one route is kept clear.`;
}

function traps(record: PlayRecord): string | undefined {
  const { steps, interpretation, starts } = record;
  const harms = steps.filter(
    (step) =>
      step.role === 'human' &&
      step.rule === 'move-step' &&
      !isWithinEnemyReach(step, record, 2) &&
      !isCrashOrLimit(step.result.ending),
  );
  const hasEnemies = glyphsOf(interpretation.legend, 'enemy').length > 0;
  for (const glyph of glyphsOf(interpretation.legend, 'trap')) {
    const own = harms.filter(({ position, target }) => position.board.cells[target ?? -1] === glyph);
    const warned = own.find(interpretation.mentionsDanger);
    // Without either sign, a deadly glyph may be an enemy that never moves.
    const isScattered = uniq(starts.map(({ board }) => placesOf(board, glyph).length)).length > 2;
    if (warned)
      return `stepping on ${glyph} brings "${dangerLine(warned.result.screen)}" (seed ${warned.position.seed}).`;
    if (own[0] && (hasEnemies || isScattered))
      return `stepping on ${glyph} ends the game (seed ${own[0].position.seed}).`;
  }
  const onFloor = harms.filter(({ square }) => square === 'empty');
  const hidden = onFloor.filter(
    (step) =>
      interpretation.mentionsDanger(step) &&
      dangersIn(textLinesOf(step.result.screen)).some((words) => /^\D+$/.test(words)),
  );
  const [first] = hidden;
  if (!first || hidden.length < 2 || hidden.length > onFloor.length / 2) return undefined;
  return `a square that looks free brings "${dangerLine(first.result.screen)}" (seed ${first.position.seed}).`;
}

function dangerLine(screen: Screen): string {
  return (
    textLinesOf(screen)
      .find((line) => dangersIn([line]).length > 0)
      ?.trim()
      .slice(0, 100) ?? ''
  );
}
