// What to forgive next, going by a compiler's errors.

import { difference, union, uniq } from 'es-toolkit';
import type { SubmittedFile } from '../../../api/submission.ts';
import { excerpt } from '../../../api/visible.ts';
import { type Diagnostic, errorsIn, missingHeaderIn } from '../diagnostics.ts';
import { includedFile, includesOf } from '../includes.ts';
import { codeOnly } from '../source-text.ts';
import { LAXITIES, type Laxity, type Leniency, OLDER_C } from './leniency.ts';
import { hasStandIn, hasStandInHeader, STRAY_HEADERS } from './stand-ins.ts';
import { type AskedStandard, NEWEST_STANDARD, USUAL_STANDARD } from './standard.ts';

export interface Subject {
  file: SubmittedFile;
  /** It, and all that it includes. */
  files: SubmittedFile[];
  asked: AskedStandard | undefined;
  /** Supplies a standard header even where none comes before that could have brought it along. */
  suppliesAnyHeader?: boolean;
}

const UNDECLARED =
  /not a member of|not (been )?declared|undeclared|does not name a|incomplete type|no (member|type|template) named|unknown type name|undefined template|no matching function|implicit declaration/;
const QUOTED_NAME = /[‘'](\w+)[’'(]/;
const IMPLICIT = /warning: (?:implicit declaration of function|call to undeclared function) [‘'](\w+)/g;
const SUGGESTED_HEADER = /did you forget to [‘']#include <([\w.]+)>/g;
const CLASH =
  /redeclared as different kind|different kind of symbol|ambiguating new declaration|differ only in their return type|conflicting (types|declaration)|redefinition of/;
/** POSIX's, in headers that every program includes. */
const SYSTEM_NAME = /\b(random|index|rindex|[jy][01n]|gamma|link|pause|sleep)\b/;
/** No standard mends these. */
const MISTYPED = /^(stray|extended character|missing terminating|expected [‘'][;}][’'] (before [‘']}|at end|after))/;
/** A name that newer C or the system's headers have taken, or what only newer compilers refuse. */
const OLD_C =
  /\/include\/.*note: (previous|old) de|\b(inline|restrict|asm|typeof|linux|unix)\b|error: .*\[-W(implicit|int-conv|incompatible|return-mis)/;
const OUTDATED =
  /ambiguous|C\+\+(17|1z)|redeclared|conflicts with|auto_ptr|random_shuffle|bind(1st|2nd)|type [‘']bool|char8_t|concept|requires/;

/** What the errors plainly call for, or nothing if they call for nothing new. */
export function sureRemedy(now: Leniency, messages: string, { files }: Subject): Leniency | undefined {
  const errors = errorsIn(messages);
  const header = missingHeaderIn(messages);
  if (header !== undefined) {
    if (!hasStandInHeader(header) || now.foreignHeaders.length > 0) return undefined;
    const foreign = files.flatMap((file) =>
      includesOf(file).flatMap((one) =>
        hasStandInHeader(one.name) && !includedFile(file, one, files) ? [one.name] : [],
      ),
    );
    // These are standard on one system or another, so they are named only when they are what is missing.
    return {
      ...now,
      foreignHeaders: union(
        [header],
        foreign.filter((name) => !/^(bits\/|malloc)/.test(name)),
      ),
    };
  }
  const hasWindows = now.foreignHeaders.some((name) => /^windows\.h$/i.test(name));
  const lacking = [
    ...errors.flatMap(({ text }) => (UNDECLARED.test(text) ? (QUOTED_NAME.exec(text)?.[1] ?? []) : [])),
    ...[...messages.matchAll(IMPLICIT)].map(([, name = '']) => name),
    // After "unsigned", it is taken for the name of a variable.
    ...(errors.length > 0 && files.some(({ bytes }) => bytes.includes('unsigned __int64')) ? ['__int64'] : []),
  ].filter(
    (name) =>
      hasStandIn(name) &&
      name !== 'system' &&
      (hasWindows || !/^(min|max|[A-Z_]+)$/.test(name) || name === '_TRUNCATE'),
  );
  const isAbout = (pattern: RegExp): boolean => errors.some(({ text }) => pattern.test(text));
  const isCalledFor = (name: Laxity): boolean => {
    const { error, unless } = LAXITIES[name];
    return isAbout(error) && !files.some(({ bytes }) => unless?.test(codeOnly(bytes.toString('latin1'))));
  };
  const next: Leniency = {
    ...now,
    foreignNames: union(now.foreignNames, lacking),
    takenNames: union(now.takenNames, clashingNames(messages)),
    laxities: union(now.laxities, (Object.keys(LAXITIES) as Laxity[]).filter(isCalledFor)),
    ...(isAbout(/main[’'] must return/) && { voidMain: voidMainParameters(files) }),
  };
  return JSON.stringify(next) === JSON.stringify(now) ? undefined : next;
}

/** What may help, the likeliest first. Only a compiler can tell. */
export function possibleRemedies(now: Leniency, messages: string, subject: Subject): Leniency[] {
  const errors = errorsIn(messages);
  const language = subject.file.path.endsWith('.c')
    ? [{ ...now, language: now.language === 'c' ? 'c++' : 'c' } as const]
    : [];
  if (missingHeaderIn(messages) !== undefined || MISTYPED.test(errors[0]?.text ?? '')) return language;
  if (now.language === 'c') {
    const isOld = errors.length > 0 && OLD_C.test(messages);
    return [...(isOld ? OLDER_C.map((olderC) => ({ ...now, olderC })) : []), ...language];
  }
  const isOutdated = errors.some(({ text }) => OUTDATED.test(text));
  const isAhead = now.standard > USUAL_STANDARD || /member|C\+\+2[3b]/i.test(messages);
  const standards = [
    subject.asked?.year,
    USUAL_STANDARD,
    isOutdated ? 2014 : undefined,
    2020,
    isAhead ? NEWEST_STANDARD : undefined,
  ].flatMap((standard) => (standard && standard !== now.standard ? [standard] : []));
  return [
    ...withStrayHeaders(now, messages, subject),
    ...language,
    ...uniq(standards).map((standard) => ({ ...now, standard })),
  ];
}

/** clang++ has the name only in the line of source that it shows next. */
function clashingNames(messages: string): string[] {
  if (!/\/include\/.*note: (previous|old) de/.test(messages)) return [];
  const lines = messages.split('\n');
  return errorsIn(messages)
    .filter(({ text }) => CLASH.test(text))
    .flatMap(({ text, whole }) => SYSTEM_NAME.exec(`${text} ${lines[lines.indexOf(whole) + 1]}`)?.[0] ?? []);
}

function withStrayHeaders(now: Leniency, messages: string, subject: Subject): Leniency[] {
  const undeclared = errorsIn(messages).filter(({ text }) => UNDECLARED.test(text));
  const [first] = undeclared;
  if (!first || !(subject.suppliesAnyHeader || followsLibraryHeader(first, subject))) return [];
  const had = now.strayHeaders?.names ?? [];
  const suggested = [...messages.matchAll(SUGGESTED_HEADER)].map(([, name = '']) => name);
  // A stream's header brings std::left and std::right, which are names that games use.
  const streams = undeclared.some(({ text }) => text.includes('stringstream')) ? ['sstream'] : [];
  const error = now.strayHeaders?.error ?? excerpt(first.whole);
  return [suggested, [...STRAY_HEADERS, ...streams]]
    .filter((names) => difference(names, had).length > 0)
    .map((names) => ({ ...now, strayHeaders: { names: union(had, names), error } }));
}

/** If none is read before the error, the code compiles with no library at all. */
function followsLibraryHeader({ path, line }: Diagnostic, { file, files }: Subject): boolean {
  const seen = new Set<SubmittedFile>();
  const search = (within: SubmittedFile): boolean | undefined => {
    if (seen.has(within)) return undefined;
    seen.add(within);
    const end =
      within.path === path
        ? within.bytes.toString('latin1').split('\n', line).join('\n').length
        : Number.POSITIVE_INFINITY;
    for (const include of includesOf(within).filter(({ start }) => start < end)) {
      const own = includedFile(within, include, files);
      const found = own ? search(own) : true;
      if (found !== undefined) return found;
    }
    return within.path === path ? false : undefined;
  };
  return search(file) ?? false;
}

function voidMainParameters(files: SubmittedFile[]): string | undefined {
  const code = files.map(({ bytes }) => codeOnly(bytes.toString('latin1'))).join('\n');
  return /\bvoid\s+(?:_t|w)?main\s*\(([^()]{0,200})\)/
    .exec(code)?.[1]
    ?.replace(/\b_?TCHAR\b/g, 'char')
    .replace(/\s+/g, ' ');
}
