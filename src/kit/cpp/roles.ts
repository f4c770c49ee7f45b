// What a file is for, as far as its name and its text tell.

import { posix } from 'node:path';
import type { SubmittedFile } from '../../api/submission.ts';
import { type DefinedFunction, definedFunctions } from './defined-functions.ts';
import { codeOnly } from './source-text.ts';

const TEST_WORD = /^specs?$|(?<!la|con|fas|grea|shor|smar)test/;
const TEST_FRAMEWORK = /^[ \t]*#[ \t]*include[ \t]*["<][^">\n]{0,200}\b(catch2?(_\w+)?|gtest|doctest|boost\/test)\b/m;

const functions = new WeakMap<Buffer, DefinedFunction[]>();

export function functionsOf({ bytes }: SubmittedFile): DefinedFunction[] {
  const found = functions.get(bytes) ?? definedFunctions(codeOnly(bytes.toString('latin1')));
  functions.set(bytes, found);
  return found;
}

export function hasFunction(file: SubmittedFile, name: string): boolean {
  return functionsOf(file).some((one) => one.name === name);
}

/** `hw1_Final2/myGame.cpp` has hw, 1, final, 2, my, game and cpp. */
export function wordsIn(path: string): string[] {
  return (path.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+|\d+/gu) ?? []).map((word) => word.toLowerCase());
}

export function isNamedAsTest(path: string): boolean {
  return wordsIn(path).some((word) => TEST_WORD.test(word));
}

export function isTestProgram(file: SubmittedFile): boolean {
  return TEST_FRAMEWORK.test(file.bytes.toString('latin1')) || (isNamedAsTest(file.path) && hasFunction(file, 'main'));
}

/** CMake leaves programs of its own, with which it tried the compiler. */
export function isGenerated(path: string): boolean {
  return /(^|\/)(CMakeFiles|_deps)\//.test(path);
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
