// Writes one copy of the source in which any of thousands of edits can be switched on, so that they share a compile.

import { group } from 'd3-array';
import { type FunctionDeclaration, scalarSize } from '../source/declarations.ts';
import { child, rawText, type SyntaxNode, textOf } from '../source/syntax.ts';
import { isDiscarded, isTest, isWholeTest, jumpsFrom, tableOf } from './contexts.ts';
import type { Menu, MenuTerm } from './menus.ts';
import { JUMPS } from './rules.ts';
import { isBody, type Site, type SitePlan } from './sites.ts';
import { BLANK } from './terms.ts';

/**
 * Each piece of ours is labelled as a file of its own, so that the compiler's errors name the pieces to leave out. A
 * site's label covers the values under it too.
 */
export const LABELS = {
  site: ({ witness }: Site): string => `grade-site-${witness}`,
  alternative: ({ id }: Site, index: number): string => `grade-alternative-${id}-${index}`,
  menu: (id: number): string => `grade-menu-${id}`,
  term: ({ menu, entry }: MenuTerm): string => `grade-term-${menu}-${entry}`,
};

export type IsIncluded = (label: string) => boolean;

/** The instrumented text of each root, in order. With nothing included, it only records what runs. */
export function instrument({ source, sites, menus }: SitePlan, isIncluded: IsIncluded): string[] {
  const sitesOf = group(sites, ({ node }) => node);
  const menuOf = new Map(menus.map((menu) => [menu.node, menu]));
  const copies = sites.filter((site) => site.copied && isIncluded(LABELS.site(site)));
  const renamed = new Map(copies.map((site) => [site.copied?.variable.nameNode, site]));
  const lent = new Map(copies.flatMap((site) => site.copied?.origins.map((origin) => [origin, site] as const) ?? []));
  const siteAt = (node: SyntaxNode, kind: Site['kind']): Site | undefined =>
    sitesOf.get(node)?.find((site) => site.kind === kind);
  const included = (site: Site | undefined): Site | undefined =>
    site && isIncluded(LABELS.site(site)) ? site : undefined;

  const gap = (site: Site | undefined): string => {
    if (!site) return '';
    const inside = site.kind === 'before' || isBody(site.node) ? site.node.parent : site.node;
    const jumps = jumpsFrom(inside).map((word) => `if (grade_jump == ${JUMPS[word]}) ${word};`);
    const returned = returnText(site.function, scalarSize(source.known, site.function.type) !== undefined);
    if (returned) jumps.push(`if (grade_jump == ${JUMPS.return}) ${returned}`);
    return `${label(LABELS.site(site))}if (grade_gap(${site.id})) {${included(site) ? jumps.join(' ') : ''}}`;
  };
  /** What follows a declaration, or opens the body of a function or a range-for. */
  const scopeOpening = (node: SyntaxNode | undefined): string => {
    const aliases = copies.filter((site) => site.node === node).map(aliasText);
    const menu = node && menuOf.get(node);
    return aliases.join('') + (menu && isIncluded(LABELS.menu(menu.id)) ? menuText(menu, isIncluded) : '');
  };
  const spliced = (node: SyntaxNode, piece: (one: SyntaxNode) => string = render): string => {
    let [text, at] = ['', node.start];
    for (const one of node.children) {
      text += node.file.code.slice(at, one.start) + piece(one);
      at = one.end;
    }
    return text + node.file.code.slice(at, node.end);
  };
  const inner = (node: SyntaxNode): string => {
    const after = siteAt(node, 'after');
    if (node.type === 'compound_statement')
      return spliced(node, (one) => (one.type === '}' ? `${gap(after)}}` : render(one)));
    if (node.type === 'case_statement') return spliced(node) + gap(after);
    const counter = node.type === 'for_statement' ? child(node, 'initializer') : undefined;
    // The loop's own variable moves in front of it, where a menu can follow.
    if (counter && menuOf.has(counter))
      return `{${render(counter)} ${spliced(node, (one) => (one === counter ? ';' : render(one)))}}`;
    return spliced(node) + (node.type === 'declaration' ? scopeOpening(node) : '');
  };
  const expression = (node: SyntaxNode, text: string): string => {
    const [value, choice] = [included(siteAt(node, 'value')), siteAt(node, 'choice')];
    const table = value && tableOf(node, source);
    const read = table ? entryText(node, text, table.name) : text;
    const tapped = value ? tapText(value, read, /^(char|bool)$/.test(source.typeOf(node) ?? '')) : text;
    const chosen = choice && (included(choice) || isWholeTest(node)) ? choiceText(choice, tapped, isIncluded) : tapped;
    const lender = lent.get(node);
    return lender ? `(grade_arguments[${lender.id}] = &(${textOf(node)}), ${chosen})` : chosen;
  };
  const render = (node: SyntaxNode): string => {
    const copy = renamed.get(node);
    if (copy) return copy.node.type === 'for_range_loop' ? `&grade_item${copy.id}` : `grade_own${copy.id}`;
    const text = expression(node, node.children.length > 0 ? inner(node) : rawText(node));
    const before = siteAt(node, 'before');
    const guarded = before ? `${gap(before)} ${node.type === 'declaration' ? '' : 'else '}${text}` : text;
    if (!isBody(node) || !sitesOf.has(node)) return opened(node, guarded);
    if (node.type === 'compound_statement') return opened(node, before ? `{${guarded}}` : guarded);
    return opened(node, `{${guarded}${gap(siteAt(node, 'after'))}}`);
  };
  const opened = (node: SyntaxNode, text: string): string => {
    const opening = node.field === 'body' ? scopeOpening(node.parent) : '';
    return opening ? `{${opening}${text}}` : text;
  };
  return source.roots.map((root) => root.file.code.slice(0, root.start) + spliced(root));
}

