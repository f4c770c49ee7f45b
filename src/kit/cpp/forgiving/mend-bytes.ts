// Bytes that Visual Studio reads in one way and our compiler in another.

import { isUtf8 } from 'node:buffer';
import { isSource, type SubmittedFile } from '../../../api/submission.ts';
import { codeOnly, commentsBlanked } from '../source-text.ts';

const CTRL_Z = 0x1a;
const PADDING = Buffer.from('\x1a\0 \t\r\n');
/** In GBK, Big5 and Shift JIS, the second byte of a character may be that of a backslash. */
const DOUBLE_BYTE = /[\x81-\xfe][\x40-\xfe]/g;

/** Each line keeps its number. */
export function mendBytes(file: SubmittedFile, notes: string[]): SubmittedFile {
  if (!isSource(file.path)) return file;
  const whole = withoutEndMark(file.bytes);
  if (whole !== file.bytes)
    notes.push(`${file.path} ends in a Ctrl-Z, with which Windows ends a file; it was ignored.`);
  const text = isUtf8(whole) ? '' : whole.toString('latin1');
  const mended = text.replace(/[^\r\n]+/g, withoutFalseBackslash);
  if (mended === text) return whole === file.bytes ? file : { ...file, bytes: whole };
  notes.push(
    `${file.path} has a character whose second byte g++ takes for a backslash; it was read as the character. Save the file as UTF-8.`,
  );
  return { ...file, bytes: Buffer.from(mended, 'latin1') };
}

function withoutEndMark(bytes: Buffer): Buffer {
  const mark = bytes.indexOf(CTRL_Z, bytes.findLastIndex((byte) => !PADDING.includes(byte)) + 1);
  return mark < 0 ? bytes : bytes.subarray(0, mark);
}

/** Only where it would join the next line to a comment or leave a string open, since in `"é\n"` it is a real one. */
function withoutFalseBackslash(line: string): string {
  if (!/[\x81-\xfe]\\/.test(line) || isUtf8(Buffer.from(line, 'latin1'))) return line;
  const escaped = line.replace(DOUBLE_BYTE, (pair) => (pair.endsWith('\\') ? `${pair}\\` : pair));
  const isOpen = (text: string): boolean => codeOnly(text).includes('"');
  const closed = isOpen(line) && !isOpen(escaped) ? escaped : line;
  const endsInOne = /\\[ \t]*$/.test(line) && !/\\[ \t]*$/.test(line.replace(DOUBLE_BYTE, '.'));
  return endsInOne && !/\\[ \t]*$/.test(commentsBlanked(closed)) ? `${closed}.` : closed;
}
