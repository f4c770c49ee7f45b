export function utf16Encoding(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  const [first, second, third, fourth] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && third && fourth === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && third === 0 && fourth)) return 'utf-16be';
  return undefined;
}

/** Text as people save it: UTF-8, UTF-16 or GBK, with or without a BOM. Line ends become `\n`. */
export function decodeText(bytes: Uint8Array): string {
  return decodeAsFound(bytes).replace(/\r\n?/g, '\n');
}

function decodeAsFound(bytes: Uint8Array): string {
  for (const encoding of [utf16Encoding(bytes) ?? 'utf-8', 'gb18030']) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      // Not this encoding; try the next.
    }
  }
  return new TextDecoder().decode(bytes);
}
