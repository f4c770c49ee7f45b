import type { Variable } from '../source/declarations.ts';

/** An expression that can be assigned to, one that can only be read, or a statement. */
export interface Term {
  text: string;
  kind: 'place' | 'value' | 'statement';
  type: string;
  variables: Variable[];
  /** The type of the `BLANK` in it, if there is one. */
  blank?: string;
}

/** In a call, the argument that is chosen when an edit runs. */
export const BLANK = 'grade_forced';

export function termOf(variable: Variable): Term {
  const { name, type, isConstant } = variable;
  return { text: name, type, kind: isConstant ? 'value' : 'place', variables: [variable] };
}

export function joined(parts: Term[], text: string, type: string): Term {
  return { text, type, kind: 'value', variables: parts.flatMap(({ variables }) => variables) };
}

export function lastName(text: string): string {
  return /\w*$/.exec(text)?.[0] ?? '';
}
