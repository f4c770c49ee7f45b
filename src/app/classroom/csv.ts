import { isAscii, isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { messageOf, UsageError } from '../../api/errors.ts';
import { visible, visibleLine } from '../../api/visible.ts';
import { encodingOf } from '../../host/decode.ts';
import { type RowText, withCells } from './csv-edit.ts';
import { delimiterOf } from './delimiter.ts';

export interface Sheet {
  delimiter: string;
  /** What it was read as, such as `windows-1252`. */
  encoding: string;
  /** It is not Unicode, and nobody named its encoding, so its letters beyond ASCII may be misread. */
  isGuessed: boolean;
  /** `line` is where the row begins. */
  rows: { cells: string[]; line: number }[];
  /** The file with cells replaced, by column and then by row index, and every other byte as it was. */
  withColumns(columns: Map<number, Map<number, string>>): Buffer;
}

const MOST_MEGABYTES = 20;
/** The apostrophe that keeps a number or a formula text, and not that of the name 't Hart. */
const TEXT_MARK = /^'(?='*[-=+@\uff0b\uff0d\uff1d\uff20]|.*\d)/;
const REWRITTEN =
  /^(0\d+|\d{12,}|\d+([-/.,:]\d+)+|\d+e\d+|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[ -]?\d+)$/i;
const CODE_PAGES = new Map(Object.entries({ cp932: 'shift_jis', cp936: 'gbk', cp949: 'euc-kr', cp950: 'big5' }));
const WORKBOOKS: Record<string, string> = {
  '.xlsx': 'an Excel workbook',
  '.xls': 'an Excel workbook',
  '.numbers': 'a Numbers document',
  '.ods': 'an OpenDocument spreadsheet',
};

/** With a BOM, without which Excel misreads names. Text that a spreadsheet would run as a formula gets a leading '. */
export function csvOf(rows: (string | number | null | undefined)[][], { keepsLines = false } = {}): string {
  const shown = (text: string): string => (keepsLines ? visible(text) : visibleLine(text.replaceAll('\n', ' ')));
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'string' ? shown(cell) : cell)));
  return stringify(cells, { escape_formulas: true, bom: cells.flat().some((cell) => /[^ -~]/.test(String(cell))) });
}

/**
 * An id or a name, marked if a spreadsheet would make a number or a date of it; `readSheet` takes the mark off.
 * An apostrophe lasts however often the file is saved, where `="00417"` is a bare 00417 after the first time.
 */
export function asText(id: string): string {
  return REWRITTEN.test(id) || TEXT_MARK.test(id) ? `'${id}` : id;
}

/** The standard name of an encoding. */
export function checkedEncoding(name: string): string {
  const label = name.trim().toLowerCase();
  const encoding = normalizeEncoding(CODE_PAGES.get(label) ?? label) ?? normalizeEncoding(label.replace(/[-_]/g, ''));
  if (encoding && encoding !== 'replacement') return encoding;
  throw new UsageError(`unknown encoding "${name}"; use a name such as utf-8, windows-1252, gbk, big5 or shift_jis`);
}

/** `named` is the value of --encoding, which serves all of a class's files, and so only those that are not Unicode. */
export function readSheet(path: string, named?: string): Sheet {
  const bytes = bytesOf(path);
  const wanted = named === undefined ? undefined : checkedEncoding(named);
  const encoding =
    getBOMEncoding(bytes) ??
    (isUtf8(bytes) && !isAscii(bytes) ? 'utf-8' : wanted) ??
    checkedEncoding(encodingOf(bytes));
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  if (text.includes('\0')) throw new UsageError(`${path}:1: not a CSV file; save the sheet as CSV`);
  const [preamble = '', stated] = /^\ufeff*(?:"?sep=(.)"?\1*(?:\r\n?|\n))?/i.exec(text) ?? [];
  const body = text.slice(preamble.length);
  const delimiter = stated ?? delimiterOf(body);
  const records = recordsOf(body, preamble, delimiter, path);
  return {
    delimiter,
    encoding,
    isGuessed: !wanted && !encoding.startsWith('utf') && !isAscii(bytes),
    rows: records.map(({ cells, line }) => ({ cells: cells.map(textOf), line })),
    withColumns: (columns) => withCells({ bytes, encoding, delimiter, rows: records }, columns),
  };
}

function bytesOf(path: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  const workbook = WORKBOOKS[extname(path).toLowerCase()];
  const notCsv = (): UsageError =>
    new UsageError(`${path}: this is ${workbook ?? 'a workbook or an archive'}, not a CSV file; save the sheet as CSV`);
  if (!stats?.isFile()) throw stats && workbook ? notCsv() : new UsageError(`${path}: no such file`);
  if (stats.size > MOST_MEGABYTES * 2 ** 20)
    throw new UsageError(`${path}: the file is over the limit of ${MOST_MEGABYTES} MB for a sheet`);
  const bytes = readFileSync(path);
  // By its first bytes, since Blackboard calls its text files .xls.
  if (['504b0304', 'd0cf11e0'].includes(bytes.toString('hex', 0, 4))) throw notCsv();
  return bytes;
}

function textOf(cell: string): string {
  const text = cell
    .replace(/\r\n?/g, '\n')
    .replace(/[\u200b\ufeff]/g, '')
    .trim();
  return /^="([^"]*)"$/.exec(text)?.[1] ?? text.replace(TEXT_MARK, '');
}

function recordsOf(
  body: string,
  preamble: string,
  delimiter: string,
  path: string,
): (RowText & { cells: string[]; line: number })[] {
  const bytes = Buffer.from(body);
  const records: ReturnType<typeof recordsOf> = [];
  const breaksIn = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;
  let next = { byte: 0, start: preamble.length, line: 1 + breaksIn(preamble) };
  try {
    parse(bytes, {
      delimiter,
      ltrim: true,
      relax_column_count: true,
      relax_quotes: true,
      record_delimiter: ['\r\n', '\n', '\r'],
      on_record(cells: string[], { bytes: end }) {
        const text = bytes.toString('utf8', next.byte, end);
        records.push({ cells, text, start: next.start, line: next.line });
        next = { byte: end, start: next.start + text.length, line: next.line + breaksIn(text) };
        return null;
      },
    });
  } catch (error) {
    const isOpen = (error as { code?: string }).code === 'CSV_QUOTE_NOT_CLOSED';
    throw new UsageError(`${path}:${next.line}: ${isOpen ? 'a quote in this row is never closed' : messageOf(error)}`);
  }
  return records;
}
