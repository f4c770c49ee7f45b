import type { Frame } from '../../api/transcript.ts';
import { escaped } from '../../api/visible.ts';

export interface Panel {
  label: string;
  frame: Frame;
  /** Cells and facts that differ from this frame are marked. */
  against?: Frame | undefined;
}

const WIDEST_LINE = 110;
const GAP = '    ';
/** Stands in the picture for a cell that is not printable ASCII, so that columns stay in line. */
const ODD_CELL = '?';

/** Frames side by side, or one under another if they are too wide, with a `^` under each cell that differs. */
export function drawPanels(panels: Panel[]): string[] {
  const markedRows = new Set(
    panels.flatMap((panel) => panel.frame.rows.flatMap((_, row) => (marksOf(panel, row) ? [row] : []))),
  );
  const columns = panels.map((panel) => linesOf(panel, markedRows));
  const widths = columns.map((lines) => Math.max(...lines.map((line) => line.length)));
  const isTooWide = widths.reduce((total, width) => total + width + GAP.length, 0) > WIDEST_LINE;
  const height = Math.max(0, ...columns.map((lines) => lines.length));
  const lines = isTooWide
    ? columns.flatMap((own) => [...own.filter(Boolean), ''])
    : Array.from({ length: height }, (_, row) =>
        columns.map((own, index) => (own[row] ?? '').padEnd(widths[index] ?? 0)).join(GAP),
      );
  return [...lines.map((line) => line.trimEnd()), ...panels.flatMap(oddCellsOf)];
}

function isPlainCell(glyph: string): boolean {
  return /^[ -~]$/.test(glyph);
}

function nameOfOddCell(glyph: string): string {
  return /\p{C}|\p{Z}/u.test(glyph) || glyph.charCodeAt(0) <= 0xff ? escaped(glyph) : glyph;
}

function linesOf(panel: Panel, markedRows: Set<number>): string[] {
  const { label, frame, against } = panel;
  const rows = frame.rows.flatMap((row, index) => [
    `|${[...row].map((glyph) => (isPlainCell(glyph) ? glyph : ODD_CELL)).join('')}|`,
    ...(markedRows.has(index) ? [marksOf(panel, index)] : []),
  ]);
  const facts = Object.entries(frame.facts).map(([name, value]) => {
    const text = `${name} ${String(value)
      .slice(0, 24)
      .replace(/[^ -~]/g, ODD_CELL)}`;
    return against && against.facts[name] !== value ? `${text} <` : text;
  });
  return [label, ...rows, ...facts];
}

function marksOf({ frame, against }: Panel, row: number): string {
  if (!against) return '';
  const other = [...(against.rows[row] ?? '')];
  return ` ${[...(frame.rows[row] ?? '')].map((glyph, column) => (glyph === other[column] ? ' ' : '^')).join('')}`.trimEnd();
}

function oddCellsOf({ label, frame }: Panel): string[] {
  const odd = [...new Set(frame.rows.flatMap((row) => [...row].filter((glyph) => !isPlainCell(glyph))))];
  return odd.length > 0 ? [`${ODD_CELL} in "${label}" stands for ${odd.slice(0, 8).map(nameOfOddCell).join(' ')}`] : [];
}
