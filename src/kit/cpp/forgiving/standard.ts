import { sortBy } from 'es-toolkit';
import type { SubmittedFile } from '../../../api/submission.ts';
import { decodeLines } from '../../../host/decode.ts';
import { isBuildFile } from '../roles.ts';

/** The handouts'. */
export const USUAL_STANDARD = 2017;
export const NEWEST_STANDARD = 2023;

export interface AskedStandard {
  year: number;
  /** The build file. */
  path: string;
}

/** As make and Dev-C++, CMake in its two ways, Visual Studio and Xcode write it. */
const ASKING =
  /(?:-std=(?:c|gnu)\+\+|CXX_STANDARD\s+"?|cxx_std_|stdcpp|\/std:c\+\+|CXX_LANGUAGE_STANDARD = "(?:c|gnu)\+\+)(\d\w|latest)/gi;
const DRAFTS: Record<string, number> = { '0x': 2011, '1y': 2014, '1z': 2017, '2a': 2020, '98': 1998 };

/** The newest that the outermost build file names. */
export function askedStandard(files: SubmittedFile[]): AskedStandard | undefined {
  const asked = files
    .filter(({ path }) => isBuildFile(path))
    .flatMap(({ path, bytes }) =>
      [
        ...decodeLines(bytes)
          .replace(/^\s*#.*/gm, '')
          .matchAll(ASKING),
      ].map(([, name = '']) => ({
        path,
        year: Math.min(DRAFTS[name] ?? (2000 + Number(name) || NEWEST_STANDARD), NEWEST_STANDARD),
      })),
    );
  return sortBy(asked, [({ path }) => path.split('/').length, ({ year }) => -year])[0];
}

export function standardName(year: number): string {
  return `C++${String(year).slice(2)}`;
}

/** By its draft's name where it is recent, which older compilers know too. */
export function standardFlag(year: number, dialect: 'c++' | 'gnu++'): string {
  return `-std=${dialect}${{ 2020: '2a', 2023: '2b' }[year] ?? String(year).slice(2)}`;
}
