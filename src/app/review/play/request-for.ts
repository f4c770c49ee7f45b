// Browser code imports this.

import type { Check, Evidence } from '../../../api/findings.ts';
import type { PlayRequest } from '../../../api/played.ts';

const ANY_SEED = 1;
/** A cut is marked with `…`, and the others cannot be typed. */
const NOT_AS_TYPED = /…|[^\P{Cc}\n\t]/u;

/** What shows a check's game or run again; nothing if its evidence has none. */
export function requestFor({ id, evidence }: Check): PlayRequest | undefined {
  const { seed, given, setup = [], inputs = [], play, retake } = evidence;
  if (given) return requestForRun(id, given);
  if (seed === undefined) return undefined;
  if (retake) return { seed, lines: retake.lines, check: id };
  // A fault may show only after the move that made it, where `inputs` ends.
  const moves = play?.screens.flatMap(({ input }) => input ?? []) ?? inputs;
  return { seed, lines: [...setup, ...moves] };
}

function requestForRun(check: string, { args, input, files }: NonNullable<Evidence['given']>): PlayRequest {
  const lines = input.split('\n');
  const isWhole =
    lines.at(-1) === '' && files.length === 0 && ![input, ...args].some((text) => NOT_AS_TYPED.test(text));
  return { seed: ANY_SEED, endsInput: true, ...(isWhole ? { lines: lines.slice(0, -1), args } : { lines: [], check }) };
}
