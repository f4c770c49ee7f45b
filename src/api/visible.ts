// Controls, lone surrogates, non-characters, and the marks that reorder text.
const UNSAFE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** Draws what a terminal, a page or an XML parser would obey or choke on. Line breaks and tabs stay. */
export function visible(text: string): string {
  return text.replace(UNSAFE, (character) =>
    character === '\n' || character === '\t' ? character : escaped(character),
  );
}

export function visibleLine(text: string): string {
  return text.replace(UNSAFE, escaped);
}

export function escaped(character: string): string {
  const code = character.charCodeAt(0);
  return code < 0x100 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
}

/** The start of a long output, with a count of what was left out. */
export function excerpt(text: string, mostLines = 25, longestLine = 240): string {
  const lines = text.trimEnd().split('\n');
  const shown = lines
    .slice(0, mostLines)
    .map((line) => (line.length > longestLine ? `${line.slice(0, longestLine)}…` : line));
  if (lines.length > mostLines) shown.push(`… and ${lines.length - mostLines} more lines`);
  return visible(shown.join('\n'));
}
