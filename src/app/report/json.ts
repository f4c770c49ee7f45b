/** JSON lets C1 controls and direction marks through, and a terminal would obey them. */
export function toJson(value: unknown, indent = 2): string {
  const escape16 = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, indent).replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]/g, escape16)}\n`;
}
