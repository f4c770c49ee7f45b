import { basename } from 'node:path';
import { isEqual } from 'es-toolkit';
import { HANDOUT_CONSTANTS, type Script } from '../../../../reference/maze/index.ts';
import type { Examination } from '../../../api/examination.ts';
import type { Evidence } from '../../../api/findings.ts';
import type { Retake } from '../../../api/played.ts';
import { shellWord } from '../../../api/words.ts';
import { type Conditions, linesTo, pathTo } from '../../../kit/console/recorder.ts';
import { plainText } from '../../../kit/console/screen/lines.ts';
import { USUAL_CONDITIONS } from '../conditions.ts';
import type { Hints } from '../hints.ts';
import type { Observation } from '../judge/observation.ts';
import type { Turn } from '../model/turn.ts';
import type { Settings } from '../settings.ts';

export interface EvidenceContext {
  examination: Examination<Script, Settings>;
  hints: Hints;
  /** The start-up answers. */
  answers: string[];
}

const SCREEN_LINES = 60;
const [REPLAY_FILE, HINT_FILE] = ['maze-replay.yaml', 'maze-hints.yaml'];

export function evidenceOf({ rule, where }: Observation, context: EvidenceContext): Evidence {
  const turns = where ? pathTo(where.turn) : [];
  const inputs = turns.flatMap(({ input }) => input?.line ?? []);
  const replay = replayCommand({ title: 'Replay', rules: [rule], seed: where?.turn.seed ?? 1, input: inputs }, context);
  if (!where) return { replay };
  const { turn, event = turn, beside = event.previous } = where;
  const at = turns.indexOf(event);
  const retake = retakeOf(linesTo(turn.recording.exchange), turn.recording.conditions);
  const isAsTold = isEqual(retake, retakeOf([...context.answers, ...inputs], USUAL_CONDITIONS));
  return {
    turn: at,
    seed: turn.seed,
    inputs: inputs.slice(0, at),
    ...(context.answers.length > 0 && { setup: context.answers }),
    screens: {
      ...(beside && { before: screenOf(beside) }),
      after: screenOf(event),
      ...(event !== turn && { end: screenOf(turn) }),
    },
    play: { screens: turns.map((one) => ({ ...(one.input && { input: one.input.line }), text: screenOf(one) })), at },
    ...(turn.unshown && turn.ending?.kind === 'signal' && { unshown: plainText(turn.unshown) }),
    ...(!isAsTold && { retake }),
    replay,
  };
}

function retakeOf(lines: string[], { seedsRand, delayMs }: Conditions): Retake {
  return { lines, delaysMs: lines.map((_, index) => delayMs(index)), seedsRand };
}

/** As a terminal shows it. */
export function screenOf({ text, unshown = '' }: Turn): string {
  const lines = plainText(text.slice(0, text.length - unshown.length))
    .replace(/\n{3,}/g, '\n\n')
    .replace(/^\n+/, '')
    .trimEnd()
    .split('\n');
  return lines.slice(-SCREEN_LINES).join('\n');
}

/** In a report that is handed back, it is run in the student's folder and so names no path of this machine. */
function replayCommand(scenario: object, { examination, hints }: EvidenceContext): string {
  const { submission, assignment, launcher, isHandedBack } = examination;
  const write = (content: object, file: string): string =>
    `printf %s ${shellWord(JSON.stringify(content))} > ${file} && `;
  const isAsBuiltIn =
    assignment.isBuiltIn || (isHandedBack && isEqual(assignment.settings.constants, HANDOUT_CONSTANTS));
  const course = isAsBuiltIn
    ? assignment.gameName
    : isHandedBack
      ? `./${basename(assignment.folder)}`
      : assignment.folder;
  const words = [
    ...['grade', 'run', isHandedBack ? '.' : submission.name, '--assignment', course],
    ...(examination.hints ? ['--hints', isHandedBack ? HINT_FILE : examination.hints.path] : []),
    ...(launcher.isolation === 'off' && !isHandedBack ? ['--no-sandbox'] : []),
  ];
  const hintFile = examination.hints && isHandedBack ? write(hints, HINT_FILE) : '';
  return `${write(scenario, REPLAY_FILE)}${hintFile}${words.map(shellWord).join(' ')} --cases ${REPLAY_FILE}`;
}
