// lab6.h under this year's settings. Staff may have edited the header, so it is amended and never written afresh.

import { constantCase } from 'es-toolkit';
import { HANDOUT_CONSTANTS } from '../../../../reference/pacman/index.ts';
import { type Constant, constantsIn, definitionOf } from '../../../api/kit-constants.ts';
import { codeOnly, commentsBlanked } from '../../../kit/cpp/source-text.ts';
import { mentionOf } from '../../../kit/cpp/variable-uses.ts';
import { glyphsOf } from '../glyphs.ts';
import { inOwnNames } from '../names.ts';
import type { Settings } from '../settings.ts';

export interface HeaderConstant extends Constant {
  /** Its literal in the handout, where it has this constant. */
  handouts: string | undefined;
}

/** A constant to which a header gives another value than assignment.yaml does. */
export interface Disagreement extends HeaderConstant {
  line: number;
  /** Nothing where it is not a plain number or character. */
  found: string | undefined;
}

const LITERAL = String.raw`-?\d+(?:\.\d+)?|'(?:\\.|[^'\\])'|"(?:\\.|[^"\\])*"|true|false`;
const LAST_CONSTANT =
  /^(?:const|constexpr)\b[^\n;(){}]*=[^\n;{}]*;.*\n(?![\s\S]*^(?:const|constexpr)\b[^\n;(){}]*=[^\n;{}]*;)/m;
const GUARD = /^[ \t]*#[ \t]*(?:ifndef[ \t]+(\w+)\s+#[ \t]*define[ \t]+\1|pragma[ \t]+once)\b.*\n/m;

export function charLiteral(glyph: string): string {
  return `'${glyph.replace(/['\\]/, '\\$&')}'`;
}

export function headerConstants(settings: Settings): HeaderConstant[] {
  const handouts = constantsOf({ constants: HANDOUT_CONSTANTS });
  return constantsOf(settings).map((constant) => ({
    ...constant,
    handouts: handouts.find(({ name }) => name === constant.name)?.literal,
  }));
}

function constantsOf(settings: Pick<Settings, 'constants' | 'glyphs' | 'addedItems'>): Constant[] {
  const added = (settings.addedItems ?? []).map(({ name, glyph }): [string, string] => [name, glyph]);
  const glyphs = [...Object.entries(glyphsOf(settings)), ...added].map(([thing, glyph]) => ({
    name: `${constantCase(thing)}_GLYPH`,
    type: 'char',
    literal: charLiteral(glyph),
  }));
  return [...constantsIn(settings.constants), ...glyphs];
}

/** `isWanted` chooses among the constants that the header lacks. */
export function amendedHeader(
  header: string,
  settings: Settings,
  isWanted: (name: string) => boolean = () => true,
): string {
  const constants = headerConstants(settings);
  const updated = constants.reduce(
    (text, { name, literal }) => {
      const { start, found } = definitionIn(text, name) ?? {};
      return start && found ? text.slice(0, start) + literal + text.slice(start + found.length) : text;
    },
    inOwnNames(header, settings),
  );
  const lacks = (name: string): boolean => !mentionOf(name).test(codeOnly(updated));
  const definitions = constants.filter(({ name }) => lacks(name) && isWanted(name)).map(definitionOf);
  const declarations = (settings.addedItems ?? [])
    .filter(({ call }) => lacks(call))
    .map(({ call }) => `bool ${call}(Game* game, int r, int c);`);
  const ofPartB = new RegExp(inOwnNames(String.raw`^[ \t]*void\s+(?:MoveGhosts)\s*\(.*;.*\n`, settings), 'm');
  const withConstants = inserted(updated, definitions, endOf(updated, LAST_CONSTANT) ?? endOf(updated, GUARD) ?? 0);
  return inserted(withConstants, declarations, endOf(withConstants, ofPartB) ?? withConstants.length);
}

export function disagreementsIn(header: string, settings: Settings): Disagreement[] {
  return headerConstants(settings).flatMap((constant) => {
    const definition = definitionIn(header, constant.name);
    if (!definition || definition.found === constant.literal) return [];
    return [{ ...constant, found: definition.found, line: header.slice(0, definition.start).split('\n').length }];
  });
}

/** Where the value of a constant, an enumerator or a macro begins. */
function definitionIn(header: string, name: string): { start: number; found: string | undefined } | undefined {
  const code = commentsBlanked(header);
  const start = endOf(code, new RegExp(String.raw`#[ \t]*define[ \t]+${name}[ \t]+|\b${name}\s*=(?!=)\s*`));
  if (start === undefined) return undefined;
  return {
    start,
    found: new RegExp(String.raw`^(?:${LITERAL})(?=[ \t]*(?:[;,}\n]|$))`).exec(code.slice(start))?.[0],
  };
}

function endOf(text: string, pattern: RegExp): number | undefined {
  const match = pattern.exec(commentsBlanked(text));
  return match ? match.index + match[0].length : undefined;
}

function inserted(text: string, lines: string[], at: number): string {
  if (lines.length === 0) return text;
  const opening = at > 0 && text[at - 1] !== '\n' ? '\n' : '';
  return `${text.slice(0, at)}${opening}${lines.join('\n')}\n${text.slice(at)}`;
}
