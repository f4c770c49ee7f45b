// The passages that two works share, for the view of a pair.
import { bisectLeft, group } from 'd3-array';
import { sortBy } from 'es-toolkit';
import { fingerprintsOf } from './fingerprints.ts';
import type { Comparison, SourceFile, Span } from './types.ts';

type Match = Comparison['matches'][number];

interface Placed extends Span {
  hash: number;
  /** The one after it in its unit, unless that is left out. */
  next: Placed | undefined;
  /** Its place among all those of its work. */
  order: number;
}

/** Where a fingerprint has more places than this, as in a table of numbers, the rest start no passage. */
const MOST_PLACES = 16;

export async function matchesOf(files: Comparison['files'], leftOut: Set<number>): Promise<Match[]> {
  const [ours, theirs] = [await placedIn(files.a, leftOut), await placedIn(files.b, leftOut)];
  const places = group(theirs, ({ hash }) => hash);
  const starts = [...group(ours, ({ hash }) => hash)].flatMap(([hash, own]) =>
    own.slice(0, MOST_PLACES).flatMap((a) => (places.get(hash) ?? []).slice(0, MOST_PLACES).map((b) => ({ a, b }))),
  );
  const continues = ({ a, b }: { a: Placed; b: Placed }): boolean => {
    const [before, theirsBefore] = [ours[a.order - 1], theirs[b.order - 1]];
    return before?.next === a && theirsBefore?.next === b && before.hash === theirsBefore.hash;
  };
  const runs = starts.filter((start) => !continues(start)).map(({ a, b }) => runFrom(a, b));
  // The longest first, so that a passage is set beside its copy and not beside a line that resembles it.
  const taken = new Set<Placed>();
  const passages = sortBy(runs, [({ length }) => -length]).flatMap((run) => {
    const pieces: (typeof run)[] = [[]];
    for (const step of run) {
      if (taken.has(step.a) || taken.has(step.b)) pieces.push([]);
      else {
        taken.add(step.a).add(step.b);
        pieces.at(-1)?.push(step);
      }
    }
    return pieces.filter(({ length }) => length > 0);
  });
  return joined(sortBy(passages, [([first]) => first?.a.order]).flat());
}

async function placedIn(files: SourceFile[], leftOut: Set<number>): Promise<Placed[]> {
  const placed: Placed[] = [];
  for (const file of files) {
    const breaks = [...file.text.matchAll(/\n/g)].map(({ index }) => index);
    for (const unit of await fingerprintsOf(file)) {
      let previous: Placed | undefined;
      for (const { hash, start, end } of unit) {
        const lines = { from: bisectLeft(breaks, start) + 1, to: bisectLeft(breaks, end - 1) + 1 };
        const one = leftOut.has(hash)
          ? undefined
          : { file: file.path, ...lines, hash, next: undefined, order: placed.length };
        if (one) placed.push(one);
        if (previous) previous.next = one;
        previous = one;
      }
    }
  }
  return placed;
}

function runFrom(first: Placed, theirFirst: Placed): { a: Placed; b: Placed }[] {
  const run: { a: Placed; b: Placed }[] = [];
  let [a, b]: (Placed | undefined)[] = [first, theirFirst];
  for (; a && b && a.hash === b.hash; [a, b] = [a.next, b.next]) run.push({ a, b });
  return run;
}

/** Steps that touch on both sides are one match. */
function joined(steps: Match[]): Match[] {
  const touches = (span: Span, next: Span): boolean =>
    span.file === next.file && next.from >= span.from && next.from <= span.to + 1;
  const spanOf = ({ file, from, to }: Span): Span => ({ file, from, to });
  const matches: Match[] = [];
  for (const { a, b } of steps) {
    const last = matches.at(-1);
    if (last && touches(last.a, a) && touches(last.b, b)) {
      last.a.to = Math.max(last.a.to, a.to);
      last.b.to = Math.max(last.b.to, b.to);
    } else matches.push({ a: spanOf(a), b: spanOf(b) });
  }
  return matches;
}
