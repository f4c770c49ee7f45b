import { clamp, round, sumBy, uniq } from 'es-toolkit';
import { findName, unknownName } from '../../../api/words.ts';
import type { Assignment } from '../../../core/assignment.ts';
import type { MarkItem } from '../../../core/marking/report-fields.ts';
import { readSheet } from '../csv.ts';
import { numberIn } from '../number-in.ts';
import { foldName } from '../same-name.ts';
import { marksOf } from './columns.ts';
import type { Words } from './rows.ts';
import { titledRows } from './titled-rows.ts';

export interface Item extends MarkItem {
  id: string;
  /** The mark by hand that it is a part of. */
  mark: string;
  path: string;
  where: string;
  /** Why it cannot be applied. */
  problem?: string;
}

/** By id, in the order of their files. */
export type Items = Map<string, Item>;

export const ITEM_COLUMNS = ['item', 'mark', 'points', 'text', 'marker', 'when'] as const;
export const NEEDED_ITEM_COLUMNS = ['item', 'mark', 'points'] as const;

export function readItems(paths: string[], assignment: Assignment, encoding?: string): Items {
  const items: Items = new Map();
  for (const path of paths)
    for (const { values, where, problem } of titledRows(
      path,
      readSheet(path, encoding),
      ITEM_COLUMNS,
      NEEDED_ITEM_COLUMNS,
    ).rows) {
      const item = { ...itemOf(values, assignment), ...(problem && { problem }), path, where };
      const first = items.get(item.id);
      if (!first) items.set(item.id, item);
      else if (first.points !== item.points || first.mark !== item.mark)
        first.problem ??= `it is ${first.points} on ${first.mark} here, but ${item.points} on ${item.mark} at ${where}`;
    }
  return items;
}

export function itemOf(
  { item, mark, points, text }: Record<'item' | 'mark' | 'points' | 'text', string>,
  assignment: Assignment,
): Omit<Item, 'path' | 'where'> {
  const marks = marksOf(assignment);
  const name = findName(mark, Object.keys(marks));
  const most = marks[name ?? ''] ?? 0;
  const value = numberIn(points);
  const problemOf = (): string | undefined => {
    if (!name) return unknownName('mark', mark, Object.keys(marks));
    if (value === undefined || Math.abs(value) > most)
      return `points is "${points}"; it must be a number from -${most} to ${most}`;
    if (/^\d\d?$/.test(text))
      return `its text is "${text}"; give it words, and put points with a decimal comma in quotes`;
    return undefined;
  };
  return { id: foldName(item), mark: name ?? mark, points: value ?? 0, text: text || item, problem: problemOf() };
}

export function itemIdsIn(cell: string): string[] {
  return uniq(cell.split(/[;,\n]/).map(foldName)).filter(Boolean);
}

/** Where no number is given: items that only add points, and extra credit, are counted up from 0. */
export function usualStart(mark: string, items: MarkItem[], { manual }: Assignment): number {
  return items.every(({ points }) => points > 0) ? 0 : (manual[mark] ?? 0);
}

/** One row with its items worked into its marks, so that two markers are compared by the marks that they arrive at. */
export function withItems(
  { items: cell, ...words }: Words,
  items: Items,
  assignment: Assignment,
): { words: Words; problems: string[] } {
  if (!cell) return { words, problems: [] };
  if ('items' in marksOf(assignment)) return { words: { ...words, items: cell }, problems: [] };
  const ids = itemIdsIn(cell.text);
  const problems = ids.flatMap((id) => {
    const item = items.get(id);
    if (!item) return `${cell.where}: ${unknownName('item', id, [...items.keys()])}`;
    return item.problem ? `${cell.where}: the item "${id}" cannot be used. ${item.where}: ${item.problem}` : [];
  });
  for (const [mark, most] of Object.entries(marksOf(assignment))) {
    const own = [...items.values()].filter((item) => item.mark === mark && !item.problem && ids.includes(item.id));
    const start = words[mark] ? numberIn(words[mark].text) : usualStart(mark, own, assignment);
    // A start that is no fit number is left as it is, to be complained of like any other.
    if (own.length === 0 || start === undefined || start < 0 || start > most) continue;
    const points = round(clamp(start + sumBy(own, (item) => item.points), 0, most), 2);
    words[mark] = { ...cell, text: String(points), itemised: { start, items: own } };
  }
  return { words, problems };
}
