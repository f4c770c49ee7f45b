import type { Lexeme, Syntax } from '../../../kit/runs/lexer.ts';

const BEFORE_STATEMENT = /^([;{}):]|else)$/;
const KEYWORD =
  /^(if|elif|else|for|while|do|switch|case|catch|try|except|with|return|from|import|assert|const|let|var|function|class|super|lambda|not|and|or)$/;
const AFTER_NAME = /^([(.[]|[-+*/%]*=|\+\+|--|->|::|<<|>>)$/;
const CONTINUES = /^([.?:,=<>*/%+-]|&&|\|\||[=!]==?|=>)$/;
/** What these do is never in the output. */
const UNSEEN =
  /\b(stderr|cerr|perror|console\.error|assert|free|fflush|flush|f?close|sync_with_stdio|tie|setrecursionlimit)\b/;

/** The assignments, calls and jumps, each of which could be left out. */
export function statementsIn(lexemes: Lexeme[], code: string, syntax: Syntax): { start: number; end: number }[] {
  const beginsLine = (index: number): boolean =>
    index === 0 || code.slice(lexemes[index - 1]?.end, lexemes[index]?.start).includes('\n');
  const endsAt = (index: number): boolean => {
    const [own, next] = [lexemes[index]?.text ?? '', lexemes[index + 1]?.text];
    if (own === ';' || next === undefined || next === '}') return true;
    return syntax !== 'c' && beginsLine(index + 1) && ![own, next].some((text) => CONTINUES.test(text));
  };
  const lastOf = (first: number): Lexeme | undefined => {
    for (let [index, depth] = [first, 0]; index < lexemes.length; index++) {
      const { text } = lexemes[index] as Lexeme;
      // A function's definition, or a member of an object.
      if (depth === 0 && (text === ',' || (text === '{' && lexemes[index - 1]?.text === ')'))) return undefined;
      depth += depthChange(text);
      if (depth === 0 && endsAt(index)) return lexemes[index];
    }
    return undefined;
  };
  const open: string[] = [];
  const seen = new Set<string>();
  return lexemes.flatMap(({ kind, text, start }, index) => {
    const [before = ';', after = ''] = [lexemes[index - 1]?.text, lexemes[index + 1]?.text];
    const isInBlock = open.length === 0 || (syntax !== 'python' && open.at(-1) === '{');
    const isDefinition = after === '=' && !seen.has(text);
    seen.add(text);
    if (depthChange(text) > 0) open.push(text);
    if (depthChange(text) < 0) open.pop();
    const isNamed = kind === 'word' && !KEYWORD.test(text) && AFTER_NAME.test(after) && !isDefinition;
    const isFirst = BEFORE_STATEMENT.test(before) || (beginsLine(index) && endsAt(index - 1));
    const isSimple =
      isNamed || /^(break|continue)$/.test(text) || (text === 'return' && (after === ';' || endsAt(index)));
    const last = isInBlock && isFirst && isSimple ? lastOf(index) : undefined;
    return last && !UNSEEN.test(code.slice(start, last.end))
      ? { start, end: syntax === 'python' && last.text === ';' ? last.start : last.end }
      : [];
  });
}

function depthChange(text: string): number {
  return Number(/^[([{]$/.test(text)) - Number(/^[)\]}]$/.test(text));
}
