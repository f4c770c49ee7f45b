// Edits that change what is written: another operator, name or number, or a `&`.

import { partition } from 'es-toolkit';
import { classOf, literalIn } from '../source/declarations.ts';
import { child, descendants, namedChildren, operatorOf, textOf, withoutParentheses } from '../source/syntax.ts';
import { COMPARISONS } from '../source/types.ts';
import { storeOf, withOperator } from './alternatives.ts';
import { isLvalue, isTest } from './contexts.ts';
import { otherConstants, otherEntries } from './definitions.ts';
import { LABELS } from './instrument.ts';
import type { Operands, Palette } from './operands.ts';
import { asOperand, inserting, replacing, substituting } from './patch.ts';
import { ALWAYS, constant, type Family, JUMPS, near, type Operand, type Operation, UNUSED } from './rules.ts';
import type { Site } from './sites.ts';

const ARITHMETIC = ['+', '-', '*', '/', '%'];
const STORES: Record<string, Operation> = { '=': 'b', '+=': '+', '-=': '-' };

export function changesAt(site: Site, palette: Palette): Family[] {
  if (site.kind === 'copy') return [asReference(site, palette)];
  if (site.kind === 'choice') return [...otherCopies(site, palette), ...otherStores(site, palette)];
  if (site.kind !== 'value') return [];
  return [otherOperators, otherValues, otherConstants, otherEntries, otherLabels].flatMap((edits) =>
    edits(site, palette),
  );
}

function lastValueOf(site: Site): Operand {
  return { kind: 'last', number: site.id, text: textOf(site.node) };
}

function otherOperators(site: Site, palette: Palette): Family[] {
  const { node } = site;
  const operand = (field: string): Operand[] => {
    const tapped = palette.valueSite(withoutParentheses(child(node, field) ?? node));
    return tapped && tapped !== site ? [lastValueOf(tapped)] : [];
  };
  const operator = operatorOf(node);
  const basis = { site, use: 'replace', as: operand('left'), bs: operand('right') } as const;
  const keeping = (kept: Operand): ReturnType<Family['patch']> => [substituting(node, kept.text)];
  if (node.type === 'unary_expression')
    return [{ ...basis, operations: ['a'], as: operand('argument'), bs: UNUSED, patch: (_, a) => keeping(a) }];
  const group = node.type === 'binary_expression' && [ARITHMETIC, COMPARISONS].find((one) => one.includes(operator));
  if (!group) return [];
  const operations = group.filter((other) => other !== operator) as Operation[];
  const swapped: Family = { ...basis, operations, patch: (operation) => [withOperator(node, operation)] };
  if (group === COMPARISONS) return [swapped];
  return [swapped, { ...basis, operations: ['a', 'b'], patch: (kept, a, b) => keeping(kept === 'a' ? a : b) }];
}

function otherValues(site: Site, palette: Palette): Family[] {
  const { node } = site;
  const type = classOf(palette.plan.source.typeOf(node));
  const own = [lastValueOf(site)];
  const basis = { site, use: 'replace', bs: UNUSED } as const;
  const text = asOperand(textOf(node));
  const families: Family[] = [];
  if (isTest(node) || type === 'bool')
    families.push({ ...basis, operations: ['!a'], as: own, patch: () => [replacing(node, `!${text}`)] });
  if (/^(binary|unary)_expression$/.test(node.type)) return families;
  const { classes } = palette.at(site);
  const { terms = [], constants = [] } = classes.get(type ?? '') ?? {};
  const literal = type === 'int' ? literalIn(textOf(node))?.value : undefined;
  const fixed = [...(literal === undefined ? [] : near(literal)), ...constants];
  // Like for like comes first. A variable of another type may be there by mistake, since C++ converts it silently.
  const isFixed = literalIn(textOf(node)) !== undefined || palette.plan.source.constantOf(node) !== undefined;
  const foreign = isFixed || !isLvalue(node) ? [] : numbersBut(type, palette.at(site)).flatMap((one) => one.terms);
  const replacedBy = (others: Operand[], isFarFetched: boolean): Family => ({
    ...basis,
    isFarFetched,
    operations: ['a'],
    as: others.filter((other) => other.text !== textOf(node)),
    patch: (_, a) => [substituting(node, a.text)],
  });
  const isAlike = ({ text }: Operand): boolean =>
    !isFixed && asOperand(text) === text && text.endsWith(')') === textOf(node).endsWith(')');
  const [alike, unlike] = partition([...terms, ...foreign], isAlike);
  // Of a number or a pointer that is used as a flag, only another name can be the slip.
  if (isTest(node) && type !== 'bool') return isFixed ? families : [...families, replacedBy(alike, false)];
  // A digit in the place of a named number is no slip of the pen.
  const [close, distant] = partition(fixed, ({ text }) => literal === undefined || literalIn(text) !== undefined);
  families.push(
    replacedBy(isFixed ? close : alike, false),
    { ...replacedBy(isFixed ? distant : [], false), isMadeUp: true },
    replacedBy([...unlike, ...(isFixed ? [] : fixed)], true),
  );
  if (type !== 'int' || literal !== undefined) return families;
  return [
    ...families,
    {
      ...basis,
      operations: ['+', '-'],
      as: own,
      bs: [constant(1)],
      patch: (sign) => [substituting(node, `${text} ${sign} 1`)],
    },
    { ...basis, operations: ['-a'], as: own, patch: () => [substituting(node, `-${text}`)] },
  ];
}

