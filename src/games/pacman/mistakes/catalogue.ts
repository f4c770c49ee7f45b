import { hookNamesOf } from '../extension/hooks.ts';
import type { Lab } from '../lab.ts';
import { extensionMistakes } from './extension.ts';
import { GHOST_MISTAKES } from './ghosts.ts';
import { oldGlyphMistakes } from './glyphs.ts';
import type { CatalogueEntry } from './mistake.ts';
import { PACMAN_MISTAKES } from './pacman.ts';
import { POWER_MISTAKES } from './power.ts';
import { SETUP_MISTAKES } from './setup.ts';
import { VARIANT_MISTAKES } from './variants.ts';

const BUILT_IN = [...VARIANT_MISTAKES, ...SETUP_MISTAKES, ...PACMAN_MISTAKES, ...GHOST_MISTAKES, ...POWER_MISTAKES];

/** What is new this year comes first: of two mistakes that fit alike, it is the likelier. */
export function catalogueOf(lab: Lab): CatalogueEntry[] {
  return [...oldGlyphMistakes(lab), ...extensionMistakes(lab), ...stillWrongIn(lab, BUILT_IN)];
}

/** Built-in mistakes say what the built-in rule asks, so those of a rule that a module has replaced are left out. */
export function stillWrongIn(lab: Lab, entries: CatalogueEntry[]): CatalogueEntry[] {
  const replaced = lab.courseRules.flatMap(({ id, hooks }) => (hookNamesOf(hooks).length > 0 ? [id] : []));
  return entries.filter(
    ({ rule, stubOf, applies }) => (stubOf || !replaced.includes(rule)) && (applies?.(lab) ?? true),
  );
}
