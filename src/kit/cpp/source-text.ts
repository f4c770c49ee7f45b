import type { SubmittedFile } from '../../api/submission.ts';
import { decodeLines } from '../../host/decode.ts';

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'/g;

/** Many steps of a build read the same file, and guessing its encoding is slow. */
const texts = new WeakMap<Uint8Array, string>();

export function sourceText(bytes: Uint8Array): string {
  if (!texts.has(bytes)) texts.set(bytes, decodeLines(bytes));
  return texts.get(bytes) as string;
}

/** A compiler ends a line at a lone carriage return too, and our line numbers have to agree with its. */
export function withLineFeeds(file: SubmittedFile): SubmittedFile {
  return { ...file, bytes: Buffer.from(file.bytes.toString('latin1').replace(/\r(?!\n)/g, '\n'), 'latin1') };
}

/** The text with comments and literals blanked out. Every character keeps its place. */
export function codeOnly(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, (match) => match.replace(/[^\n]/g, ' '));
}

/** Every character keeps its place. */
export function commentsBlanked(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, (match) => (match.startsWith('/') ? match.replace(/[^\n]/g, ' ') : match));
}

export function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, (match) => (match.startsWith('/') ? ' ' : match));
}

export function quotedIncludes(text: string): string[] {
  return [...withoutComments(text).matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n\0]{1,200})"/gm)].map(
    ([, name = '']) => name,
  );
}

export function definesFunction(code: string, name: string): boolean {
  return new RegExp(`\\b${name}\\s*\\([^;{}()]*\\)\\s*\\{`).test(code);
}
