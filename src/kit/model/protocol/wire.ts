import type { Steps } from '../../../api/model.ts';
import type { Trace } from '../../../api/trace.ts';
import { type Frame, factValue } from '../../../api/transcript.ts';

/** The protocol as one game speaks it. docs/formats.md describes it. */
export interface Protocol {
  game: string;
  /** A frame's facts, in order. `any` is read as a number where it looks like one. */
  facts: Record<string, 'number' | 'word' | 'any'>;
  /** What each kind of reply should be, told to a student who gets one wrong. */
  advice?: Record<Request['expects'], string>;
}

export interface Request {
  line: string;
  expects: 'ok' | 'result' | 'frame';
}

export const REPLY_PREFIX = '@grade ';
const VERSION = 1;

export function greetingOf({ game }: Protocol): string {
  return `hello ${VERSION} ${game}`;
}

/** One whole game. `turns` are the lines that play it, such as `Turn left`. */
export function gameRequests(setup: string[], turns: string[]): Request[] {
  return [
    ...setup.map((line, index): Request => ({ line, expects: index === 0 ? 'ok' : 'result' })),
    ...['Show', ...turns].map((line): Request => ({ line, expects: 'frame' })),
    { line: 'EndGame', expects: 'ok' },
  ];
}

export function requestsFor({ setup, inputs }: Steps): Request[] {
  return gameRequests(
    setup,
    inputs.map((input) => `Turn ${input}`),
  );
}

/** The replies to `gameRequests` that give this trace. Its cells must need no escapes. */
export function replyLines({ results, frames }: Pick<Trace, 'results' | 'frames'>): string[] {
  const shown = frames.map(({ facts, rows }) => `frame ${Object.values(facts).join(' ')} |${rows.join('|')}|`);
  return ['ok', ...results, ...shown, 'ok'].map((reply) => REPLY_PREFIX + reply);
}

/** What each kind of reply looks like. */
export function replyForms({ facts }: Protocol): Record<Request['expects'], RegExp> {
  const values = Object.values(facts).map((kind) => (kind === 'number' ? String.raw`-?\d+ ` : String.raw`\S+ `));
  return { ok: /^ok$/, result: /^(true|false)$/, frame: new RegExp(String.raw`^frame ${values.join('')}\|.*\|$`, 's') };
}

export function parseFrame(reply: string, protocol: Protocol): Frame {
  const start = reply.indexOf(' |');
  const words = reply.slice(0, start).split(' ');
  const facts: Frame['facts'] = {};
  let place = 1;
  for (const name in protocol.facts) {
    const word = words[place++] ?? '';
    facts[name] = protocol.facts[name] === 'word' ? word : factValue(word);
  }
  return {
    rows: reply
      .slice(start + 2, -1)
      .split('|')
      .map(unescapeText),
    facts,
  };
}

export function unescapeText(text: string): string {
  return text.includes('\\')
    ? text.replace(/\\x([0-9a-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;
}

export function requestText(games: Request[][]): string {
  return games.map((requests) => requests.map(({ line }) => `${line}\n`).join('')).join('');
}

export function nameOf({ line }: Request): string {
  return line.split(' ')[0] ?? '';
}
