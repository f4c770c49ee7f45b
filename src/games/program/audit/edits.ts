// The small mistakes that can be planted in a source file, found from its tokens alone.
import type { SubmittedFile } from '../../../api/submission.ts';
import { type Lexeme, lexemesOf, type Syntax, syntaxOf } from '../../../kit/runs/lexer.ts';
import { amountOf, isNumber, stepOf, writtenLike } from '../fuzz/numbers.ts';
import { statementsIn } from './statements.ts';

/** `text` in place of a range of bytes. */
export interface Edit {
  file: SubmittedFile;
  start: number;
  end: number;
  text: string;
  /** A `trap` is no mistake: it stops the program in place of a statement, to show whether that is ever run. */
  kind: Lexeme['kind'] | 'statement' | 'trap';
}

const EXCHANGES: [string, string][] = [
  ['<', '<='],
  ['>', '>='],
  ['==', '!='],
  ['===', '!=='],
  ['&&', '||'],
  ['and', 'or'],
  ['+=', '-='],
  ['*=', '/='],
  ['true', 'false'],
  ['True', 'False'],
];
const CALLS: [string, string][] = [
  ['min', 'max'],
  ['floor', 'ceil'],
  ['any', 'all'],
];
const BINARY = new Map(Object.entries({ '+': '-', '-': '+', '*': '+', '/': '*', '//': '*', '%': '/' }));
const TRAPS = {
  c: '__builtin_trap();',
  python: "__import__('os').abort()",
  javascript: "process.kill(process.pid, 'SIGKILL');",
};
const BEFORE_OPERAND = /^(return|case|in|if|else|and|or|not|import|function|yield|typeof)$/;
const GIVES_VALUE = /^(return|else|\?)$/;

export function editsIn(file: SubmittedFile): Edit[] {
  const syntax = syntaxOf(file);
  if (!syntax) return [];
  const lexemes = lexemesOf(file);
  const changed = lexemes.flatMap(({ start, end, kind }, index) =>
    replacementsAt(index, lexemes, syntax).map((text) => ({ file, start, end, text, kind })),
  );
  const dropped = statementsIn(lexemes, file.bytes.toString('latin1'), syntax).flatMap((span): Edit[] => [
    { file, ...span, text: syntax === 'python' ? 'pass' : ';', kind: 'statement' },
    { file, ...span, text: TRAPS[syntax], kind: 'trap' },
  ]);
  return [...dropped, ...changed].sort((a, b) => a.start - b.start);
}

function replacementsAt(index: number, lexemes: Lexeme[], syntax: Syntax): string[] {
  const { kind, text } = lexemes[index] as Lexeme;
  const [before, after] = [lexemes[index - 1], lexemes[index + 1]];
  if (kind === 'number') return neighboursOf(text);
  if (kind === 'string') {
    if (!GIVES_VALUE.test(before?.text ?? '') || !/^(["'])(?!\1\1)/.test(text)) return [];
    return [syntax === 'c' && text.startsWith("'") ? "'#'" : `${text[0]}#${text.slice(1)}`];
  }
  if (text === '!' || text === 'not') return [''];
  const followsOperand =
    before && (before.kind === 'sign' ? /^[)\]]$/.test(before.text) : !BEFORE_OPERAND.test(before.text));
  if (BINARY.has(text)) return followsOperand ? [BINARY.get(text) as string] : text === '-' ? [''] : [];
  const pairs = after?.text === '(' ? [...EXCHANGES, ...CALLS] : EXCHANGES;
  return pairs.flatMap(([one, other]) => (text === one ? other : text === other ? one : []));
}

function neighboursOf(literal: string): string[] {
  const [, number = '', suffix] = /^((?:0|[1-9]\d*)(?:\.\d+)?)([ulfn]*)$/i.exec(literal) ?? [];
  if (!isNumber(number)) return [];
  const amounts = [1n, -1n].map((sign) => amountOf(number) + sign * stepOf(number));
  return amounts.filter((amount) => amount >= 0n).map((amount) => writtenLike(amount, number) + suffix);
}

/** The text from `from` to `to`, with edits that lie apart within it. A character stands for each byte. */
export function editedText(
  file: SubmittedFile,
  edits: Pick<Edit, 'start' | 'end' | 'text'>[],
  from = 0,
  to?: number,
): string {
  let [result, at] = ['', from];
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    result += file.bytes.toString('latin1', at, start) + text;
    at = end;
  }
  return result + file.bytes.toString('latin1', at, to);
}

/** Where an edit is, and its lines before and after, each on one line. */
export function describeEdit(edit: Edit): { file: string; line: number; was: string; now: string } {
  const { file, start, end } = edit;
  const from = file.bytes.lastIndexOf('\n', start) + 1;
  const to = file.bytes.includes('\n', end) ? file.bytes.indexOf('\n', end) : undefined;
  const [was = '', now = ''] = [[], [edit]].map((edits) =>
    Buffer.from(editedText(file, edits, from, to), 'latin1')
      .toString()
      .trim()
      .replace(/\s*\n\s*/g, ' '),
  );
  return { file: file.path, line: file.bytes.toString('latin1', 0, start).split('\n').length, was, now };
}