function label(name: string): string {
  return `\n#line 1 "${name}"\n`;
}

function returnText({ type, node, isReference }: FunctionDeclaration, isScalar: boolean): string | undefined {
  if (type === 'void') return 'return;';
  const stars = /^[\s*]*/.exec(textOf(child(node, 'declarator')))?.[0];
  return isScalar && !isReference ? `return (${textOf(child(node, 'type'))}${stars})grade_forced;` : undefined;
}

function tapText({ id, node }: Site, text: string, isSmall: boolean): string {
  // These would be promoted anyway, and as an int a `char` or a `bool` can give way to any other number.
  const isPromoted = /^(subscript_argument_list|binary_expression)$/.test(node.parent?.type ?? '') && !isTest(node);
  if (isPromoted && isSmall) return `((int)grade_tap(${id}, (long)(${text})))`;
  return isTest(node)
    ? `(!!grade_tap(${id}, !!(${text})))`
    : `((__typeof__(${textOf(node)}))grade_tap(${id}, (long)(${text})))`;
}

function entryText(node: SyntaxNode, text: string, table: string): string {
  return `(*(__typeof__(&${textOf(node)}))grade_table_entry((long)&${text}, (long)${table}, sizeof(${textOf(node)})))`;
}

function choiceText(site: Site, text: string, isIncluded: IsIncluded): string {
  const { node, id } = site;
  const cast = isTest(node) ? '!!' : isDiscarded(node) ? '(void)' : '';
  const options = site.alternatives.flatMap(({ code }, index) => {
    const name = LABELS.alternative(site, index);
    return isIncluded(name) ? [{ jump: JUMPS.alternative + index, code: `${label(name)}${cast}(${code})` }] : [];
  });
  const last = isWholeTest(node) ? '!!grade_forced' : options.pop()?.code;
  if (!last) return text;
  const chosen = options.map(({ jump, code }) => `grade_jump == ${jump} ? ${code} : `).join('') + last;
  const own = label(LABELS.site(site));
  return `(${own}grade_gap(${id}) ? (${chosen}) :${own}${cast}(${text}))`;
}

function aliasText(site: Site): string {
  const { id, node, copied } = site;
  const own = `grade_own${id}`;
  const fromRange = `auto ${own} = grade_item${id}; grade_arguments[${id}] = &grade_item${id};`;
  const alias = `auto &${copied?.variable.name} = grade_gap(${id}) ? *(decltype(&${own}))grade_arguments[${id}] : ${own};`;
  return label(LABELS.site(site)) + (node.type === 'for_range_loop' ? fromRange : '') + alias;
}

function menuText({ id, node, terms }: Menu, isIncluded: IsIncluded): string {
  const cases = terms.flatMap((term) => {
    if (term.entry === undefined || !isIncluded(LABELS.term(term))) return [];
    const isCast = term.blank && !node.file.path.endsWith('.c');
    const body = {
      place: `return (long)&(${term.text});`,
      value: `return (long)(${term.text});`,
      statement: `${isCast ? term.text.replace(BLANK, 'grade_argument()') : term.text} break;`,
    };
    return `${label(LABELS.term(term))}case ${term.entry}: ${body[term.kind]}`;
  });
  if (cases.length === 0) return '';
  const own = label(LABELS.menu(id));
  return `${own}GRADE_MENU(${id}) { switch (grade_entry) {${cases.join('')}${own}} return 0; } GRADE_OFFER(${id})\n`;
}
