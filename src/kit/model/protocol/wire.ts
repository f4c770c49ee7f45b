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
const FRAME_WORD = 'frame ';

export function greetingOf({ game }: Protocol): string {
  return `hello ${VERSION} ${game}`;
}

/** One whole game. `turns` are the lines that play it, such as `Turn left`. */
export function gameRequests(setup: string[], turns: string[]): Request[] {
  const requests = setup.map((line, index): Request => ({ line, expects: index === 0 ? 'ok' : 'result' }));
  requests.push({ line: 'Show', expects: 'frame' });
  for (const line of turns) requests.push({ line, expects: 'frame' });
  requests.push({ line: 'EndGame', expects: 'ok' });
  return requests;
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

/** Whether the reply is just this frame, with no escapes. Nearly all are, and this costs far less than parsing one. */
export function spells(reply: string, { facts, rows }: Frame, protocol: Protocol): boolean {
  let at = FRAME_WORD.length;
  const isNext = (text: string, end: string): boolean => {
    const isThere = reply.startsWith(text, at) && reply.indexOf(end, at) === at + text.length;
    at += text.length + 1;
    return isThere;
  };
  if (!reply.startsWith(FRAME_WORD) || reply.includes('\\')) return false;
  for (const name in protocol.facts) if (!isNext(String(facts[name]), ' ')) return false;
  if (!isNext('', '|')) return false;
  for (const row of rows) if (!isNext(row, '|')) return false;
  return at === reply.length;
}

export function unescapeText(text: string): string {
  return text.includes('\\')
    ? text.replace(/\\x([0-9a-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;
}

export function requestText(games: Request[][]): string {
  const lines: string[] = [];
  for (const requests of games) for (const { line } of requests) lines.push(line);
  return lines.length > 0 ? `${lines.join('\n')}\n` : '';
}

export function nameOf({ line }: Request): string {
  return line.split(' ')[0] ?? '';
}
