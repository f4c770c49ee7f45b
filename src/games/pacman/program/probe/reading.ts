import { HANDOUT_GLYPHS } from '../../../../../reference/pacman/index.ts';
import { glyphsOf, redrawn } from '../../glyphs.ts';
import type { Settings } from '../../settings.ts';

/** Puts a program's cells into the handout's glyphs, which the probe goes by. */
export type Reading = (cells: string) => string;

/** This year's glyphs, and then the handout's: a program that still draws those has to be read in order to be told so. */
export function readingsOf(settings: Settings): [Reading, Reading] {
  const glyphs = glyphsOf(settings);
  const handouts = new Map(redrawn(glyphs).map((thing) => [glyphs[thing], HANDOUT_GLYPHS[thing]]));
  return [(cells) => cells.replace(/\S/g, (glyph) => handouts.get(glyph) ?? glyph), (cells) => cells];
}
