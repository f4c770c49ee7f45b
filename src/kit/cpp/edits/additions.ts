// Edits that put in what was left out, or take out what is too much: a statement, a jump, a clause of a condition.

import { partition } from 'es-toolkit';
import { classOf, isLogical, scalarSize } from '../source/declarations.ts';
import { child, namedChildren, type SyntaxNode, textOf } from '../source/syntax.ts';
import { numbersBut, storeText } from './changes.ts';
import { isTest, isWholeTest, jumpsFrom } from './contexts.ts';
import type { Palette } from './operands.ts';
import { asOperand, inserting, type Replacement, replacing, substituting } from './patch.ts';
import { ALWAYS, constant, type Family, JUMPS, type Operand, type Operation, UNUSED } from './rules.ts';
import { isBody, type Site } from './sites.ts';
import { BLANK } from './terms.ts';

/** Something that the program could do at a site, either always or only under some condition. */
export interface Decision extends Pick<Family, 'site' | 'use' | 'jump' | 'extra'> {
  /** The value of the condition under which it is done. */
  actsOn: boolean;
  /** `holds(true)` is the condition's text, and `holds(false)` its opposite. Nothing for "always". */
  patch(holds: ((value: boolean) => string) | undefined): Replacement[];
}

/** A way to put a statement in. */
interface Placement extends Pick<Family, 'sites' | 'condition'> {
  put(text: string): Replacement[];
}

const MOST_FLIPS = 30;
const TURNS = Array.from({ length: MOST_FLIPS }, (_, index) => constant(index + 1));

export function decisionsAt(site: Site, palette: Palette): Decision[] {
  if (site.kind === 'before' || site.kind === 'after')
    return [...verdictAt(site), ...jumpsAt(site, palette), ...skipping(site)];
  const { node } = site;
  const isAfter = site.kind === 'value';
  if (!(isAfter ? isTest(node) : site.kind === 'choice' && isWholeTest(node))) return [];
  const own = isLogical(node) ? `(${textOf(node)})` : textOf(node);
  return [false, true].map((result): Decision => {
    const joined = (clause: string): string => {
      const added = !result && clause.includes('||') ? asOperand(clause) : clause;
      return (isAfter ? [own, added] : [added, own]).join(result ? ' || ' : ' && ');
    };
    const actsOn = result || !isAfter;
    const patch: Decision['patch'] = (holds) => [
      substituting(node, holds ? joined(holds(result === actsOn)) : String(Number(result))),
    ];
    return {
      site,
      actsOn,
      patch,
      ...(isAfter ? { use: result ? 'or' : 'and' } : { use: 'jump', extra: Number(result) }),
    };
  });
}

/** At the end of a `bool` function that lacks its return, the condition is itself what is returned. */
function verdictAt(site: Site): Decision[] {
  const { type, body } = site.function;
  if (site.kind !== 'after' || site.node !== body || type !== 'bool') return [];
  const patch: Decision['patch'] = (holds) => insertion(site, `return ${holds?.(true) ?? 'true'};`);
  return [{ site, use: 'return', jump: JUMPS.return, actsOn: true, patch }];
}

function jumpsOf(site: Site, { plan }: Palette): { jump: number; text: string; extra: number }[] {
  const { type, isReference } = site.function;
  const inside = site.kind === 'before' || isBody(site.node) ? site.node.parent : site.node;
  const isScalar = scalarSize(plan.source.known, type) !== undefined && !isReference;
  const values =
    type === 'bool' ? ['false', 'true'] : classOf(type) === 'int' ? ['0', '-1'] : type.endsWith('*') ? ['0'] : [];
  return [
    ...jumpsFrom(inside).map((word) => ({ jump: JUMPS[word], text: `${word};`, extra: 0 })),
    ...(type === 'void' ? [{ jump: JUMPS.return, text: 'return;', extra: 0 }] : []),
    ...(isScalar ? values : []).map((value) => ({
      jump: JUMPS.return,
      text: `return ${value};`,
      extra: Number(value === 'true' || value.replace('false', '0')),
    })),
  ];
}

