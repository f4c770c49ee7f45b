// What a run that ended badly left on standard error, in words that complete "The program …".

import { unescape as unescapeUrl } from 'node:querystring';
import type { Ending } from '../../api/ending.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { visibleLine } from '../../api/visible.ts';
import { codeAt } from '../cpp/edits/lines.ts';
import { readSanitizerFinding } from '../cpp/sanitizers.ts';

export interface Fault {
  /** `memory-error` is what a sanitizer finds, undefined behaviour included. */
  verdict: 'memory-error' | 'crashed';
  description: string;
  /** As `main.c:41`. */
  location?: string;
  isEndOfInput?: boolean;
}

interface Found extends Omit<Fault, 'location'> {
  /** The innermost first, each as `path:line`. */
  places: string[];
}

const LONGEST_DESCRIPTION = 240;
/** UBSan's words, where a beginner would not follow them. */
const UNDEFINED: [RegExp, string][] = [
  [/^index (-?\d+) out of bounds for type '.*?\[(\d+)\].*/, 'used index $1 of an array that has $2 elements'],
  [/^index (-?\d+) out of bounds.*/, 'used index $1, which is past the edge of its array'],
  [/^signed integer overflow: (.*) cannot be represented in type ('.*?').*/, 'computed $1, which does not fit in $2'],
  [/^division by zero.*/, 'divided by zero'],
  [/^(?:load of|store to|member \w+ \w+|reference binding to) null pointer.*/, 'followed a null pointer'],
  [/^execution reached the end of a value-returning.*/, 'reached the end of a function without returning a value'],
];

export function faultIn(ending: Ending, errors: string, ownPaths: string[]): Fault | undefined {
  if (ending.kind === 'exit' ? ending.code === 0 : ending.kind !== 'signal') return undefined;
  const found = ofLibrary(errors) ?? ofSanitizer(errors) ?? ofPython(errors) ?? ofNode(errors) ?? ofJava(errors);
  if (!found) return undefined;
  const { description, places, ...facts } = found;
  const [location] = places.flatMap((place) => ownPlace(place, ownPaths));
  const cut = description.length > LONGEST_DESCRIPTION ? `${description.slice(0, LONGEST_DESCRIPTION)}…` : description;
  return { ...facts, description: visibleLine(cut.replace(/\.$/, '')), ...(location && { location }) };
}

/** Python's way to keep a window open: an `input()` whose answer is not used. The output shows whether all was done by then. */
export function isPause({ isEndOfInput, location = '' }: Fault, sources: SubmittedFile[]): boolean {
  const [, path, line] = /^(.*):(\d+)$/.exec(location) ?? [];
  const source = isEndOfInput && sources.find((file) => file.path === path);
  return Boolean(source && codeAt(source, Number(line)).startsWith('input('));
}

function ownPlace(place: string, ownPaths: string[]): string[] {
  const [, path = '', line] = /^(.*):(\d+)$/.exec(place) ?? [];
  const isLibrarys = /^\/(?!.*\/run\/)/.test(path);
  const own = ownPaths.filter((one) => path === one || (!isLibrarys && path.endsWith(`/${one}`)));
  return own.sort((a, b) => b.length - a.length).map((one) => `${one}:${line}`);
}

/** The C and C++ libraries say why they abort. */
function ofLibrary(errors: string): Found | undefined {
  const [, place = '', condition] = /^[^:\n]*: (.*?:\d+): .*Assertion `(.*)' failed\.$/m.exec(errors) ?? [];
  if (condition) return { verdict: 'crashed', description: `failed its assertion ${condition}`, places: [place] };
  const [, type, what] =
    /terminate called after throwing an instance of '(.*)'(?:\n +what\(\): +(.*))?/.exec(errors) ?? [];
  return type ? uncaught(what ? `${type}: ${what}` : `exception of type ${type}`, []) : undefined;
}

function ofSanitizer(errors: string): Found | undefined {
  const finding = readSanitizerFinding(errors);
  if (!finding) return undefined;
  const [, place = '', what = ''] = /^(.*:\d+):\d+: runtime error: (.*)/m.exec(errors) ?? [];
  const [pattern, words = ''] = UNDEFINED.find(([known]) => known.test(what)) ?? [];
  const description = pattern ? what.replace(pattern, words) : finding.description;
  return { verdict: finding.isUnsafe ? 'memory-error' : 'crashed', description, places: [place] };
}

function ofPython(errors: string): Found | undefined {
  const frames = [...errors.matchAll(/^ {2}File "(.*)", line (\d+)/gm)];
  const exception = frames.length > 0 && /^[\w.]+(:.*)?$/m.exec(errors.slice(frames.at(-1)?.index))?.[0];
  if (!exception) return undefined;
  const places = frames.map(([, path, line]) => `${path}:${line}`).reverse();
  return exception.startsWith('EOFError')
    ? { verdict: 'crashed', description: 'read past the end of its input (EOFError)', isEndOfInput: true, places }
    : uncaught(exception, places);
}

function ofNode(errors: string): Found | undefined {
  if (!/^Node\.js v\d+\S*\n*$(?![\s\S])/m.test(errors)) return undefined;
  // Node's report begins with the place, the line of source and a caret.
  const start = [...errors.matchAll(/^.*:\d+\n.*\n.*\n/gm)].findLast(([lines]) => /\^\n$/.test(lines))?.index;
  const report = errors.slice(start);
  const places = [...report.matchAll(/^(?: +at (?:.*? \()?)?(?:file:\/\/)?(.*?:\d+)(?::\d+\)?(?: \{)?)?$/gm)];
  const exception = /^\w*(Error|Exception)\b.*/m.exec(report)?.[0] ?? 'exception';
  return uncaught(
    exception,
    places.map(([, place = '']) => unescapeUrl(place)),
  );
}

function ofJava(errors: string): Found | undefined {
  const exception = /^Exception in thread "main" (?:[a-z]+\.)*(.*)/m.exec(errors)?.[1];
  return exception ? uncaught(exception, errors.match(/(?<=\()\w+\.java:\d+/g) ?? []) : undefined;
}

function uncaught(exception: string, places: string[]): Found {
  // JSON.parse throws a SyntaxError too.
  const syntax = /^(?:Syntax|Indentation|Tab)Error: (?!.*JSON)(.*)/.exec(exception)?.[1];
  const description = syntax ? `has a syntax error: ${syntax}` : `stopped with an uncaught ${exception}`;
  return { verdict: 'crashed', description, places };
}
