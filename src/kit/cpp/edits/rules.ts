// An edit as native/edits.c acts it out: a value, `a operation b`, and a use for it at some sites.

import type { Replacement } from './patch.ts';
import type { Site } from './sites.ts';

/** These three lists are in the order of the enums in native/edits.h. */
const USES = ['replace', 'and', 'or', 'when', 'swap', 'assign', 'evaluate', 'jump', 'return', 'store'] as const;
const OPERATIONS = [
  'a',
  '!a',
  'b',
  '-a',
  '+',
  '-',
  '*',
  '/',
  '%',
  '==',
  '!=',
  '<',
  '<=',
  '>',
  '>=',
  'nth',
  'from-nth',
] as const;
const KINDS = ['constant', 'last', 'value', 'place'] as const;

export type Operation = (typeof OPERATIONS)[number];

/** What takes the place of a statement or an expression. Its alternatives are numbered from the last of these. */
export const JUMPS = { skip: 0, return: 1, break: 2, continue: 3, alternative: 4 };

export interface Operand {
  kind: (typeof KINDS)[number];
  /** The constant, the site whose last value it is, or the menu. */
  number: number;
  /** Its place in that menu, or the entry of a table that the constant stands in. */
  entry?: number;
  size?: number;
  text: string;
}

/** Every choice of an operation, an `a` and a `b` is one edit. */
export interface Family {
  /** Where a reader would see the edit. */
  site: Site;
  /** Where it acts, if not there alone. */
  sites?: Site[];
  use: (typeof USES)[number];
  jump?: number;
  /** The value that a jump gives. */
  extra?: number;
  /** For a statement that becomes the body of an `if`: that condition's value. */
  condition?: Site;
  /** For a condition of several clauses: those before the last, as a family of one, and whether they are joined by `||`. */
  first?: { clause: Family; isEither: boolean };
  /** For an edit that always decides one way: the same with one exception. */
  sometimes?: Family;
  /** It is put together from terms. There are so many such that one may mend a few games by luck. */
  isMadeUp?: boolean;
  /** It is seldom what the student meant, so it is tried last. */
  isFarFetched?: boolean;
  operations: readonly Operation[];
  as: Operand[];
  bs: Operand[];
  patch(operation: Operation, a: Operand, b: Operand): Replacement[];
}

export interface Edit {
  family: Family;
  member: number;
}

export function constant(number: number, text = String(number)): Operand {
  return { kind: 'constant', number, text };
}

export const UNUSED = [constant(0)];
export const ALWAYS = { operations: ['a'], as: [constant(1)], bs: UNUSED } satisfies Partial<Family>;

export function sizeOf({ operations, as, bs }: Family): number {
  return operations.length * as.length * bs.length;
}

export function sitesOf({ site, sites = [site] }: Family): Site[] {
  return sites;
}

/** A family of just one edit. */
export function familyOf({ family, member }: Edit): Family {
  const { operations, as, bs } = family;
  const operands = Math.floor(member / operations.length);
  const nth = <Item>(items: readonly Item[], index: number): Item[] => items.slice(index % items.length).slice(0, 1);
  const choice = {
    operations: nth(operations, member),
    as: nth(as, Math.floor(operands / bs.length)),
    bs: nth(bs, operands),
  };
  return { ...family, ...choice };
}

export function replacementsOf(edit: Edit): Replacement[] {
  const {
    operations: [operation],
    as: [a],
    bs: [b],
    patch,
  } = familyOf(edit);
  return operation && a && b ? patch(operation, a, b) : [];
}

/** As native/edit-search.c reads it. */
export function familyText(family: Family): string {
  const list = <Item>(items: readonly Item[], text: (item: Item) => string | number): string =>
    `${items.length} ${items.map(text).join(' ')}`;
  const operand = ({ kind, number, entry = 0, size = 0 }: Operand): string =>
    `${KINDS.indexOf(kind)} ${number} ${entry} ${size}`;
  return [
    USES.indexOf(family.use),
    family.jump ?? 0,
    family.extra ?? 0,
    family.condition?.id ?? -1,
    list(sitesOf(family), ({ id }) => id),
    list(family.operations, (operation) => OPERATIONS.indexOf(operation)),
    list(family.as, operand),
    list(family.bs, operand),
    family.first ? `1 ${Number(family.first.isEither)} ${familyText(family.first.clause)}` : 0,
  ].join(' ');
}

/** The numbers for which this one is an easy slip. */
export function near(value: number): Operand[] {
  return [value - 1, value + 1, -value, value - 2, value + 2, value * 10, value / 10, value * 2, value / 2]
    .filter((other) => Number.isInteger(other) && other !== value && Math.abs(other) < 2 ** 31)
    .map((other) => constant(other));
}

/** The members of a family that are written as those of `model` are. */
export function narrowedTo(model: Family, family: Family): Family {
  const shared = (own: Operand[], theirs: Operand[]): Operand[] =>
    own.filter(({ text }) => theirs.some((one) => one.text === text));
  const operations = family.operations.filter((one) => family.use === model.use && model.operations.includes(one));
  return { ...family, operations, as: shared(family.as, model.as), bs: shared(family.bs, model.bs) };
}
