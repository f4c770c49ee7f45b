import { mapValues, omit, pascalCase, pick, uniq } from 'es-toolkit';
import * as z from 'zod';
import type { AddedCall, Script } from '../../../../reference/pacman/index.ts';
import type { Keys } from '../../../api/examination.ts';
import type { Game } from '../../../api/game.ts';
import { glyphsField } from '../glyphs.ts';
import { pacmanWith } from '../index.ts';
import { namesField } from '../names.ts';
import { HANDOUT_RULE_IDS, partOfRule, rulesOfItem } from '../rules.ts';
import { SETTINGS, type Settings, whole } from '../settings.ts';
import { checkChanges } from './check.ts';
import { HOOK_NAMES } from './hooks.ts';
import type { Extension, PacmanChanges } from './spec.ts';

/** The built-in Pac-Man lab with a course's own items and rules. docs/changing-the-lab.md is the guide. */
export function extendPacman<Own extends Record<string, number> = Record<never, number>>(
  changes: PacmanChanges<Own>,
): Game<Script> {
  // The types cannot follow that the settings will hold the module's constants beside the lab's.
  const loose = changes as unknown as PacmanChanges;
  checkChanges(loose);
  const extension = extensionOf(loose);
  return pacmanWith(settingsOf(loose, extension), extension);
}

function extensionOf({ items = {}, rules = {} }: PacmanChanges): Extension {
  return {
    items: Object.entries(items).map(([name, { glyph, countsAsFood }]) => ({
      name,
      call: `Add${pascalCase(name)}` as AddedCall,
      glyph: String(glyph),
      ...(countsAsFood && { countsAsFood }),
    })),
    rules: uniq([...Object.keys(items).flatMap(rulesOfItem), ...Object.keys(rules)]).map((id) => {
      const rule = rules[id] ?? {};
      const mistakes = (rule.mistakes ?? []).map((one) => ({
        name: one.name,
        says: one.says,
        hooks: pick(one, HOOK_NAMES),
      }));
      return { id, statement: rule.statement, hooks: pick(rule, HOOK_NAMES), mistakes };
    }),
  };
}

function settingsOf({ constants = {}, rules = {} }: PacmanChanges, extension: Extension): Keys<Settings> {
  const ownConstants = mapValues(constants as Record<string, number>, (fallback) => whole(0, fallback));
  const ownPoints = extension.rules
    .map(({ id }) => ({ id, part: partOfRule(id) ?? 'A', points: rules[id]?.points }))
    .filter(({ id, points }) => points !== undefined || !HANDOUT_RULE_IDS.includes(id));
  const labs = SETTINGS.shape.constants.unwrap();
  const keys: Keys<Settings> = z.object({
    ...SETTINGS.shape,
    constants: z.strictObject({ ...ownConstants, ...labs.shape }).prefault({}),
    glyphs: glyphsField(extension.items),
    names: namesField(extension.items.map(({ call }) => call)),
  });
  return keys.overwrite((settings) => {
    const glyphs: Record<string, string | undefined> = settings.glyphs ?? {};
    return {
      ...settings,
      glyphs: omit(
        glyphs,
        extension.items.map(({ name }) => name),
      ),
      addedItems: extension.items.map((item) => ({ ...item, glyph: glyphs[item.name] ?? item.glyph })),
      extension,
      ownPoints,
    };
  });
}
