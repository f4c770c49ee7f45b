import { group, rollup } from 'd3-array';
import { countBy, memoize, sortBy, uniqBy } from 'es-toolkit';
import { classOf, isDeclaredBefore, literalIn, scalarSize } from '../source/declarations.ts';
import { descendants, type SyntaxNode, textOf } from '../source/syntax.ts';
import { type IsIncluded, LABELS } from './instrument.ts';
import { type Menu, type MenuTerm, termsOf } from './menus.ts';
import { constant, type Operand } from './rules.ts';
import type { Site, SitePlan } from './sites.ts';

/** What an edit at one site can read, write and run. */
export interface Operands {
  /** By class of type: the terms, the places among them, and the constants. */
  classes: Map<string, { terms: Operand[]; places: Operand[]; constants: Operand[] }>;
  /** By the class of their blank; '' for those that have none. */
  statements: Map<string, Operand[]>;
}

/** A built program's sites, and the operands at each. */
export class Palette {
  readonly plan: SitePlan;
  readonly isIncluded: IsIncluded;
  readonly #literals: { type: string; operand: Operand }[];
  readonly #uses: Record<string, number>;
  readonly #values: Map<SyntaxNode, Site>;

  /** `literals` are those that the game itself uses, as C writes them: a slip may have replaced the only one. */
  constructor(plan: SitePlan, isIncluded: IsIncluded, literals: string[]) {
    const own = plan.source.roots
      .flatMap((root) => descendants(root))
      .filter(({ type }) => /^(number|char)_literal$/.test(type));
    this.#uses = countBy(
      plan.sites.filter(({ node }) => node.type === 'identifier'),
      ({ node }) => textOf(node),
    );
    this.plan = plan;
    this.isIncluded = isIncluded;
    this.#literals = ['0', '1', '-1', 'false', 'true', ...own.map(textOf), ...literals].flatMap((text) => {
      const read = literalIn(text);
      return read ? [{ type: read.type, operand: constant(read.value, text) }] : [];
    });
    this.#values = new Map(plan.sites.flatMap((site) => (site.kind === 'value' ? [[site.node, site]] : [])));
  }

  valueSite(node: SyntaxNode | undefined): Site | undefined {
    const site = node && this.#values.get(node);
    return site && this.isIncluded(LABELS.site(site)) ? site : undefined;
  }

  valueSites(): Site[] {
    return [...this.#values.keys()].flatMap((node) => this.valueSite(node) ?? []);
  }

  at({ menu }: Site): Operands {
    return this.#ofMenu(menu);
  }

  readonly #ofMenu = memoize((menu: Menu | undefined): Operands => {
    const { source } = this.plan;
    const terms = termsOf(menu, source).filter(
      (term) =>
        term.entry !== undefined && this.isIncluded(LABELS.term(term)) && this.isIncluded(LABELS.menu(term.menu)),
    );
    const operandOf = ({ kind, menu: number, entry, type, text }: MenuTerm): Operand => ({
      kind: kind === 'place' ? 'place' : 'value',
      number,
      entry,
      size: scalarSize(source.known, type),
      text,
    });
    // Of two names for one value, the one that is used less was more likely in what is missing.
    const named = sortBy(source.known.constants, [({ name }) => this.#uses[name] ?? 0])
      .filter(({ node }) => menu && isDeclaredBefore(node, menu.node))
      .map(({ type, value, name }) => ({
        type,
        operand: constant(value, source.known.enums.has(type) ? qualified(name, menu) : name),
      }));
    const constants = group([...named, ...this.#literals], ({ type }) => type);
    const scalars = group(
      terms.filter(({ kind }) => kind !== 'statement'),
      ({ type }) => classOf(type) ?? '',
    );
    const classes = [...new Set([...constants.keys(), ...scalars.keys()])].map((type) => {
      const own = scalars.get(type)?.map(operandOf) ?? [];
      const values = type.endsWith('*') ? UNSET_POINTER : (constants.get(type)?.map(({ operand }) => operand) ?? []);
      const places = own.filter(({ kind }) => kind === 'place');
      return [type, { terms: own, places, constants: uniqBy(values, ({ number }) => number) }] as const;
    });
    const statements = rollup(
      terms.filter(({ kind }) => kind === 'statement'),
      (alike) => alike.map(operandOf),
      ({ blank }) => classOf(blank) ?? '',
    );
    return { classes: new Map(classes), statements };
  });
}

const UNSET_POINTER = [constant(0)];

/** `left` and `right` are ambiguous wherever `std` is in use. */
function qualified(name: string, menu: Menu | undefined): string {
  return /^(left|right)$/.test(name) && !menu?.node.file.path.endsWith('.c') ? `::${name}` : name;
}
