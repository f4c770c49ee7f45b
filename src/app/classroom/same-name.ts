/** Equal for two spellings of a name that differ only in letter case, Unicode form or spacing. */
export function foldName(name: string): string {
  return name.normalize('NFKC').toUpperCase().toLowerCase().normalize('NFKC').replace(/\s+/g, ' ').trim();
}

/** For comparing a name with what a platform made of it in a file name. */
export function lettersOf(name: string): string {
  return foldName(name)
    .normalize('NFD')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Whether the words of one are in the other, as those of `Al Ash` are in `ashal`. It bears out an id; it is no match. */
export function resembles(one: string, other: string): boolean {
  const isWithin = (part: string, whole: string): boolean =>
    lettersOf(part) !== '' && part.split(/[\s,_.-]+/).every((word) => lettersOf(whole).includes(lettersOf(word)));
  return isWithin(one, other) || (/[\s,]/.test(other) && isWithin(other, one));
}

export function sharesWord(one: string, other: string): boolean {
  const wordsOf = (name: string): string[] =>
    name
      .split(/[\s,_.-]+/)
      .map(lettersOf)
      .filter(Boolean);
  return foldName(one) === foldName(other) || wordsOf(one).some((word) => wordsOf(other).includes(word));
}

/** What a browser, a file manager or a student adds to the name of a second copy. */
const COPY_MARK = /(?<=.)( ?\(\d{1,2}\)|[ _.-]+(copy( \d+)?|副本|v\d+|new|old|final|fixed|late|resubmi\w+))+$/;

export function withoutCopyMark(name: string): string {
  return foldName(name).replace(COPY_MARK, '');
}
