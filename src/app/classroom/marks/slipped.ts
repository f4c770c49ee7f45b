export const SLIPPED = 'this row has more cells than the first; a cell that holds the separator needs quotes';

/** A spare comma at the end is harmless, unless it was pushed there by a decimal one: `7,5`. */
export function hasSlipped(cells: string[], width: number): boolean {
  const isSplitNumber = cells.some((cell, at) => /^[-+]?\d{1,3}$/.test(cell) && /^\d\d?$/.test(cells[at + 1] ?? ''));
  return cells.slice(width).some(Boolean) || (cells.length > width && isSplitNumber);
}
