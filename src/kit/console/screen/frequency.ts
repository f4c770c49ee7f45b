import { maxBy } from 'es-toolkit';

export function tally<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export function commonest<Item>(items: Iterable<Item>): Item | undefined {
  return maxBy([...tally(items)], ([, count]) => count)?.[0];
}

/** From 0 to 1. An empty list gives 0. */
export function shareOf<Item>(items: readonly Item[], holds: (item: Item) => unknown): number {
  return items.length === 0 ? 0 : items.filter(holds).length / items.length;
}
