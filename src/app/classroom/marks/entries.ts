// What several rows, each from another file, say of one student.
import { basename } from 'node:path';
import { group } from 'd3-array';
import { uniqWith } from 'es-toolkit';
import { numberIn } from '../number-in.ts';
import type { Objection } from '../objection.ts';
import { foldName } from '../same-name.ts';
import { isYes, verdictItems } from './decisions.ts';
import type { Word, Words } from './rows.ts';

/** One thing that one marker has said. */
export interface Entry {
  column: string;
  /** Entries on one topic have to agree. It is the column, or a verdict's rule. */
  topic: string;
  word: Word;
  /** How `overrules` names it, as `style=12 from bo`. */
  token: string;
  /** The same from whomever, as `style=12`. */
  claim: string;
  /** The cell of the marker who has seen it, and set it aside. */
  overruledBy?: Word;
  isDisputed?: boolean;
}

/** Two markers may each add to these, and this goes between their words. */
const ADDING_UP: Record<string, string> = { verdicts: '; ', reason: '; ', comment: '\n\n' };

export function combineRows(slug: string, rows: Words[]): { words: Words; entries: Entry[]; objections: Objection[] } {
  const entries = rows.flatMap(entriesOf);
  const objections: Objection[] = [];
  for (const onTopic of group(entries, ({ topic }) => topic).values()) {
    markOverruled(onTopic, rows);
    const [first, ...others] = onTopic.filter(({ overruledBy }) => !overruledBy);
    const differing = others.filter((other) => first && contradicts(other, first));
    if (!first || differing.length === 0) continue;
    for (const entry of [first, ...others]) entry.isDisputed = true;
    const isMistake = first.column === 'verdicts' || undefined;
    objections.push(...differing.map((other) => ({ text: disagreement(other, first), holds: [slug], isMistake })));
  }
  const standing = entries.filter((entry) => !entry.overruledBy && !isSpentReason(entry, entries));
  const words = [...group(standing, ({ column }) => column)].map(([column, own]) => [column, joined(column, own)]);
  return { words: Object.fromEntries(words), entries, objections };
}

export function tokensIn(cell: string): string[] {
  return cell.split(/[;\n]/).map(foldName).filter(Boolean);
}

export function isSame(one: Word, other: Word): boolean {
  return (numberIn(one.text) ?? foldName(one.text)) === (numberIn(other.text) ?? foldName(other.text));
}

function entriesOf({ overrules: _, ...words }: Words): Entry[] {
  return Object.entries(words).flatMap(([column, word]): Entry[] => {
    if (column === 'verdicts')
      return verdictItems(word.text).map(({ item, name, passes }) => {
        const text = passes === undefined ? item : `${name}=${passes ? 'pass' : 'fail'}`;
        return { column, topic: `verdict ${foldName(name || item)}`, word: { ...word, text }, ...namesOf(text, word) };
      });
    const own = column === 'adjust' ? { ...word, reason: words.reason?.text } : word;
    return [{ column, topic: column, word: own, ...namesOf(`${column}=${numberIn(word.text) ?? word.text}`, own) }];
  });
}

function namesOf(claim: string, word: Word): Pick<Entry, 'token' | 'claim'> {
  const asToken = (text: string): string => foldName(text.replaceAll(';', ' '));
  return {
    claim: asToken(claim),
    token: asToken(`${textOf({ ...word, text: claim })} from ${whoSaid(word)}`),
  };
}

/** Where each has overruled the other, they still disagree. */
function markOverruled(onTopic: Entry[], rows: Words[]): void {
  const by = onTopic.map(({ token, claim, word }) =>
    rows
      .map(({ overrules }) => overrules)
      .find(
        (cell) =>
          cell && cell.where !== word.where && tokensIn(cell.text).some((own) => own === token || own === claim),
      ),
  );
  const isMutual = by.every((cell) => cell && onTopic.some(({ word }) => word.where === cell.where));
  if (!isMutual) for (const [at, entry] of onTopic.entries()) entry.overruledBy = by[at];
}

function contradicts({ column, word }: Entry, first: Entry): boolean {
  // A row that contradicts itself is complained of when its verdicts are read.
  if (column === 'verdicts') return word.where !== first.word.where && !isSame(word, first.word);
  if (column === 'accept' && isYes(word.text) && isYes(first.word.text)) return false;
  // With two reasons, they may be two adjustments.
  if (column === 'adjust' && foldName(word.reason ?? '') !== foldName(first.word.reason ?? '')) return true;
  return !(column in ADDING_UP) && !isSame(word, first.word);
}

function disagreement({ column, word }: Entry, { word: first }: Entry): string {
  const said = (own: Word): string => `"${textOf(own)}"${own.marker ? ` from ${own.marker}` : ''}`;
  return `${word.where}: ${column} is ${said(word)}, but ${first.where} has ${said(first)}. Remove one, or overrule it in the review page`;
}

export function whoSaid({ marker, path }: Word): string {
  return marker ?? basename(path);
}

/** An adjustment with its reason. */
export function textOf({ text, reason }: Word): string {
  return reason ? `${text} (${reason})` : text;
}

/**
 * It belongs to its row's adjustment, which carries it, or to a decision that was overruled. Or it is about something
 * else, such as an extension, and must not be shown to the student as a reason for another row's override.
 */
function isSpentReason({ column, word }: Entry, entries: Entry[]): boolean {
  if (column !== 'reason') return false;
  const rowOf = ({ where }: Word): Entry[] => entries.filter((entry) => entry.word.where === where);
  const overriding = entries.filter((entry) => entry.column === 'override' && !entry.overruledBy);
  const row = rowOf(word);
  if (row.some((entry) => overriding.includes(entry))) return false;
  if (overriding.some((own) => rowOf(own.word).some((entry) => entry.column === 'reason'))) return true;
  return row.some((entry) => entry.column === 'adjust' || entry.overruledBy);
}

function joined(column: string, entries: Entry[]): Word {
  const agreed = entries.filter(({ isDisputed }) => !isDisputed || column !== 'verdicts').map(({ word }) => word);
  const { word: first } = entries[0] as Entry;
  const texts = uniqWith(agreed, isSame).map(({ text }) => text);
  if (column in ADDING_UP) return { ...first, text: texts.join(ADDING_UP[column]) };
  if (column === 'accept' && texts.every(isYes))
    return { ...first, text: texts.reduce((all, text) => `yes: ${all}; ${text}`) };
  // Of two who give one mark, the student is shown the one who says why.
  return agreed.find((word) => word.itemised && isSame(word, first)) ?? first;
}
