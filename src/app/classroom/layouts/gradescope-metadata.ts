import { once } from 'es-toolkit';
import { DateTime } from 'luxon';
import { parseDocument } from 'yaml';
import type { Member } from '../student.ts';

export interface Submitter extends Member {
  sid: string;
  email: string;
}

export interface Metadata {
  submitters: Submitter[];
  /** In ISO form, with its zone. */
  submitted: string | undefined;
}

const SUBMISSION = /^["']?submission_(\d+)["']?:/gm;
const WANTED = /^["']?:?(submitters|created_at)["']?:/;
const ALIAS = /(?<=[:-] +)\*(\w+)$/gm;
const ANCHOR = /(?<=[:-] )&(\w+)(?=\s)/g;

/**
 * By submission number; nothing for a damaged entry. Nearly all of the file is test output, which a YAML parser takes
 * minutes and gigabytes over, so it is given only the two fields that matter, one entry at a time.
 */
export function readMetadata(text: string): Map<string, Metadata | undefined> {
  const starts = [...text.matchAll(SUBMISSION)];
  const anchors = once(() => new Map([...text.matchAll(ANCHOR)].reverse().map((found) => [found[1], found.index])));
  const withAnchors = (yaml: string, seen: Set<string>): string => {
    const blocks = [...yaml.matchAll(ALIAS)].flatMap(([, name = '']) => {
      const place = anchors().get(name);
      if (place === undefined || seen.has(name)) return [];
      seen.add(name);
      return withAnchors(`anchor ${name}: ${nodeAt(text, place)}`, seen);
    });
    return [...blocks, yaml].join('\n');
  };
  return new Map(
    starts.map(({ 0: key, 1: number = '', index }, place) => {
      const entry = wantedOf(text.slice(index + key.length, starts[place + 1]?.index));
      return [number, metadataIn(withAnchors(`entry:${entry}`, new Set()))];
    }),
  );
}

function indentOf(line: string): number {
  return line.search(/\S/);
}

function wantedOf(entry: string): string {
  const [opening = '', ...lines] = entry.split(/\r?\n/);
  const depth = indentOf(lines.find((line) => indentOf(line) > 0) ?? '');
  let isWanted = false;
  const wanted = lines.filter((line) => {
    if (indentOf(line) === depth && line[depth] !== '-') isWanted = WANTED.test(line.slice(depth));
    return isWanted;
  });
  return [opening, ...wanted].join('\n');
}

/** The value that begins at a place: the rest of its line, and the lines that are indented under it. */
function nodeAt(text: string, place: number): string {
  const opening = text.slice(text.lastIndexOf('\n', place) + 1, place);
  const isListItem = /^[ -]*$/.test(opening);
  const depth = isListItem ? opening.lastIndexOf('-') : opening.search(/[^ -]/);
  const end = new RegExp(`\\n(?! {${depth + 1}}|\\r?\\n${isListItem ? '' : `| {${depth}}- `})`, 'g');
  end.lastIndex = place;
  return text.slice(place, end.exec(text)?.index);
}

function metadataIn(yaml: string): Metadata | undefined {
  // Every value stays text, so that a student number keeps its zeros.
  const document = parseDocument(yaml, { schema: 'failsafe', logLevel: 'silent', prettyErrors: false });
  if (document.errors.length > 0) return undefined;
  let entry: unknown;
  try {
    entry = document.toJS().entry;
  } catch (error) {
    if (error instanceof ReferenceError) return undefined;
    throw error;
  }
  const [people, time] = [fieldOf(entry, 'submitters'), fieldOf(entry, 'created_at')];
  const submitters = (Array.isArray(people) ? people : []).flatMap((person): Submitter[] => {
    const [name = '', sid = '', email = ''] = ['name', 'sid', 'email'].map((key) => textOf(fieldOf(person, key)));
    return name || sid || email ? [{ name: name || email || sid, sid, email, ids: [sid, email].filter(Boolean) }] : [];
  });
  // Rails may write a time as an object, with the instant under `utc`.
  return { submitters, submitted: isoTime(textOf(fieldOf(time, 'utc') ?? time)) };
}

function fieldOf(value: unknown, key: string): unknown {
  return Object(value)[`:${key}`] ?? Object(value)[key];
}

function textOf(value: unknown): string {
  return typeof value === 'string' && !/^(~|null)$/.test(value) ? value.trim() : '';
}

/** A time without its zone was cut short. */
function isoTime(text: string): string | undefined {
  const [, day, time, zone] = /^(\S{10})[ T]([\d:.]+) ?(Z|UTC|[+-]\d\d:?\d\d)$/.exec(text) ?? [];
  if (!zone) return undefined;
  const parsed = DateTime.fromISO(`${day}T${time}${zone.replace('UTC', 'Z')}`, { setZone: true });
  return parsed.toISO({ suppressMilliseconds: true }) ?? undefined;
}
