import type { Script } from '../../../../reference/pacman/index.ts';
import { describeEnding, verdictOf } from '../../../api/ending.ts';
import type { Verdict } from '../../../api/findings.ts';
import { excerpt } from '../../../api/visible.ts';
import { readSanitizerFinding, type SanitizerFinding } from '../../../kit/cpp/sanitizers.ts';
import { type SeenFrame, setupTexts } from '../script.ts';
import type { Player } from './program.ts';
import { converse, type Exchange, hasForm, READING_THE_GRID } from './session.ts';

/** What a program did in one game, however it was run. */
export interface Observation {
  results: boolean[];
  frames: SeenFrame[];
  /** What kept it from giving the next result or frame, or from ending the game. */
  fault?: Fault;
  leak?: Exchange['leak'];
  checksLeaks: boolean;
  /** The driver set the state to onGoing before the first turn. */
  mendsState?: boolean;
  stderr: string;
}

export interface Fault {
  verdict: Verdict;
  /** A sentence without its full stop. */
  description: string;
  /** The function that was running, as far as is known. */
  inside: string;
  sanitizer?: SanitizerFinding;
  /** The system itself caught a bad use of memory. */
  isMemoryFault?: boolean;
}

export interface ObserveOptions {
  /** Leaves MoveGhosts out of each turn. Only the driver can. */
  withoutGhosts?: boolean;
  /** Has a sanitizer's report name its lines. */
  explain?: boolean;
  /** The games from this index on may share a fork of the driver. */
  sharedFrom?: number;
}

/** An observation for each script; none for one that was skipped because the program kept dying. */
export async function observe(
  player: Player,
  scripts: Script[],
  options: ObserveOptions = {},
): Promise<(Observation | undefined)[]> {
  const games = scripts.map((script) => requestsOf(script, options.withoutGhosts ? 'PacmanTurn' : 'Turn'));
  if (player.isDriver) for (const requests of games.slice(options.sharedFrom ?? games.length)) requests[0] += ' shared';
  const exchanges = await converse(player, games, options);
  return games.map((requests, index) => exchanges[index] && interpret(requests, exchanges[index], player));
}

export function requestsOf(script: Script, turn = 'Turn'): string[] {
  return [...setupTexts(script), 'Show', ...script.turns.map((direction) => `${turn} ${direction}`), 'EndGame'];
}

export function unescapeText(text: string): string {
  return text.includes('\\')
    ? text.replace(/\\x([0-9a-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;
}

function interpret(
  requests: string[],
  { replies, cut, leak, checksLeaks, stderr = '' }: Exchange,
  player: Player,
): Observation {
  const printed = unescapeText(stderr);
  const observation: Observation = {
    results: [],
    frames: [],
    leak,
    checksLeaks,
    mendsState: player.isDriver,
    stderr: player.isDriver ? Buffer.from(printed, 'latin1').toString() : printed,
  };
  for (const [index, request] of requests.entries()) {
    const reply = replies[index];
    if (reply === undefined || !hasForm(request.replace('PacmanTurn', 'Turn'), reply)) {
      const name = request.split(' ')[0] ?? '';
      // A reply that a crash cut in half is no reply.
      const isCut = cut && (reply === undefined || index === replies.length - 1);
      observation.fault = isCut
        ? faultOf(cut, cut.inside ?? name, observation.stderr, player)
        : badReply(request, name, reply ?? '');
      break;
    }
    // Half a frame can end in a bar and so look whole.
    if (cut?.inside === READING_THE_GRID && index === replies.length - 1 && reply.startsWith('frame ')) {
      observation.fault = faultOf(cut, cut.inside, observation.stderr, player);
      break;
    }
    if (reply.startsWith('frame ')) observation.frames.push(parseFrame(reply));
    else if (reply !== 'ok') observation.results.push(reply === 'true');
  }
  return observation;
}

function parseFrame(reply: string): SeenFrame {
  const start = reply.indexOf(' |');
  const [, score, food, state = ''] = reply.slice(0, start).split(' ');
  return {
    rows: reply
      .slice(start + 2, -1)
      .split('|')
      .map(unescapeText),
    score: Number(score),
    food: Number(food),
    state,
  };
}

function faultOf({ ending }: NonNullable<Exchange['cut']>, inside: string, stderr: string, player: Player): Fault {
  const sanitizer = player.isDriver && ending.kind === 'exit' ? readSanitizerFinding(stderr) : undefined;
  const subject =
    inside === READING_THE_GRID
      ? 'Reading the grid as PrintGame does'
      : inside === 'Turn' || inside === 'Show'
        ? 'The program'
        : inside;
  const isMemoryFault =
    player.isDriver &&
    ending.kind === 'signal' &&
    (/SEGV|BUS/.test(ending.signal) || /^(free|malloc|munmap_chunk|double free|corrupted|\*\*\* stack)/m.test(stderr));
  const description = `${subject} ${sanitizer?.description ?? describeEnding(ending, player.limits)}`;
  return {
    verdict: sanitizer?.isUnsafe ? 'memory-error' : verdictOf(ending),
    description,
    inside,
    sanitizer,
    isMemoryFault,
  };
}

function badReply(request: string, name: string, reply: string): Fault {
  const invalid = /^invalid (.)(.*)/.exec(reply);
  const description = invalid
    ? `${invalid[1]?.toUpperCase()}${excerpt(invalid[2] ?? '', 1)}`
    : `"${excerpt(reply, 1, 120)}" is not a reply to "${request}"`;
  return { verdict: 'failed', description, inside: name };
}
