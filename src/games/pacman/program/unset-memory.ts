// A student's own run nearly always gets zeroed memory, so that is what play is judged on. Other fills show what is never set.

import { isDeepStrictEqual } from 'node:util';
import { uniq } from 'es-toolkit';
import type { Script } from '../../../../reference/pacman/index.ts';
import type { Observation } from '../../../api/trace.ts';
import { FILL_BYTES, type Fill, nthFill } from '../../../kit/cpp/fills.ts';
import { sizeOf } from '../script.ts';
import { observe } from './observation.ts';
import type { Program } from './program.ts';

const MOST_WITNESSES = 6;

/** A third of all games each, so that a correct program plays every game once. */
export function fillFor({ rows, calls, turns }: Script): Fill | undefined {
  return nthFill(rows + calls.length + turns.length);
}

export function fillText(fill: Fill | undefined): string | undefined {
  return fill && String(FILL_BYTES[fill]);
}

export function differs(a: Observation, b: Observation): boolean {
  return (
    a.fault?.signature !== b.fault?.signature ||
    a.results.join() !== b.results.join() ||
    a.frames.length !== b.frames.length ||
    a.frames.some((frame, turn) => frame !== b.frames[turn] && !isDeepStrictEqual(frame, b.frames[turn]))
  );
}

interface Suspicion {
  script: Script;
  fill: Fill;
  zeroed: Observation;
}

/**
 * The members that are read before they are set: those for which a fill of that member alone changes a game. Nothing
 * if the fill was not the cause, as when the program plays by chance or keeps something from an earlier game.
 */
export async function unsetMembers(
  { endpoint, members = [] }: Program,
  all: Suspicion[],
): Promise<string[] | undefined> {
  const witnesses = spreadOver(all.toSorted((a, b) => sizeOf(a.script) - sizeOf(b.script)));
  const spans = ['none', 'none', 'all', ...members.map(({ period, offset, size }) => `${period} ${offset} ${size}`)];
  const games = witnesses.flatMap((witness) => spans.map((span) => ({ ...witness, span })));
  const fills = games.map(({ fill, span }) =>
    span === 'none' ? undefined : `${FILL_BYTES[fill]} ${span.replace('all', '')}`,
  );
  const observations = await observe(endpoint, games, { fills });
  const confirmed = witnesses.flatMap((_, index) => {
    const [zeroed, ...others] = observations.slice(index * spans.length, (index + 1) * spans.length);
    const [again, filled, ...alone] = others.map((other) => zeroed !== undefined && differs(zeroed, other));
    return filled && !again ? [members.filter((_, at) => alone[at]).map(({ name }) => name)] : [];
  });
  if (confirmed.length === 0) return undefined;
  // A struct's blocks are known only by their size. So if some other block is unset, it may have passed for one of them.
  return confirmed.every((names) => names.length > 0) ? uniq(confirmed.flat()) : [];
}

/** Small and large games, since each member may matter in only one kind. */
function spreadOver<Item>(items: Item[]): Item[] {
  const stride = Math.ceil(items.length / MOST_WITNESSES);
  return items.filter((_, index) => index % stride === 0);
}
