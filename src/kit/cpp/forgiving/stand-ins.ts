// What other systems have and this one lacks. The stand-ins themselves lie in native/.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { memoize, once, uniq } from 'es-toolkit';
import type { SubmittedFile } from '../../../api/submission.ts';
import { baseName, includesOf } from '../includes.ts';
import { packagedFile } from '../native.ts';
import { type BuildSite, writeInSite } from '../site.ts';
import { withoutComments } from '../source-text.ts';

/** Headers that one standard library pulls in by the way and another does not. None of them has a stream. */
export const STRAY_HEADERS =
  'algorithm array cctype climits cmath cstdint cstdio cstdlib cstring ctime functional limits memory numeric stdexcept string tuple vector'.split(
    ' ',
  );
export const OTHER_HEADERS =
  'bitset cassert chrono deque fstream iomanip iostream list map queue random set sstream stack thread unordered_map unordered_set utility'.split(
    ' ',
  );

const FOLDER = 'stand-ins';
/** Those of native/ that a program includes by name. */
const INCLUDED = ['windows.h', 'conio.h', 'tchar.h'];

const including = (names: string[]): string => names.map((name) => `#include <${name}>\n`).join('');
const forCpp = (names: string[]): string => `#ifdef __cplusplus\n${including(names)}#endif\n`;
const ours = (name: string): string => `#include <grade/${name}>\n`;

const PROJECT_HEADER = /^(stdafx|pch|framework|targetver)\.h$/;
/** By the name in small letters. */
const HEADERS: [RegExp, string][] = [
  [
    /^(windows|win(base|con|def|nls|nt|user)|minwindef|synchapi|mmsystem|(console|processenv|sysinfo)(api2?)?)\.h$/,
    ours('windows.h'),
  ],
  [/^conio\.h$/, ours('conio.h')],
  [/^tchar\.h$/, ours('tchar.h')],
  [/^(stdafx|pch)\.h$/, `${ours('tchar.h')}${including(['stdlib.h'])}${forCpp(['iostream', 'string', 'vector'])}`],
  [/^(framework|targetver|sdkddkver|crtdbg|dos|io|direct|process|sal|intrin|targetconditionals)\.h$/, ''],
  [/^(corecrt|vcruntime)\w*\.h$|^(malloc\/_?)?malloc\.h$|^(sys\/)?_types\//, including(['stdlib.h', 'math.h'])],
  [/^(xstring|xutility|xmemory|__\w+(\/\w+\.h)?)$/, forCpp(STRAY_HEADERS)],
  [/^bits\/stdc\+\+\.h$/, forCpp([...STRAY_HEADERS, ...OTHER_HEADERS])],
];

const textOf = memoize((name: string) => packagedFile(`src/kit/cpp/forgiving/native/${name}`).toString());

/** The file in native/ that has each name. */
const homes = once((): Map<string, string> => {
  const declared =
    /(?<=#define |GRADE_IGNORED\()\w+|(?<=^(?:static inline|__attr\S+) \w+ )\w+|\b[A-Z][A-Z_]{2,}(?=[,;])/gm;
  const namesIn = (file: string, pattern: RegExp): [string, string][] =>
    (withoutComments(textOf(file)).match(pattern) ?? []).map((name) => [name, file]);
  return new Map([
    ...INCLUDED.flatMap((file) => namesIn(file, declared)),
    ['system', 'shell.h'],
    ...namesIn('library.h', /(?<=#ifdef GRADE_WANTS_)\w+/g),
  ]);
});

export function hasStandIn(name: string): boolean {
  return homes().has(name);
}

export function hasStandInHeader(name: string): boolean {
  return headerText(name) !== undefined;
}

/** One that Visual Studio makes for a new project, and that students seldom think to hand in. */
export function isProjectHeader(path: string): boolean {
  return PROJECT_HEADER.test(baseName(path));
}

function headerText(name: string): string | undefined {
  const isPlain = /^[\w+]+(\/[\w+]+)*(\.h)?$/i.test(name);
  return isPlain ? HEADERS.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1] : undefined;
}

/** Flags by which the files find the foreign headers that they include, in whatever letter case. */
export function headerFlags(site: BuildSite, files: SubmittedFile[]): string[] {
  for (const name of INCLUDED) ownHeader(site, name);
  for (const { name } of files.flatMap(includesOf)) {
    const text = headerText(name);
    if (text !== undefined) standIn(site, name, text);
  }
  return ['-idirafter', join(site.folder, FOLDER)];
}

/** Flags that declare the names before a file's first line. */
export function nameFlags(site: BuildSite, names: string[]): string[] {
  return [
    ...names.map((name) => `-DGRADE_WANTS_${name}`),
    ...uniq(names.flatMap((name) => homes().get(name) ?? [])).flatMap((file) => ['-include', ownHeader(site, file)]),
  ];
}

/** Puts a header of ours in the site, and gives its path. Unless a text is given, it is one of native/. */
export function ownHeader(site: BuildSite, name: string, text = textOf(name)): string {
  return standIn(site, `grade/${name}`, text);
}

/** Never written twice, since another compiler may be reading it. */
function standIn(site: BuildSite, name: string, text: string): string {
  const path = join(site.folder, FOLDER, name);
  return existsSync(path) ? path : writeInSite(site, join(FOLDER, name), text);
}
