/** Equal for two spellings of a name that differ only in letter case, Unicode form or spacing. */
export function foldName(name: string): string {
  return name.normalize('NFKC').toUpperCase().toLowerCase().normalize('NFKC').replace(/\s+/g, ' ').trim();
}
