import { existsSync, readFileSync, statSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { maxBy } from 'es-toolkit';
import { messageOf, UsageError } from '../../api/errors.ts';
import { visibleLine } from '../../api/visible.ts';
import { decodeText, encodingOf } from '../../host/decode.ts';

export interface Sheet {
  delimiter: string;
  /** It is not Unicode, so its encoding is a guess. */
  isGuessed: boolean;
  rows: { cells: string[]; line: number }[];
  /** The file with one column's cells replaced, by row index, and every other byte as it was. */
  withColumn(column: number, values: Map<number, string>): Buffer;
}

/** With a BOM, without which Excel misreads names. Text that a spreadsheet would run as a formula gets a leading '. */
export function csvOf(rows: (string | number | null | undefined)[][]): string {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? visibleLine(cell.replaceAll('\n', ' ')) : cell)),
  );
  return stringify(cells, { escape_formulas: true, bom: cells.flat().some((cell) => /[^ -~]/.test(String(cell))) });
}

export function readSheet(path: string): Sheet {
  if (!existsSync(path) || !statSync(path).isFile()) throw new UsageError(`${path}: no such file`);
  const bytes = readFileSync(path);
  const encoding = encodingOf(bytes);
  const wide = encoding.startsWith('utf-16') ? encoding : undefined;
  // One character a byte keeps any encoding intact on the way back. UTF-16 has to be decoded to find its commas.
  const text = wide ? new TextDecoder(wide, { ignoreBOM: true }).decode(bytes) : bytes.toString('latin1');
  const [preamble = '', stated] = /^(?:\ufeff|\xef\xbb\xbf)?(?:sep=(.)\r?\n)?/.exec(text) ?? [];
  const body = text.slice(preamble.length);
  if (body.includes('\0')) throw new UsageError(`${path}:1: not a CSV file; save the sheet as CSV`);
  const heading = (/[^\r\n]+/.exec(body)?.[0] ?? '').replace(/"[^"]*"/g, '');
  const delimiter = stated ?? maxBy([',', ';', '\t'], (candidate) => heading.split(candidate).length) ?? ',';
  const records = recordsOf(body, delimiter, path);
  const decode = (cell: string): string =>
    (wide ? cell : decodeText(Buffer.from(cell, 'latin1'), encoding)).replace(/\r\n?/g, '\n').trim();
  return {
    delimiter,
    isGuessed: !encoding.startsWith('utf'),
    rows: records.map(({ cells, line }) => ({ cells: cells.map(decode), line })),
    withColumn(column, values) {
      const rows = records.map(({ text: row }, index) =>
        values.has(index) ? withCell(row, column, values.get(index) ?? '', delimiter) : row,
      );
      const encoded = Buffer.from(preamble + rows.join(''), wide ? 'utf16le' : 'latin1');
      return wide === 'utf-16be' ? encoded.swap16() : encoded;
    },
  };
}

function recordsOf(body: string, delimiter: string, path: string): { cells: string[]; line: number; text: string }[] {
  const bytes = Buffer.from(body);
  const options = {
    delimiter,
    info: true,
    relax_column_count: true,
    relax_quotes: true,
    record_delimiter: ['\r\n', '\n', '\r'],
  };
  try {
    const parsed = parse(bytes, options) as unknown as { record: string[]; info: { bytes: number; lines: number } }[];
    return parsed.map(({ record, info }, index) => ({
      cells: record,
      line: info.lines,
      text: bytes.toString('utf8', parsed[index - 1]?.info.bytes ?? 0, info.bytes),
    }));
  } catch (error) {
    throw new UsageError(`${path}:${(error as { lines?: number }).lines ?? 1}: ${messageOf(error)}`);
  }
}

function withCell(row: string, column: number, value: string, delimiter: string): string {
  const [, content = '', ending = ''] = /^([\s\S]*?)(\r\n|\n|\r)?$/.exec(row) ?? [];
  const separator = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const cells = [
    ...`${content}${delimiter}`.matchAll(new RegExp(`((?:"(?:[^"]|"")*")?[^${separator}]*)${separator}`, 'g')),
  ].map(([, cell]) => cell);
  cells[column] = value;
  return Array.from(cells, (cell) => cell ?? '').join(delimiter) + ending;
}
