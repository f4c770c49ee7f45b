import type { Exchange } from '../../../api/game.ts';
import type { PlayRequest } from '../../../api/played.ts';
import { hashOf } from '../../../host/hash.ts';

const UNREPEATABLE =
  'This program does not repeat itself for a seed. It is run from its start for each line, so earlier screens may change.';

/** Holds each of a program's games against the one before it, and gives a note once the same lines have shown two things. */
export function repeatWatcher(): (request: PlayRequest, exchanges: Exchange[]) => string | undefined {
  let last: { start: string; steps: { input?: string; hash: string }[] } | undefined;
  let hasVaried = false;
  return ({ seed, args, check }, exchanges) => {
    const start = JSON.stringify([seed, args, check]);
    const steps = exchanges.map(({ input, output }) => ({ input, hash: hashOf(output) }));
    const before = last?.start === start ? last.steps : [];
    const parting = steps.findIndex(({ input, hash }, at) => input !== before[at]?.input || hash !== before[at]?.hash);
    const earlier = before[parting];
    hasVaried ||= earlier !== undefined && earlier.input === steps[parting]?.input;
    last = { start, steps };
    return hasVaried ? UNREPEATABLE : undefined;
  };
}
