import { kebabCase, upperFirst } from 'es-toolkit';
import { type GameRuleId, type Glyphs, HANDOUT_GLYPHS } from '../../../../reference/pacman/index.ts';
import { escaped } from '../../../api/visible.ts';
import { redrawn } from '../glyphs.ts';
import type { Lab } from '../lab.ts';
import { anItem } from '../rules.ts';
import { type CatalogueEntry, mistake, otherLab } from './mistake.ts';

/** Begins the name of each mistake of drawing a thing as another year does. Together they are one fault. */
export const OLD_GLYPH = 'old-glyph';

const DRAWN_THINGS: Record<keyof Glyphs, { rule: GameRuleId; what: string }> = {
  pacman: { rule: 'add-pacman', what: 'Pacman' },
  wall: { rule: 'add-wall', what: 'a wall' },
  food: { rule: 'add-food', what: 'food' },
  capsule: { rule: 'add-capsule', what: 'a capsule' },
  ghost: { rule: 'add-ghost', what: 'a ghost' },
  scaredGhost: { rule: 'scared-look', what: 'a scared ghost' },
};

export function oldGlyphMistakes({ glyphs }: Lab): CatalogueEntry[] {
  return redrawn(glyphs).map((thing) => oldGlyph(thing, HANDOUT_GLYPHS[thing], glyphs));
}

function oldGlyph(thing: keyof Glyphs, old: string, glyphs: Glyphs): CatalogueEntry {
  const { rule, what } = DRAWN_THINGS[thing];
  return otherLab(
    rule,
    `${OLD_GLYPH}-${old.charCodeAt(0)}`,
    `${upperFirst(what)} is drawn as '${old}'; it should be '${glyphs[thing]}'.`,
    (lab) => ({ ...lab, glyphs: { ...lab.glyphs, [thing]: old } }),
  );
}

/** Only where the course has changed one of the two. With the handout's, some slip in a rule is likelier. */
function swappedGlyphs(pair: string[], glyphs: Glyphs): CatalogueEntry[] {
  const [one, other] = (Object.keys(DRAWN_THINGS) as (keyof Glyphs)[]).filter((thing) => pair.includes(glyphs[thing]));
  if (!one || !other || !redrawn(glyphs).some((thing) => pair.includes(glyphs[thing]))) return [];
  // It is the course that swapped them, and the program has the handout's.
  if (glyphs[one] === HANDOUT_GLYPHS[other] && glyphs[other] === HANDOUT_GLYPHS[one]) return [];
  const [first, second] = [DRAWN_THINGS[one], DRAWN_THINGS[other]];
  return [
    otherLab(
      first.rule,
      `${OLD_GLYPH}-of-${kebabCase(other)}`,
      `Two characters are swapped: ${first.what} should be '${glyphs[one]}', and ${second.what} '${glyphs[other]}'.`,
      (lab) => ({ ...lab, glyphs: { ...lab.glyphs, [one]: glyphs[other], [other]: glyphs[one] } }),
    ),
  ];
}

/** A character that is drawn where `right` should be. It may be an earlier year's, or another thing's. */
export function wrongGlyph(right: string, wrong: string, { glyphs, addedItems }: Lab): CatalogueEntry[] {
  const things = [
    { glyph: ' ', rule: 'new-game', what: 'an empty cell' },
    ...Object.entries(DRAWN_THINGS).map(([thing, drawn]) => ({ glyph: glyphs[thing as keyof Glyphs], ...drawn })),
    ...addedItems.map((item) => ({ glyph: item.glyph, rule: `add-${item.name}`, what: anItem(item) })),
  ];
  const thing = things.find(({ glyph }) => glyph === right);
  if (!thing) return [];
  if (things.some(({ glyph }) => glyph === wrong)) return swappedGlyphs([right, wrong], glyphs);
  const isPrintable = /[!-~]/.test(wrong);
  const changed = redrawn(glyphs).find((one) => glyphs[one] === right);
  if (changed && isPrintable) return [oldGlyph(changed, wrong, glyphs)];
  const shown = isPrintable ? wrong : escaped(wrong);
  const says = `${upperFirst(thing.what)} is stored as '${shown}'; it should be ${right === ' ' ? 'a space' : `'${right}'`}.`;
  return [
    mistake(thing.rule, `drawn-as-${wrong.charCodeAt(0)}`, says, (base) => ({
      draw: (world) => base.draw(world).map((glyph) => (glyph === right ? wrong : glyph)),
    })),
  ];
}