/** The other classes that convert to and from a type. */
export function numbersBut(type: string | undefined, { classes }: Operands): { terms: Operand[]; places: Operand[] }[] {
  return type?.endsWith('*')
    ? []
    : [...classes].flatMap(([other, own]) => (other === type || other.endsWith('*') ? [] : own));
}

/** A `case` for a value that the switch lacks, in place of one that it has. */
function otherLabels(site: Site, palette: Palette): Family[] {
  const { source } = palette.plan;
  const statement = site.node.parent?.parent;
  if (statement?.type !== 'switch_statement') return [];
  const labels = namedChildren(child(statement, 'body')).flatMap((arm) => {
    const node = child(arm, 'value');
    const value = node && (source.constantOf(node) ?? literalIn(textOf(node)))?.value;
    return node && value !== undefined ? [{ node, value }] : [];
  });
  const { constants = [] } = palette.at(site).classes.get(source.typeOf(site.node) ?? '') ?? {};
  const as = constants.filter(({ number }) => !labels.some(({ value }) => value === number));
  return labels.map(({ node, value }) => ({
    site,
    use: 'swap',
    operations: ['a'],
    as,
    bs: [constant(value)],
    patch: (_, a) => [replacing(node, a.text)],
  }));
}

function otherCopies(site: Site, { isIncluded }: Palette): Family[] {
  return site.alternatives.flatMap(({ replacement }, index): Family[] =>
    replacement && isIncluded(LABELS.alternative(site, index))
      ? [{ site, use: 'jump', jump: JUMPS.alternative + index, ...ALWAYS, patch: () => [replacement] }]
      : [],
  );
}

function otherStores(site: Site, palette: Palette): Family[] {
  const store = storeOf(site.node, palette.plan.source);
  if (!store || !palette.isIncluded(LABELS.alternative(site, 0))) return [];
  const { target, operator, value, type } = store;
  const alike = palette.at(site).classes.get(classOf(type) ?? '')?.places ?? [];
  const places = [...alike, ...numbersBut(classOf(type), palette.at(site)).flatMap((one) => one.places)];
  const basis = { site, use: 'store', jump: JUMPS.alternative, bs: UNUSED } as const;
  const patch: Family['patch'] = (operation, a) => [
    replacing(site.node, storeText(a.kind === 'place' ? a.text : target, operation, value)),
  ];
  const own = STORES[operator] as Operation;
  const operations = classOf(type) === 'int' ? Object.values(STORES).filter((other) => other !== own) : [];
  return [
    { ...basis, operations, as: UNUSED, patch },
    { ...basis, operations: [own], as: places.filter(({ text }) => text !== target), patch },
  ];
}

export function storeText(target: string, operation: Operation, value: string): string {
  if (operation === 'b' || operation === '!a') return `${target} = ${operation === 'b' ? value : `!${target}`}`;
  return value === '1' ? `${target}${operation}${operation}` : `${target} ${operation}= ${value}`;
}

/** A parameter changes in every prototype too. */
function asReference(site: Site, { plan }: Palette): Family {
  const variable = site.copied?.variable;
  const place = variable ? site.function.parameters.indexOf(variable) : -1;
  const declarations = plan.source.known.functions.filter(({ name }) => name === site.function.name);
  const variables = place < 0 ? [variable] : declarations.map(({ parameters }) => parameters[place]);
  const replacements = variables.flatMap((one) => {
    const isNamed = one && descendants(one.nameNode).some(({ type }) => type === 'identifier');
    return one ? [inserting(one.node, isNamed ? one.nameNode.start : one.node.end, '&')] : [];
  });
  return { site, use: 'jump', ...ALWAYS, patch: () => replacements };
}
