import { describeEnding } from '../../../api/ending.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import { excerpt } from '../../../api/visible.ts';
import type { InteractiveProgram } from '../../../kit/console/interactive-program.ts';
import { createDialogue, lastLines } from '../play/dialogue.ts';
import { hintedLegend } from '../play/legend.ts';
import { beginWithoutCrash, type Opening } from '../play/opening.ts';
import type { Survey } from '../play/survey.ts';
import { conclusiveFault, isProvenCrashOrLimit, type Observation, pass } from './observation.ts';
import { judgeRates } from './rates.ts';
import type { RefereeResult, RefereeTask } from './referee-types.ts';

const LEAST_FAILED_STARTS = 3;

export async function withoutBoard(
  program: InteractiveProgram,
  { hints, limits }: RefereeTask,
): Promise<RefereeResult> {
  program.restoreCpuLimit();
  const answers = hints.answers?.map(String) ?? [];
  const { text, ending, seed } = await beginWithoutCrash(createDialogue(program, answers, hints));
  const printed =
    text.trim() === '' ? ' It printed nothing.' : ` Its last lines:\n${excerpt(lastLines(text, 12).join('\n'))}`;
  if (!isProvenCrashOrLimit(ending)) {
    const what = ending
      ? `The program ${describeEnding(ending, limits)} without showing a board.`
      : 'The referee found no board that it could read.';
    return { observations: [], learnt: hints, obstacle: { message: what + printed, doesNotRun: false } };
  }
  const message = `The program does not run: before any board it ${describeEnding(ending, limits)}.`;
  const observations = [conclusiveFault('keeps-running', message, { seed, inputs: [], after: text, ending })];
  return { observations, learnt: hints, obstacle: { message, doesNotRun: true } };
}

/** Judges what the opening boards show, for a game whose controls were not found. */
export async function withoutMoves(
  { layout, dialogue }: Opening,
  surveyed: Survey,
  variety: Observation[],
  { hints, limits, settings }: RefereeTask,
): Promise<RefereeResult> {
  const { starts } = surveyed;
  const [human, exit] = [0, -1].map((end) =>
    layout.uniqueGlyphs.find((glyph) => starts.every(({ board }) => board.cells.at(end) === glyph)),
  );
  const hasCorners = human !== undefined && exit !== undefined && starts.length > 0;
  const observations = [
    ...judgeStartUp(surveyed, limits),
    ...variety,
    ...(hasCorners ? [pass('board-corners')] : []),
    ...(hints.legend?.wall && hints.legend.treasure ? judgeRates(starts, hintedLegend(hints), settings.constants) : []),
  ];
  const { text, ending } = await beginWithoutCrash(dialogue);
  const cause = ending
    ? `the program then ${describeEnding(ending, limits)}`
    : 'no word, letter or number that the referee knows moves the human';
  const message = `The game could not be played: it shows a board, but ${cause}. Its last lines:\n${excerpt(lastLines(text, 12).join('\n'))}`;
  const legend = hints.legend ?? (hasCorners ? { human, exit } : undefined);
  return {
    observations,
    learnt: { ...hints, answers: dialogue.answers, legend },
    obstacle: { message, doesNotRun: false },
  };
}

/** A few failed starts are forgiven: placing enemies by retrying hangs on the rare board that has no free square. */
export function judgeStartUp({ failedStarts }: Survey, limits: ProcessLimits): Observation[] {
  if (failedStarts.length < LEAST_FAILED_STARTS) return [];
  return failedStarts.flatMap(({ seed, text, ending }) =>
    isProvenCrashOrLimit(ending)
      ? [
          conclusiveFault('keeps-running', `Before its first prompt the program ${describeEnding(ending, limits)}.`, {
            seed,
            inputs: [],
            after: text,
            ending,
          }),
        ]
      : [],
  );
}
