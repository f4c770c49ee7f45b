import { MOST_LINES_PLAYED, type PlayRequest } from '../../../api/played.ts';

export const PLAY_LIMITS = { lines: MOST_LINES_PLAYED, lineBytes: 1000, args: 100, seed: Number.MAX_SAFE_INTEGER };

/** A tab and the escape of an arrow key can be typed. The other controls would end a line or the input. */
const UNTYPABLE = new RegExp(`[^\\P{Cc}\\t${'\u001b'}]`, 'u');

/** Why a request is beyond the limits; nothing if it is within them. */
export function refusalOf({ seed, lines, args = [] }: PlayRequest): string | undefined {
  if (!Number.isSafeInteger(seed) || seed < 0) return `The seed must be a whole number from 0 to ${PLAY_LIMITS.seed}.`;
  if (lines.length > PLAY_LIMITS.lines) return `At most ${PLAY_LIMITS.lines} lines can be played. Start again.`;
  if (args.length > PLAY_LIMITS.args) return `At most ${PLAY_LIMITS.args} arguments can be given.`;
  return refusalAmong(lines, 'Line') ?? refusalAmong(args, 'Argument');
}

function refusalAmong(texts: string[], name: string): string | undefined {
  for (const [index, text] of texts.entries()) {
    if (new TextEncoder().encode(text).length > PLAY_LIMITS.lineBytes)
      return `${name} ${index + 1} is longer than ${PLAY_LIMITS.lineBytes} bytes.`;
    if (UNTYPABLE.test(text)) return `${name} ${index + 1} holds a line break or a control character.`;
  }
  return undefined;
}
