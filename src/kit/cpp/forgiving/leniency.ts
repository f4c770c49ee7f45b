import type { SubmittedFile } from '../../../api/submission.ts';
import { listed } from '../../../api/words.ts';
import type { BuildSite } from '../site.ts';
import { headerFlags, nameFlags, ownHeader } from './stand-ins.ts';
import { type AskedStandard, standardFlag, standardName, USUAL_STANDARD } from './standard.ts';

/** All that is forgiven one file. It is done by flags alone, so the file's text and lines stay as they are. */
export interface Leniency {
  language: 'c' | 'c++';
  standard: number;
  /** For C that does not compile as GNU C11. */
  olderC?: OlderC;
  /** Headers of another system. */
  foreignHeaders: string[];
  /** Functions, types and macros of another system. */
  foreignNames: string[];
  /** Standard headers that it does not include, and the first error that this caused. */
  strayHeaders?: { names: string[]; error: string };
  /** Names of its own that only this system's headers also declare. */
  takenNames: string[];
  /** The parameters of a `main` that returns nothing. */
  voidMain?: string;
  /** What other compilers let pass. */
  laxities: Laxity[];
}

/** Strict C leaves names such as getline to the student. C89 has no inline, and lets types and declarations be implicit. */
export const OLDER_C = ['c11', 'gnu89', 'c89'] as const;
export type OlderC = (typeof OLDER_C)[number];

export type Laxity = 'qualification' | 'narrowing' | 'floatMath' | 'exceptionText';

interface Allowance {
  error: RegExp;
  /** Code for which it would only give another error. */
  unless?: RegExp;
  flags?: string[];
  /** One of native/, to be read first. */
  header?: string;
  does: string;
}

const FLOAT_MATH = '(a?(cos|sin|tan)|(cos|sin|tan)h|atan2|ceil|(fr|ld)?exp|fabs|floor|fmod|log(10)?|modf|pow|sqrt)[fl]';

export const LAXITIES: Record<Laxity, Allowance> = {
  qualification: {
    error: /extra qualification/,
    flags: ['-fpermissive', '-fms-extensions'],
    does: 'names a class before one of its own members',
  },
  narrowing: {
    error: /\[-W(c\+\+11-)?narrowing\]/,
    flags: ['-Wno-narrowing'],
    does: 'narrows a number inside braces',
  },
  floatMath: {
    error: new RegExp(`[‘']${FLOAT_MATH}[’'] (is not a member of|has not been declared in|in namespace) [‘']std[’']`),
    header: 'float-math.h',
    does: 'uses a standard function such as std::sqrtf',
  },
  exceptionText: {
    error:
      /no matching (function for call to [‘']std::exception::exception\(|(constructor|conversion) .*'std::exception')/,
    unless: /\)\s*:\s*(std::)?exception\s*\(/,
    header: 'exception-text.h',
    does: 'gives std::exception a text',
  },
};

/** With only what `leniency` names, the flags are the handout's. `files` are the file and all that it includes. */
export function flagsFor(
  site: BuildSite,
  files: SubmittedFile[],
  leniency: Leniency,
  dialect: 'c++' | 'gnu++',
): string[] {
  const { language, standard, foreignHeaders, foreignNames, strayHeaders, takenNames, voidMain, laxities } = leniency;
  return [
    ...['-x', language, language === 'c' ? `-std=${leniency.olderC ?? 'gnu11'}` : standardFlag(standard, dialect)],
    ...(takenNames.length > 0 ? ['-include', headerFreeing(site, takenNames)] : []),
    ...(strayHeaders?.names.flatMap((name) => ['-include', name]) ?? []),
    ...(foreignHeaders.length > 0 ? headerFlags(site, files) : []),
    ...nameFlags(site, foreignNames),
    ...(voidMain === undefined
      ? []
      : [`-DGRADE_MAIN_PARAMETERS=${voidMain}`, '-include', ownHeader(site, 'void-main.h')]),
    ...laxities.flatMap((name) => {
      const { flags = [], header } = LAXITIES[name];
      return header ? [...flags, '-include', ownHeader(site, header)] : flags;
    }),
  ];
}

/** The system's declarations get the other name, so the student's files agree however each was compiled. */
function headerFreeing(site: BuildSite, names: string[]): string {
  const lines = [
    ...names.map((name) => `#define ${name} grade_system_${name}`),
    ...['stdlib.h', 'string.h', 'strings.h', 'math.h', 'unistd.h'].map((name) => `#include <${name}>`),
    ...names.map((name) => `#undef ${name}`),
  ];
  return ownHeader(site, `without-${names.join('-')}.h`, `${lines.join('\n')}\n`);
}

export function notesOn({ path }: SubmittedFile, leniency: Leniency, asked: AskedStandard | undefined): string[] {
  const { language, standard, foreignHeaders, foreignNames, strayHeaders, takenNames, voidMain, laxities } = leniency;
  // A call of the shell compiles anywhere, and has a note of its own.
  const foreign = [...foreignHeaders, ...foreignNames.filter((name) => name !== 'system')];
  const reason =
    asked?.year === standard
      ? `as ${asked.path} asks`
      : `since it does not compile as ${standardName(Math.max(asked?.year ?? 0, USUAL_STANDARD))}`;
  return [
    language === 'c++' && path.endsWith('.c') && `${path} is named as C, and was compiled as C++, as g++ does.`,
    language === 'c' &&
      leniency.olderC &&
      `${path} was compiled with -std=${leniency.olderC}, since it does not compile as GNU C11.`,
    language === 'c++' &&
      standard !== USUAL_STANDARD &&
      `The code was compiled as ${standardName(standard)}, ${reason}.`,
    foreign.length > 0 &&
      `${path} uses ${listed(foreign)}, which this system does not have; a stand-in was supplied, at no cost.`,
    strayHeaders &&
      `A standard header is not included, which some libraries forgive; it was supplied. ${strayHeaders.error}`,
    takenNames.length > 0 &&
      `${path} has its own ${listed(takenNames)}, which this system's library has too; the library's was set aside.`,
    voidMain !== undefined && `${path} has "void main", which only Visual Studio accepts; it was taken for "int main".`,
    ...laxities.map((name) => `${path} ${LAXITIES[name].does}, which only some compilers accept; that was let pass.`),
  ].filter((note) => typeof note === 'string');
}
