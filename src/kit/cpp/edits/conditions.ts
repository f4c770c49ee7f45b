// The conditions under which a decision may have been meant to be made.

import { combinations } from 'es-toolkit';
import type { Decision } from './additions.ts';
import type { Palette } from './operands.ts';
import { asOperand } from './patch.ts';
import { constant, type Family, type Operand, type Operation, UNUSED } from './rules.ts';

/** Every choice of an operation, an `a` and a `b` is one clause. */
type Clauses = Pick<Family, 'operations' | 'as' | 'bs'>;

interface Clause {
  operation: Operation;
  a: Operand;
  b: Operand;
}

const OPPOSITES: Partial<Record<Operation, string>> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
};
/** Clauses multiply, so a long condition is made of only so many of each. */
const MOST_FLAGS = 60;
const MOST_VALUES = 24;

/** Tests of one term, against nothing or a constant; or else comparisons of two terms, of which there are far more. */
export function conditionally(decision: Decision, palette: Palette, terms: 1 | 2): Family[] {
  return [...palette.at(decision.site).classes].flatMap(([type, { terms: as, constants }]): Family[] => {
    if (type === 'bool') return terms === 1 ? [under(decision, { operations: ['a', '!a'], as, bs: UNUSED })] : [];
    const ordering: Operation[] = type !== 'int' ? [] : terms === 1 ? ['<', '>=', '>', '<='] : ['<', '<='];
    return [under(decision, { operations: ['==', '!=', ...ordering], as, bs: terms === 1 ? constants : as })];
  });
}

/** As guards mostly have them: two or three values of one term, or a yes or no and then a further test. */
export function withSeveralClauses(decision: Decision, palette: Palette): Family[] {
  const { classes } = palette.at(decision.site);
  const flags = classes.get('bool')?.terms.slice(0, MOST_FLAGS) ?? [];
  const compared = [...classes].flatMap(([type, { terms, constants }]): Clauses[] => {
    const as = type === 'int' ? terms.filter(({ text }) => text.endsWith(')')) : terms;
    return type === 'bool' ? [] : [{ operations: ['==', '!='], as, bs: constants.slice(0, MOST_VALUES) }];
  });
  const afterFlag = (last: Clauses): Family[] =>
    flags.flatMap((a) =>
      (['a', '!a'] as const).flatMap((operation) =>
        [false, true].map((isEither) => under(decision, last, [{ operation, a, b: constant(0) }], isEither)),
      ),
    );
  const ofOneTerm = (size: number): Family[] =>
    compared.flatMap(({ as, bs }) =>
      as.flatMap((a) =>
        combinations(bs, size - 1).flatMap((values) =>
          (['==', '!='] as const).map((operation) => {
            const last = { operations: [operation], as: [a], bs: bs.slice(bs.indexOf(values.at(-1) as Operand) + 1) };
            return under(
              decision,
              last,
              values.map((b) => ({ operation, a, b })),
              operation === '==',
            );
          }),
        ),
      ),
    );
  return [
    ...ofOneTerm(2),
    ...afterFlag({ operations: ['a', '!a'], as: flags, bs: UNUSED }),
    ...ofOneTerm(3),
    ...compared.flatMap(afterFlag),
  ];
}

function under(decision: Decision, last: Clauses, earlier: Clause[] = [], isEither = false): Family {
  const patch: Family['patch'] = (operation, a, b) =>
    decision.patch((value) =>
      [...earlier, { operation, a, b }].map((one) => textOf(one, value)).join(isEither === value ? ' || ' : ' && '),
    );
  const before = earlier.at(-1);
  const clause =
    before &&
    under(decision, { operations: [before.operation], as: [before.a], bs: [before.b] }, earlier.slice(0, -1), isEither);
  return { ...decision, ...last, isMadeUp: true, first: clause && { clause, isEither }, patch };
}

/** The clause if `value` is true, and its opposite if not. */
function textOf({ operation, a, b }: Clause, value: boolean): string {
  if (operation === 'a' || operation === '!a') return `${value === (operation === 'a') ? '' : '!'}${asOperand(a.text)}`;
  return `${asOperand(a.text)} ${value ? operation : OPPOSITES[operation]} ${asOperand(b.text)}`;
}