function jumpsAt(site: Site, palette: Palette): Decision[] {
  return jumpsOf(site, palette).map(({ jump, text, extra }) => ({
    site,
    use: 'jump',
    jump,
    extra,
    actsOn: true,
    patch: (holds) => insertion(site, holds ? `if (${holds(true)}) ${text}` : text),
  }));
}

function skipping(site: Site): Decision[] {
  const { node } = site;
  if (site.kind !== 'before' || node.type === 'declaration') return [];
  const patch: Decision['patch'] = (holds) =>
    holds ? around(node, `if (${holds(false)}) `, '') : [replacing(node, isBody(node) ? '{}' : '')];
  return [{ site, use: 'jump', jump: JUMPS.skip, actsOn: true, patch }];
}

export function always(decision: Decision): Family {
  const as = [constant(Number(decision.actsOn))];
  return {
    ...decision,
    operations: ['a'],
    as,
    bs: UNUSED,
    // What a function should return is a guess, though a constant may pass many games.
    isMadeUp: decision.jump === JUMPS.return && decision.site.function.type !== 'void',
    sometimes: flips(decision, true),
    patch: () => decision.patch(undefined),
  };
}

/** No edit of the text: it makes the decision once, or from some time on, to learn whether any condition could help. `isUsual` reverses that. */
export function flips(decision: Decision, isUsual = false): Family {
  return {
    ...decision,
    operations: ['nth', 'from-nth'],
    as: TURNS,
    bs: [constant(Number(decision.actsOn !== isUsual))],
    patch: () => [],
  };
}

/** Statements that are few in number: calls, returns of a term, and a lost `else` or pair of braces. */
export function statementsAt(site: Site, palette: Palette): Family[] {
  if (site.kind !== 'before' && site.kind !== 'after') return [];
  const { statements, classes } = palette.at(site);
  const { type, isReference } = site.function;
  const { terms = [], constants = [] } = (!isReference && classes.get(classOf(type) ?? '')) || {};
  const returned = [...constants, ...terms];
  const inserted = placements(site, palette).flatMap(({ put, ...where }): Family[] => {
    const basis = { site, ...where, isMadeUp: true, operations: ['a'], bs: UNUSED } as const;
    return [
      ...[...statements].map(([blank, as]): Family => {
        const own = classes.get(blank);
        const bs = own ? [...own.constants, ...own.terms] : UNUSED;
        return { ...basis, use: 'evaluate', as, bs, patch: (_, a, b) => put(a.text.replace(BLANK, () => b.text)) };
      }),
      { ...basis, use: 'return', jump: JUMPS.return, as: returned, patch: (_, a) => put(`return ${a.text};`) },
      // Elsewhere a jump is a decision.
      ...(where.condition ? jumpsOf(site, palette) : []).map(
        ({ jump, text, extra }): Family => ({
          site,
          ...where,
          use: 'jump',
          jump,
          extra,
          ...ALWAYS,
          patch: () => put(text),
        }),
      ),
    ];
  });
  return [...inserted, ...underEarlierIf(site, palette)];
}

/** Where the body of an `if` is indented like the `if` itself, the true body may be what is missing. */
function placements(site: Site, palette: Palette): Placement[] {
  const usual = { put: (text: string): Replacement[] => insertion(site, text) };
  const [condition, body] = [plainCondition(site.node, palette), child(site.node, 'consequence')];
  if (
    site.kind !== 'before' ||
    !condition ||
    !body ||
    body.line === site.node.line ||
    indentOf(body) > indentOf(site.node)
  )
    return [usual];
  const sites = palette.plan.sites.filter(({ kind, node }) => kind === 'before' && node === body);
  const put = (text: string): Replacement[] => [inserting(body, previousOf(body)?.end ?? body.start, ` ${text}`)];
  return sites.length > 0 ? [{ sites, condition, put }, usual] : [usual];
}

