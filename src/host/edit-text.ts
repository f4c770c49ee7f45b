import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';
import { decodeText, encodingOf } from './decode.ts';

/** Replaces a stretch of the text that `decodeLines` gives. */
export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

const ENCODERS: Record<string, (text: string) => Uint8Array> = {
  'utf-16le': (text) => utf16fromString(text, 'uint8-le'),
  'utf-16be': (text) => utf16fromString(text, 'uint8-be'),
  gb18030: (text) => createMultibyteEncoder('gb18030')(text),
  ascii: windows1252fromString,
};

/** A file with the edits made, in its own encoding and line ends. Nothing, if any other byte would change. */
export function editedBytes(bytes: Buffer, edits: TextEdit[]): Buffer | undefined {
  const encoding = encodingOf(bytes);
  const encode = ENCODERS[encoding] ?? ((text: string): Uint8Array => Buffer.from(text));
  const original = decodeText(bytes, encoding);
  const characters: string[] = original.match(/\r\n|./gs) ?? [];
  const lineEnd = /\r\n?|\n/.exec(original)?.[0] ?? '\n';
  for (const { start, end, text } of edits.toSorted((a, b) => b.start - a.start))
    characters.splice(start, end - start, text.replaceAll('\n', lineEnd));
  try {
    const body = encode(original);
    // The decoder drops a byte order mark.
    const mark = bytes.subarray(0, Math.max(0, bytes.length - body.length));
    return Buffer.concat([mark, body]).equals(bytes) ? Buffer.concat([mark, encode(characters.join(''))]) : undefined;
  } catch {
    return undefined;
  }
}
