import { setImmediate } from 'node:timers/promises';

/** Short enough that a process which has something to say is hardly kept waiting. */
const SLICE_MS = 2;

/** Works through the items while processes run, and lets their events through. Ends early once `isOver`. */
export async function meanwhile<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Result,
  isOver = (): boolean => false,
): Promise<Result[]> {
  const results: Result[] = [];
  let sliceEnd = 0;
  for (const item of items) {
    if (performance.now() > sliceEnd) {
      await setImmediate();
      if (isOver()) break;
      sliceEnd = performance.now() + SLICE_MS;
    }
    results.push(work(item));
  }
  return results;
}
