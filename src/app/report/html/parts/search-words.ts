/** Without case and accents, which a search passes over. */
export function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

export function searchWords(typed: string): string[] {
  return folded(typed).split(/\s+/).filter(Boolean);
}
