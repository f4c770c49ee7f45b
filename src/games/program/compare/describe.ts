// One true sentence on how two outputs differ. It names no value, so that scenarios which fail alike share it.
import { isEqual } from 'es-toolkit';
import { count } from '../../../api/words.ts';
import { decimalsOf, isRounding, isSameValue } from './numbers.ts';
import { BLANKS, endOfContent, firstMismatch, type Mismatch } from './pieces.ts';
import type { Comparing } from './settings.ts';

/** Two outputs that differ, without their ignored text. */
export interface Disagreement {
  expected: string;
  actual: string;
  mismatch: Mismatch;
  comparing: Comparing;
}

const BLANK = new RegExp(`[${BLANKS}]+`, 'g');
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code begins with ESC
const UNSEEN = /\x1b\[[\d;]{0,40}m|(?![\t\n\r])[\p{Cc}\p{Cf}]/gu;
const IN_NUMBER_OR_WORD = /[\p{L}\p{N}.+-]/u;

export function describeDisagreement(disagreement: Disagreement): string {
  const { actual, expected } = disagreement;
  if (actual === '') return 'The program printed only text that is ignored, such as prompts.';
  if (endOfContent(actual) === 0 && endOfContent(expected) > 0) return 'The output has only spaces or blank lines.';
  return ofForm(disagreement) ?? ofLength(disagreement) ?? ofLines(disagreement) ?? ofFirstPiece(disagreement);
}

/** Each is said only if the outputs agree once that one thing is set aside. */
function ofForm({ expected, actual, comparing }: Disagreement): string | undefined {
  const agree = (change: (text: string) => string, looser: Partial<Comparing> = {}): boolean =>
    !firstMismatch(change(expected), change(actual), { ...comparing, ...looser });
  const same = (text: string): string => text;
  const agreeUnspaced = (looser: Partial<Comparing> = {}): boolean =>
    agree(same, { ...looser, compare: 'tokens' }) || agree((text) => text.replace(BLANK, ''), looser);
  if (agree((text) => text.replace(/\n?$/, '\n')))
    return expected.endsWith('\n')
      ? 'Only the final newline is missing: the last line should end with one.'
      : 'Only the final newline differs: the last line should not end with one.';
  if (agree((text) => text.replaceAll('\r\n', '\n')))
    return 'Only the line ends differ: \\r\\n is not the same as \\n.';
  if (agree(same, { compare: 'lines' }) && comparing.compare === 'exact')
    return 'Only the spacing differs, at the end of a line or of the output.';
  if (agreeUnspaced()) return 'Only the spacing differs (spaces, tabs or line breaks).';
  if (agree(same, { ignoreCase: true })) return 'Only the letter case differs.';
  if (agreeUnspaced({ ignoreCase: true })) return 'Only the spacing and the letter case differ.';
  if (agree((text) => text.replace(UNSEEN, ''))) return 'Only invisible characters or colour codes differ.';
  if (agree((text) => text.replace(/\p{Zs}/gu, ' '))) return 'Only the kind of space differs.';
  return undefined;
}

function ofLength({ expected, actual, mismatch }: Disagreement): string | undefined {
  const [wanted, got] = [expected, actual].map((text) => text.slice(0, endOfContent(text))) as [string, string];
  if (mismatch.actual.from >= got.length) return 'The output is right as far as it goes, but stops early.';
  if (wanted === '') return 'The program printed something where no output is expected.';
  if (mismatch.expected.from >= wanted.length) return 'The output has all that is expected, but then goes on.';
  const isPrefaced = got.endsWith(wanted) && !IN_NUMBER_OR_WORD.test(got.at(-wanted.length - 1) ?? '-');
  return isPrefaced ? 'The output ends with the expected text, but has other text before it.' : undefined;
}

function ofLines({ expected, actual, mismatch, comparing }: Disagreement): string | undefined {
  if (!firstMismatch(withoutLineAt(expected, mismatch.expected.from), actual, comparing))
    return 'One line is missing; the rest is right.';
  if (!firstMismatch(expected, withoutLineAt(actual, mismatch.actual.from), comparing))
    return 'There is one line too many; the rest is right.';
  const sorted = (text: string): string[] => text.slice(0, endOfContent(text)).split('\n').sort();
  return isEqual(sorted(expected), sorted(actual)) ? 'The expected lines are there, but in another order.' : undefined;
}

function withoutLineAt(text: string, place: number): string {
  const end = text.indexOf('\n', place);
  return text.slice(0, startOfLine(text, place)) + (end < 0 ? '' : text.slice(end + 1));
}

export function startOfLine(text: string, place: number): number {
  return place === 0 ? 0 : text.lastIndexOf('\n', place - 1) + 1;
}

function ofFirstPiece({ mismatch: { expected, actual }, comparing }: Disagreement): string {
  if (expected.kind !== 'number' || actual.kind !== 'number') return 'The output is not what is expected.';
  if (isSameValue(expected.key, actual.key)) return 'A number has the right value, but is written in another way.';
  if (comparing.tolerance !== undefined) return 'A number is further from the expected one than the tolerance allows.';
  const decimals = decimalsOf(expected.key) ?? 0;
  if (isRounding(expected.key, actual.key))
    return `A number is close, but should be printed with ${decimals === 0 ? 'no decimals' : count(decimals, 'decimal')}.`;
  const [wanted, got] = [expected, actual].map(({ key }) => decimalsOf(key) !== undefined && key.split('.')[0]);
  return wanted && wanted === got ? 'A number differs in its decimals.' : 'A number is not the expected one.';
}
