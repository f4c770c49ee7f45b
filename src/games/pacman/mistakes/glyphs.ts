import { pick, upperFirst } from 'es-toolkit';
import { type GameRuleId, type Glyphs, HANDOUT_GLYPHS } from '../../../../reference/pacman/index.ts';
import { escaped } from '../../../api/visible.ts';
import { listed } from '../../../api/words.ts';
import { redrawn } from '../glyphs.ts';
import type { Lab } from '../lab.ts';
import { anItem } from '../rules.ts';
import { type CatalogueEntry, mistake, otherLab } from './mistake.ts';

/** Several old glyphs are one fault, charged to the first here. The dearest lead, so that mending one never costs points. */
const DRAWN_THINGS: Record<keyof Glyphs, { rule: GameRuleId; what: string }> = {
  ghost: { rule: 'add-ghost', what: 'a ghost' },
  capsule: { rule: 'add-capsule', what: 'a capsule' },
  scaredGhost: { rule: 'scared-look', what: 'a scared ghost' },
  pacman: { rule: 'add-pacman', what: 'Pacman' },
  wall: { rule: 'add-wall', what: 'a wall' },
  food: { rule: 'add-food', what: 'food' },
};

/** One for each set of the changed glyphs that a program may have left as the handout has them. */
export function oldGlyphMistakes({ glyphs }: Lab): CatalogueEntry[] {
  const changed = (Object.keys(DRAWN_THINGS) as (keyof Glyphs)[]).filter((thing) => redrawn(glyphs).includes(thing));
  const sets = changed.reduce<(keyof Glyphs)[][]>(
    (sofar, thing) => sofar.flatMap((set) => [[...set, thing], set]),
    [[]],
  );
  return sets.flatMap((things) => {
    const [first] = things;
    if (!first) return [];
    const drawn = things.map(
      (thing, index) => `${DRAWN_THINGS[thing].what}${index === 0 ? ' is drawn' : ''} as '${HANDOUT_GLYPHS[thing]}'`,
    );
    const wanted = listed(things.map((thing) => `'${glyphs[thing]}'`));
    return otherLab(
      DRAWN_THINGS[first].rule,
      `old-glyph-of-${things.join('-')}`,
      `${upperFirst(listed(drawn))}; ${things.length > 1 ? 'they' : 'it'} should be ${wanted}.`,
      (lab) => ({ ...lab, glyphs: { ...lab.glyphs, ...pick(HANDOUT_GLYPHS, things) } }),
    );
  });
}

/** A character that means nothing in this lab, drawn where `right` should be. */
export function wrongGlyph(right: string, wrong: string, { glyphs, addedItems }: Lab): CatalogueEntry[] {
  const things = [
    { glyph: ' ', rule: 'new-game', what: 'an empty cell' },
    ...Object.entries(DRAWN_THINGS).map(([thing, drawn]) => ({ glyph: glyphs[thing as keyof Glyphs], ...drawn })),
    ...addedItems.map((item) => ({ glyph: item.glyph, rule: `add-${item.name}`, what: anItem(item) })),
  ];
  const thing = things.find(({ glyph }) => glyph === right);
  if (!thing || things.some(({ glyph }) => glyph === wrong)) return [];
  const shown = /[!-~]/.test(wrong) ? wrong : escaped(wrong);
  const says = `${upperFirst(thing.what)} is stored as '${shown}'; it should be ${right === ' ' ? 'a space' : `'${right}'`}.`;
  return [
    mistake(thing.rule, `drawn-as-${wrong.charCodeAt(0)}`, says, (base) => ({
      draw: (world) => base.draw(world).map((glyph) => (glyph === right ? wrong : glyph)),
    })),
  ];
}
