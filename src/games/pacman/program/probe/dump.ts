import type { Exchange } from '../../../../kit/model/protocol/reader.ts';
import { type Request, unescapeText } from '../../../../kit/model/protocol/wire.ts';
import type { Reading } from './reading.ts';

/** The game's struct, as the driver's request `Dump` shows it. */
export interface Dump {
  size: number;
  words: Map<number, number>;
  /** The cells behind each pointer into the heap; empty where it is no grid. */
  grids: Map<number, string>;
}

export function probeRequests(lines: string[]): Request[] {
  return lines.map((line) => ({ line, expects: 'ok' }));
}

export function dumpsIn(exchange: Exchange | undefined): Dump[] {
  return exchange?.replies.filter((reply) => reply.startsWith('dump ')).map(parseDump) ?? [];
}

export function redrawnDump(dump: Dump, reading: Reading): Dump {
  return { ...dump, grids: new Map([...dump.grids].map(([offset, cells]) => [offset, reading(cells)])) };
}

export function wordAt(dump: Dump, offset: number): number {
  return dump.words.get(offset) ?? 0;
}

function parseDump(reply: string): Dump {
  const [heading = '', ...items] = reply.split('|').slice(0, -1);
  const dump: Dump = { size: Number(heading.slice('dump '.length)), words: new Map(), grids: new Map() };
  for (const item of items) {
    const [, offset, kind, value = ''] = /^(\d+)([=:])(.*)$/.exec(item) ?? [];
    if (kind === '=') dump.words.set(Number(offset), Number(value));
    else dump.grids.set(Number(offset), unescapeText(value));
  }
  return dump;
}
