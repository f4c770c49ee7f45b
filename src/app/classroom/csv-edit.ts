import { TextDecoder } from '@exodus/bytes/encoding.js';
import { stringify } from 'csv-stringify/sync';

/** A row as it stands in the decoded file, with its line end. */
export interface RowText {
  text: string;
  start: number;
}

interface CsvFile {
  bytes: Buffer;
  encoding: string;
  delimiter: string;
  rows: RowText[];
}

/** Splices the values into the bytes, since text that is decoded and encoded again may not come back the same. */
export function withCells(
  { bytes, encoding, delimiter, rows }: CsvFile,
  columns: Map<number, Map<number, string>>,
): Buffer {
  const ends = characterEnds(bytes, encoding);
  const pieces: Buffer[] = [];
  const fromTheLeft = [...columns].sort(([a], [b]) => a - b);
  let copied = 0;
  for (const [index, { text, start }] of rows.entries()) {
    let separatorsAdded = 0;
    for (const [column, values] of fromTheLeft) {
      const value = values.get(index);
      if (value === undefined) continue;
      const { from, to, missing } = spanOf(text, column, delimiter);
      // A cell ends where the separator after it begins; a damaged character is only given out along with that one.
      const next = text[to];
      const end = next === undefined ? bytes.length : (ends[start + to] ?? 0) - encoded(next, encoding).length;
      const cell = delimiter.repeat(missing - separatorsAdded) + stringify([[value]], { delimiter, eof: false });
      pieces.push(bytes.subarray(copied, from === to ? end : (ends[start + from - 1] ?? 0)), encoded(cell, encoding));
      copied = end;
      separatorsAdded = missing;
    }
  }
  return Buffer.concat([...pieces, bytes.subarray(copied)]);
}

/** For each UTF-16 unit of the text, how many bytes it took to get that far. */
function characterEnds(bytes: Buffer, encoding: string): Uint32Array {
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  const ends = new Uint32Array(bytes.length + 1);
  for (let read = 1, known = 0; read <= bytes.length; read += 1) {
    const { length } = decoder.decode(bytes.subarray(read - 1, read), { stream: true });
    ends.fill(read, known, known + length);
    known += length;
  }
  return ends;
}

/** `missing` counts the separators that a short row lacks. */
function spanOf(row: string, column: number, delimiter: string): { from: number; to: number; missing: number } {
  const content = row.replace(/(\r\n|\n|\r)$/, '');
  const separator = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const cells = [
    ...`${content}${delimiter}`.matchAll(
      new RegExp(`(?:[^\\S${separator}]*"(?:[^"]|"")*")?[^${separator}]*${separator}`, 'g'),
    ),
  ];
  const cell = cells[column];
  if (!cell) return { from: content.length, to: content.length, missing: column + 1 - cells.length };
  return { from: cell.index, to: cell.index + cell[0].length - 1, missing: 0 };
}

/** The values are numbers, which the older encodings all write as ASCII. */
function encoded(text: string, encoding: string): Buffer {
  const bytes = Buffer.from(text, encoding.startsWith('utf-16') ? 'utf16le' : encoding === 'utf-8' ? 'utf8' : 'latin1');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}
