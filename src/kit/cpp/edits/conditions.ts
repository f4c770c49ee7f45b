// The conditions under which a decision may have been meant to be made.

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

/** Tests of one term, against nothing or a constant; or else comparisons of two terms, of which there are far more. */
export function conditionally(decision: Decision, palette: Palette, terms: 1 | 2): Family[] {
  return [...palette.at(decision.site).classes].flatMap(([type, { terms: as, constants }]): Family[] => {
    if (type === 'bool') return terms === 1 ? [under(decision, { operations: ['a', '!a'], as, bs: UNUSED })] : [];
    const ordering: Operation[] = type !== 'int' ? [] : terms === 1 ? ['<', '>=', '>', '<='] : ['<', '<='];
    return [under(decision, { operations: ['==', '!=', ...ordering], as, bs: terms === 1 ? constants : as })];
  });
}

/** Two clauses, as guards mostly have them: a yes or no and then a further test, or two values of one term. */
export function doublyConditionally(decision: Decision, palette: Palette): Family[] {
  const { classes } = palette.at(decision.site);
  const flags = classes.get('bool')?.terms ?? [];
  const compared = [...classes].flatMap(([type, { terms, constants }]): Clauses[] => {
    const as = type === 'int' ? terms.filter(({ text }) => text.endsWith(')')) : terms;
    return type === 'bool' ? [] : [{ operations: ['==', '!='], as, bs: constants }];
  });
  const further: Clauses[] = [{ operations: ['a', '!a'], as: flags, bs: UNUSED }, ...compared];
  const afterFlag = flags.flatMap((a) =>
    (['a', '!a'] as const).flatMap((operation) =>
      [false, true].flatMap((isEither) =>
        further.map((second) => after({ operation, a, b: constant(0) }, isEither, decision, second)),
      ),
    ),
  );
  const ofOneTerm = compared.flatMap(({ as, bs }) =>
    as.flatMap((a) =>
      bs.flatMap((b, index) =>
        (['==', '!='] as const).map((operation) =>
          after({ operation, a, b }, operation === '==', decision, {
            operations: [operation],
            as: [a],
            bs: bs.slice(index + 1),
          }),
        ),
      ),
    ),
  );
  return [...ofOneTerm, ...afterFlag];
}

function under(decision: Decision, clauses: Clauses): Family {
  const patch: Family['patch'] = (operation, a, b) => decision.patch((value) => textOf({ operation, a, b }, value));
  return { ...decision, ...clauses, isMadeUp: true, patch };
}

function after(first: Clause, isEither: boolean, decision: Decision, second: Clauses): Family {
  const clause = under(decision, { operations: [first.operation], as: [first.a], bs: [first.b] });
  const patch: Family['patch'] = (operation, a, b) =>
    decision.patch((value) =>
      [first, { operation, a, b }].map((one) => textOf(one, value)).join(isEither === value ? ' || ' : ' && '),
    );
  return { ...under(decision, second), isFarFetched: true, first: { clause, isEither }, patch };
}

/** The clause if `value` is true, and its opposite if not. */
function textOf({ operation, a, b }: Clause, value: boolean): string {
  if (operation === 'a' || operation === '!a') return `${value === (operation === 'a') ? '' : '!'}${asOperand(a.text)}`;
  return `${asOperand(a.text)} ${value ? operation : OPPOSITES[operation]} ${asOperand(b.text)}`;
}