function plainCondition(node: SyntaxNode | undefined, palette: Palette): Site | undefined {
  const isPlain = node?.type === 'if_statement' && !child(node, 'alternative');
  return isPlain ? palette.valueSite(child(child(node, 'condition'), 'value')) : undefined;
}

function indentOf({ file, start }: SyntaxNode): number {
  return /^[ \t]*/.exec(file.code.slice(file.code.lastIndexOf('\n', start) + 1, start))?.[0].length ?? 0;
}

/** The statement as the `else` of the `if` before it, or as the end of that `if`'s body. */
function underEarlierIf(site: Site, palette: Palette): Family[] {
  const { node } = site;
  const earlier = site.kind === 'before' && node.type !== 'declaration' ? previousOf(node) : undefined;
  const [tapped, body] = [plainCondition(earlier, palette), child(earlier, 'consequence')];
  if (!tapped || !body) return [];
  const as: Operand[] = [{ kind: 'last', number: tapped.id, text: '' }];
  const braces = [inserting(body, body.start, '{ '), inserting(node, node.end, ' }')];
  const patch = (operation: Operation): Replacement[] =>
    operation === 'a' ? [inserting(node, node.start, 'else ')] : braces;
  return [{ site, use: 'jump', jump: JUMPS.skip, operations: ['a', '!a'], as, bs: UNUSED, patch }];
}

/** Of a constant, a step or a plain variable; or else of any other term, of which there are far more. */
export function assignmentsAt(site: Site, palette: Palette, terms: 1 | 2): Family[] {
  if (site.kind !== 'before' && site.kind !== 'after') return [];
  return placements(site, palette).flatMap(({ put, ...where }) => {
    const patch: Family['patch'] = (operation, a, b) => put(`${storeText(a.text, operation, b.text)};`);
    return [...palette.at(site).classes].flatMap(([type, { places, constants, terms: all }]): Family[] => {
      const basis = { site, ...where, isMadeUp: true, use: 'assign', as: places, patch } as const;
      const [variables, others] = partition(all, ({ text }) => /^\w+$/.test(text));
      // An enum or a character is often kept in an int.
      const smaller =
        type === 'int'
          ? numbersBut(type, palette.at(site))
              .flatMap((one) => one.terms)
              .filter(({ text }) => /^\w+$/.test(text))
          : [];
      const steps = terms === 1 ? constants.filter(({ number }) => number > 0) : variables;
      return [
        { ...basis, operations: ['b'], bs: terms === 1 ? [...constants, ...variables, ...smaller] : others },
        { ...basis, operations: ['+', '-'], bs: type === 'int' ? steps : [] },
        { ...basis, operations: ['!a'], bs: /^(bool|int)$/.test(type) && terms === 1 ? UNUSED : [] },
      ];
    });
  });
}

/** The statements on either side of a gap. */
export function neighboursOf({ kind, node }: Site): string[] {
  if (kind === 'before') return [previousOf(node), node].map(textOf);
  return kind === 'after' ? [textOf(namedChildren(node).at(-1))] : [];
}

function previousOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.parent?.children[node.parent.children.indexOf(node) - 1];
}

/** The statement goes at the end of what comes before, so that no line moves. */
function insertion({ kind, node }: Site, text: string): Replacement[] {
  const isSequence = kind === 'after' && /^(compound|case)_statement$/.test(node.type);
  if (!isSequence && isBody(node))
    return kind === 'before' ? around(node, `${text} `, '') : around(node, '', ` ${text}`);
  const last = node.type === 'case_statement' ? node.children.at(-1) : (namedChildren(node).at(-1) ?? node.children[0]);
  return [inserting(node, (isSequence ? last : previousOf(node))?.end ?? node.start, ` ${text}`)];
}

function around(node: SyntaxNode, before: string, after: string): Replacement[] {
  const [open, close] = isBody(node) ? ['{ ', ' }'] : ['', ''];
  return [inserting(node, node.start, open + before), inserting(node, node.end, after + close)];
}
