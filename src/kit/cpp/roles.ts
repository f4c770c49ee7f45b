// What a file is for, as far as its name and its text tell.

import { posix } from 'node:path';
import { sumBy } from 'es-toolkit';
import type { SubmittedFile } from '../../api/submission.ts';
import { type DefinedFunction, definedFunctions } from './defined-functions.ts';
import { baseName, includesOf } from './includes.ts';
import { codeOnly } from './source-text.ts';

const TEST_WORD = /^specs?$|(?<!la|con|fas|grea|shor|smar)test/;
const TEST_FRAMEWORK = /(^|\/)(catch2\/|catch_amalgamated\.|(gtest|gmock|doctest)([-./]|$)|boost\/test\/)/;
/** A student's own header may have this name, in a game where enemies catch. */
const CATCH_HEADER = /(^|\/)catch2?\.h(pp)?$/;
const CATCH_WORD = /\b(CATCH_CONFIG_\w+|TEST_CASE\w*|SCENARIO|REQUIRE|Catch::Session)\b/;
/** It is found even after a brace that is missing, or doubled by an `#else`. */
const PLAIN_MAIN = /^int\s+main\s*\([^;{}()]*\)\s*\{/m;
const READS_INPUT =
  /\b(w?cin|stdin|STDIN_FILENO|STD_INPUT_HANDLE|scanf(_s)?|gets(_s)?|getchar|[_w]?getche?|GetAsyncKeyState|readline)\b|\bread\s*\(\s*0/;

const codes = new WeakMap<Buffer, string>();
const functions = new WeakMap<Buffer, DefinedFunction[]>();

/** With comments and literals blanked. */
export function codeOf({ bytes }: SubmittedFile): string {
  const code = codes.get(bytes) ?? codeOnly(bytes.toString('latin1'));
  codes.set(bytes, code);
  return code;
}

export function functionsOf(file: SubmittedFile): DefinedFunction[] {
  const found = functions.get(file.bytes) ?? definedFunctions(codeOf(file));
  functions.set(file.bytes, found);
  return found;
}

export function hasFunction(file: SubmittedFile, name: string): boolean {
  return functionsOf(file).some((one) => one.name === name) || (name === 'main' && PLAIN_MAIN.test(codeOf(file)));
}

/** Its `main` stands under an `#if`, so the file may also be a part of another program. */
export function hasGuardedMain(file: SubmittedFile): boolean {
  const mains = functionsOf(file).filter(({ name }) => name === 'main');
  const count = (pattern: RegExp, end: number): number => codeOf(file).slice(0, end).match(pattern)?.length ?? 0;
  const isGuarded = ({ start }: DefinedFunction): boolean =>
    count(/^[ \t]*#[ \t]*if/gm, start) > count(/^[ \t]*#[ \t]*endif/gm, start);
  return mains.length > 0 && mains.every(isGuarded);
}

export function readsInput(file: SubmittedFile): boolean {
  return READS_INPUT.test(codeOf(file));
}

/** A measure of the work in a file, in which functions that are only stubs count for nothing. */
export function statementsIn(file: SubmittedFile): number {
  const stubs = functionsOf(file).filter(({ isStub }) => isStub);
  const count = (start?: number, end?: number): number => codeOf(file).slice(start, end).split(';').length - 1;
  return count() - sumBy(stubs, ({ start, end }) => count(start, end));
}

/** `hw1_Final2/myGame.cpp` has hw, 1, final, 2, my, game and cpp. */
export function wordsIn(path: string): string[] {
  return (path.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+|\d+/gu) ?? []).map((word) => word.toLowerCase());
}

export function isNamedAsTest(path: string): boolean {
  return wordsIn(path).some((word) => TEST_WORD.test(word));
}

export function usesTestFramework(file: SubmittedFile): boolean {
  return includesOf(file).some(
    ({ name }) => TEST_FRAMEWORK.test(name) || (CATCH_HEADER.test(name) && CATCH_WORD.test(codeOf(file))),
  );
}

export function isTestProgram(file: SubmittedFile): boolean {
  return usesTestFramework(file) || (isNamedAsTest(file.path) && hasFunction(file, 'main'));
}

/** CMake leaves programs of its own, with which it tried the compiler. */
export function isGenerated(path: string): boolean {
  return /(^|\/)(CMakeFiles|_deps)\//.test(path);
}

/** VS Code's Code Runner saves whatever was selected under this name. */
export function isEditorsScrap(path: string): boolean {
  return baseName(path).startsWith('tempcoderunnerfile.');
}

export function isMakefile(path: string): boolean {
  return /^(gnu)?makefile$/i.test(posix.basename(path));
}

export function isBuildFile(path: string): boolean {
  return (
    !isGenerated(path) &&
    (isMakefile(path) || /(^|\/)(CMakeLists\.txt|makefile\.(win|txt))$|\.(vcxproj|pbxproj|dev|cbp)$/i.test(path))
  );
}

/** A build file that takes sources by a pattern names one only to leave it out. */
export function isNamedByBuildFile({ path }: SubmittedFile, files: SubmittedFile[]): boolean {
  const { name, ext } = posix.parse(path.toLowerCase());
  return files.some((file) => {
    if (!isBuildFile(file.path) || !path.startsWith(file.path.replace(/[^/]*$/, ''))) return false;
    const words = file.bytes
      .toString()
      .replace(/^\s*#.*/gm, '')
      .toLowerCase()
      .split(/[\s"'/\\=:;,()<>]+/);
    return !words.some((word) => word.startsWith('*.c')) && (words.includes(name + ext) || words.includes(`${name}.o`));
  });
}

export function isFilteredOutByMakefile({ path }: SubmittedFile, files: SubmittedFile[]): boolean {
  return files.some(
    (file) =>
      isMakefile(file.path) &&
      [...file.bytes.toString().matchAll(/\$[({]filter-out\s([^,\n]{1,400}),/g)].some(([, names = '']) =>
        names.split(/\s+/).some((name) => baseName(name) === baseName(path)),
      ),
  );
}
