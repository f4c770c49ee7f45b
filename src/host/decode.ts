import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { chardet } from 'jschardet';

const CANDIDATES: chardet.DetectOptions = {
  includeEncodings: ['ascii', 'utf-8', 'utf-16-le', 'utf-16-be', 'gb18030'],
  // Decoders take "ascii" for Windows-1252. As a candidate, that would outscore GBK on a sheet with few Chinese names.
  noMatchEncoding: 'ascii',
  maxBytes: Number.MAX_SAFE_INTEGER,
};

/** As a standard decoder spells it: `utf-16le`, where the detector has `utf-16-le`. */
export function encodingOf(bytes: Uint8Array): string {
  return chardet.detect(bytes, CANDIDATES).encoding?.replace('16-', '16') ?? 'utf-8';
}

/** Text as people save it: UTF-8, UTF-16, GBK or Windows-1252. */
export function decodeText(bytes: Uint8Array, encoding = encodingOf(bytes)): string {
  return legacyHookDecode(bytes, encoding);
}

/** The same, with every line ending in `\n`. */
export function decodeLines(bytes: Uint8Array): string {
  return decodeText(bytes).replace(/\r\n?/g, '\n');
}
