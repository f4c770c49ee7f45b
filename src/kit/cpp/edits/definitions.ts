// Edits of a named constant or a table. They act wherever that is read.

import { literalIn } from '../source/declarations.ts';
import { namedChildren, type SyntaxNode, textOf } from '../source/syntax.ts';
import { tableOf } from './contexts.ts';
import type { Palette } from './operands.ts';
import { type Replacement, replacing } from './patch.ts';
import { constant, type Family, near, type Operand, UNUSED } from './rules.ts';
import type { Site } from './sites.ts';

/** A longer table is no list of directions, and has too many pairs to try. */
const MOST_SWAPPED_ENTRIES = 20;
const NO_ENTRY: Operand = { ...constant(0), entry: -1 };

export function otherConstants(site: Site, palette: Palette): Family[] {
  const { node } = site;
  const literal = node.type === 'identifier' ? palette.plan.source.constantOf(node)?.literal : undefined;
  if (!literal) return [];
  const sites = palette.valueSites().filter((use) => use.node.type === node.type && textOf(use.node) === textOf(node));
  const as = valuesFor(literal, site, palette);
  return [
    { site, sites, use: 'replace', operations: ['a'], as, bs: UNUSED, patch: (_, a) => [replacing(literal, a.text)] },
  ];
}

/** Another value for one entry, or two entries exchanged. */
export function otherEntries(site: Site, palette: Palette): Family[] {
  const { source } = palette.plan;
  const table = tableOf(site.node, source);
  if (!table?.initialiser) return [];
  const sites = palette.valueSites().filter(({ node }) => tableOf(node, source)?.nameNode === table.nameNode);
  const basis = { site, sites, use: 'when', operations: ['a'] } as const;
  const entries = entriesOf(table.initialiser);
  const written = (operand: Operand): Replacement[] => {
    const literal = entries[operand.entry ?? -1];
    return literal ? [replacing(literal, operand.text)] : [];
  };
  const patch: Family['patch'] = (_, a, b) => [a, b].flatMap(written);
  const values = entries.flatMap((literal, entry) => {
    const read = source.constantOf(literal) ?? literalIn(textOf(literal));
    return read ? [{ ...constant(read.value, textOf(literal)), entry }] : [];
  });
  const swaps = (entries.length > MOST_SWAPPED_ENTRIES ? [] : values).flatMap((one) =>
    values.flatMap((other): Family[] =>
      other.entry > one.entry && other.number !== one.number
        ? [{ ...basis, as: [{ ...other, entry: one.entry }], bs: [{ ...one, entry: other.entry }], patch }]
        : [],
    ),
  );
  const changes = entries.map((literal, entry): Family => {
    const as = valuesFor(literal, site, palette).map((value) => ({ ...value, entry }));
    return { ...basis, as, bs: [NO_ENTRY], patch };
  });
  return [...changes, ...swaps];
}

function entriesOf(node: SyntaxNode): SyntaxNode[] {
  return node.type === 'initializer_list' ? namedChildren(node).flatMap(entriesOf) : [node];
}

/** Numbers and characters are spelt out: a name for one may be declared only later. */
function valuesFor(literal: SyntaxNode, site: Site, palette: Palette): Operand[] {
  const read = literalIn(textOf(literal));
  const type = read?.type ?? palette.plan.source.typeOf(literal);
  const { constants = [] } = palette.at(site).classes.get(type ?? '') ?? {};
  const spelt = ({ number, text }: Operand): string => {
    if (type === 'char') return `'${String.fromCharCode(number).replace(/['\\]/, '\\$&')}'`;
    return type === 'int' ? String(number) : text;
  };
  return [...(read?.type === 'int' ? near(read.value) : []), ...constants].map((one) =>
    constant(one.number, spelt(one)),
  );
}
