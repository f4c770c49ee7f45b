import type { Ending } from '../../../api/ending.ts';
import type { InteractiveProgram, Reply } from '../../../kit/console/interactive-program.ts';
import { linesOf, plainText } from '../../../kit/console/screen/lines.ts';
import { type Hints, patternOf } from '../hints.ts';
import { isPause, offersAnotherGame } from '../screen/wording.ts';

/** All that a game printed from one input until it asked for the next, pauses included. */
export interface Response extends Reply {
  /** The program ended, or only wants to know whether to play again. */
  isOver: boolean;
}

/** Types moves into a game, and itself answers start-up questions, pauses and offers of another game. */
export interface Dialogue {
  program: InteractiveProgram;
  answers: string[];
  /** `latest` is what came after the last answer. */
  begin(seed: number, seedsRand?: boolean): Promise<Response & { latest: string }>;
  enter(line: string): Promise<Response>;
}

const MOST_PAUSES = 24;

export function createDialogue(program: InteractiveProgram, answers: string[], hints: Hints): Dialogue {
  const [pause, over] = [patternOf(hints, 'pause'), patternOf(hints, 'over')];
  let offersAtEveryPrompt = false;
  const skipPauses = async (first: Reply): Promise<Reply> => {
    let reply = first;
    for (let count = 0; count < MOST_PAUSES && !reply.ending; count++) {
      const [line = ''] = lastLines(reply.text, 1);
      if (!(pause ? pause.test(line) : isPause(line))) break;
      const next = await program.type('');
      // `cin >> word` waits for more than an empty line.
      reply = joined(reply, next.text === '' && !next.ending ? await program.type('c') : next);
    }
    return reply;
  };
  const endsInOffer = (text: string): boolean => offersAnotherGame(lastLines(text, 3).join('\n'));
  return {
    program,
    answers,
    async begin(seed, seedsRand) {
      let reply = await skipPauses(await program.start(seed, seedsRand));
      let latest = reply;
      for (const answer of answers) {
        if (reply.ending) break;
        latest = await skipPauses(await program.type(answer));
        reply = joined(reply, latest);
      }
      offersAtEveryPrompt = endsInOffer(latest.text);
      return { ...reply, isOver: Boolean(reply.ending), latest: latest.text };
    },
    async enter(line) {
      const reply = await skipPauses(await program.type(line));
      if (reply.ending || over?.test(plainText(reply.text))) return { ...reply, isOver: true };
      if (offersAtEveryPrompt || !endsInOffer(reply.text)) return { ...reply, isOver: false };
      // The points may come only after the offer is declined.
      const farewell = await program.type('n');
      return { ...(farewell.ending?.kind === 'exit' ? joined(reply, farewell) : reply), isOver: true };
    },
  };
}

export function lastLines(output: string, count: number): string[] {
  const lines = linesOf(output).map(({ text }) => text);
  return lines.filter((line) => /[^\s>:]/.test(line)).slice(-count);
}

/** A crash or a limit, as opposed to an ending that the game chose. */
export function isCrashOrLimit(ending: Ending | undefined): ending is Ending {
  return ending !== undefined && ending.kind !== 'exit';
}

/** The line break is the one that a terminal would echo. */
function joined(first: Reply, second: Reply): Reply {
  return { text: `${first.text}\n${second.text}`, ending: second.ending };
}
