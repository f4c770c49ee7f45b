// Makes slips from the text alone, with no regard to what the grader can find or undo.
import type { Random } from '../../reference/random.ts';
import { MISTYPINGS } from './mistypings.ts';
import { type Files, sourceNames } from './solutions.ts';
import { boundary, type Token, tokensOf } from './tokens.ts';

export const KINDS = ['changed-token', 'deleted-statement', 'dropped-condition', 'pair'] as const;
export type Kind = (typeof KINDS)[number];
export type SingleKind = Exclude<Kind, 'pair'>;

/** One line, before and after. No edit moves a line, so two of them combine freely. */
export interface Edit {
  file: string;
  line: number;
  was: string;
  now: string;
}

interface Source {
  file: string;
  lines: string[];
  tokens: Token[];
}

/** The edits of one sort, in a list for each place where they can go. */
interface Pool {
  weight: number;
  places: Edit[][];
}

const OPERAND_ENDS = [';', ',', '?', ':', '=', 'return', '||'];

export function withEdits(files: Files, edits: Edit[]): Files {
  const edited = (file: string, text: string) =>
    text
      .split('\n')
      .map((was, index) => edits.find((edit) => edit.file === file && edit.line === index + 1)?.now ?? was)
      .join('\n');
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [file, edited(file, text)]));
}

/** Every edit of a kind once, in a seeded order. A place is drawn first, so that one with many edits is no likelier. */
export function* drawEdits(files: Files, kind: SingleKind, random: Random): Generator<Edit> {
  const pools = poolsOf(files, kind);
  const drawn = new Set<string>();
  for (;;) {
    const tickets = pools.flatMap((pool) => (pool.places.length > 0 ? Array<Pool>(pool.weight).fill(pool) : []));
    if (tickets.length === 0) return;
    const { places } = random.pick(tickets);
    const place = random.pick(places);
    const edit = takeOne(place, random);
    if (place.length === 0) places.splice(places.indexOf(place), 1);
    const key = `${edit.file}:${edit.line}:${edit.now.replace(/\s/g, '')}`;
    if (!drawn.has(key)) yield edit;
    drawn.add(key);
  }
}

/** Every two of the edits that lie on different lines once, in a seeded order. */
export function* drawPairs(edits: Edit[], random: Random): Generator<Edit[]> {
  const pairs = edits.flatMap((first, index) =>
    edits
      .slice(index + 1)
      .filter((second) => second.file !== first.file || second.line !== first.line)
      .map((second) => [first, second]),
  );
  while (pairs.length > 0) yield takeOne(pairs, random);
}

function takeOne<Item>(items: Item[], random: Random): Item {
  return items.splice(random.between(0, items.length - 1), 1)[0] as Item;
}

function poolsOf(files: Files, kind: SingleKind): Pool[] {
  const sources = sourceNames(files).map((file): Source => {
    const text = files[file] ?? '';
    return { file, lines: text.split('\n'), tokens: tokensOf(text) };
  });
  const pool = (weight: number, editsAt: (source: Source, token: Token, index: number) => Edit[]): Pool => ({
    weight,
    places: sources
      .flatMap((source) => source.tokens.map((token, index) => editsAt(source, token, index)))
      .filter((edits) => edits.length > 0),
  });
  if (kind === 'deleted-statement') return [pool(1, deleteStatement)];
  if (kind === 'dropped-condition') return [pool(1, dropOperand), pool(1, dropGuard)];
  return MISTYPINGS.map(({ weight, replacements }) =>
    pool(weight, (source, token, index) =>
      [...new Set(replacements(token, index, source.tokens))]
        .filter((text) => text !== token.text)
        .flatMap((text) => replaceTokens(source, index, index, text)),
    ),
  );
}

function deleteStatement({ file, lines, tokens }: Source, { text, line, depth }: Token, index: number): Edit[] {
  const endsLine = text === ';' && tokens[index + 1]?.line !== line;
  return endsLine && depth > 0 ? [{ file, line, was: lines[line - 1] ?? '', now: '' }] : [];
}

function dropOperand(source: Source, { text }: Token, index: number): Edit[] {
  if (text !== '&&' && text !== '||') return [];
  // An operand of || may hold an &&, but not the other way round.
  const stops = [...OPERAND_ENDS, text];
  return [
    ...replaceTokens(source, boundary(source.tokens, index - 1, -1, stops) + 1, index, ''),
    ...replaceTokens(source, index, boundary(source.tokens, index + 1, 1, stops) - 1, ''),
  ];
}

function dropGuard(source: Source, { text }: Token, index: number): Edit[] {
  return text === 'if' ? replaceTokens(source, index, boundary(source.tokens, index + 2, 1), '') : [];
}

/** The edit that puts `text` in place of a run of tokens, or none if the run spans lines. */
function replaceTokens({ file, lines, tokens }: Source, from: number, to: number, text: string): Edit[] {
  const [first, last] = [tokens[from], tokens[to]];
  if (!first || !last || first.line !== last.line) return [];
  const was = lines[first.line - 1] ?? '';
  const now = was.slice(0, first.column) + text + was.slice(last.column + last.text.length);
  return [{ file, line: first.line, was, now }];
}
