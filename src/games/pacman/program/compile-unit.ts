import { dirname, join } from 'node:path';
import { SubmissionError } from '../../../api/errors.ts';
import type { SubmittedFile } from '../../../api/submission.ts';
import { excerpt } from '../../../api/visible.ts';
import { buildFailure, runCompiler, type ToolResult } from '../../../kit/cpp/compile.ts';
import { packagedFile } from '../../../kit/cpp/native.ts';
import { type Precompiled, precompiled } from '../../../kit/cpp/precompiled.ts';
import { type BuildSite, SOURCES, writeInSite } from '../../../kit/cpp/site.ts';
import { codeOnly, sourceText } from '../../../kit/cpp/source-text.ts';
import { API } from './api.ts';
import { NATIVE_FOLDER } from './program.ts';

/** One of the student's files and the flags under which it compiled. */
export interface Unit {
  file: SubmittedFile;
  flags: string[];
  object: string;
  warnings: string;
}

const ACCESSORS = 'the-grader';
const WINDOWS_HEADERS = ['conio.h', 'windows.h', 'Windows.h'];
const WINDOWS_ONLY = /\b(s?scanf_s|printf_s|gets_s|_?getch|_?kbhit|Sleep|conio\.h|[wW]indows\.h)\b/;
const DEBUGGABLE = ['-O0', '-gdwarf-4', '-pipe'];
const AS_C = ['-x', 'c', '-std=gnu11'];
const STANDARD = '-std=c++17';
const AS_CPP = ['-x', 'c++', STANDARD];

/** What goes after the last line of the game's file. An inline function is emitted only if something takes its address. */
export function accessorsFor(files: SubmittedFile[]): string {
  const code = files.map(({ bytes }) => codeOnly(sourceText(bytes))).join('\n');
  const inline = API.filter(({ name }) => new RegExp(`\\binline\\b[\\w\\s*]{1,40}\\b${name}\\s*\\(`).test(code));
  const kept = inline.map(({ name }) => `void *grade_kept_${name} = (void *)&${name};\n`).join('');
  return `\n\n#ifndef GRADE_ENUM\n#line 1 "${ACCESSORS}"\n${packagedFile(`${NATIVE_FOLDER}/accessors.h`)}${kept}#endif\n`;
}

/** Compiles a file as the handout does. */
export async function compileUnit(
  site: BuildSite,
  file: SubmittedFile,
  options: { appended: string | undefined; flags: string[]; object: string; notes: string[] },
): Promise<Unit> {
  const { object, notes } = options;
  const path = join(site.folder, SOURCES, file.path);
  if (options.appended)
    writeInSite(site, join(SOURCES, file.path), Buffer.concat([file.bytes, Buffer.from(options.appended)]));
  const compile = (flags: string[]): Promise<ToolResult> => runCompiler(site, [...options.flags, ...flags], object);
  const isC = file.path.endsWith('.c');
  const source = [...DEBUGGABLE, '-idirafter', dirname(path), '-c', path];
  let flags = [...(isC ? AS_C : AS_CPP), ...source];
  const ready = await precompiledFor(site, file, options.flags);
  const quick = await ready?.compile([...options.flags, ...flags], object);
  // If that fails, the ordinary compile decides, and gives the messages.
  let result = quick?.ok ? quick : await compile(flags);

  const slip = WINDOWS_ONLY.exec(
    result.messages
      .split('\n')
      .filter((line) => /error|implicit/.test(line))
      .join('\n'),
  )?.[0];
  if (slip) {
    flags = [...portabilityFlags(site), ...flags];
    result = await compile(flags);
    notes.push(`${file.path} uses ${slip}, which only Windows has; a stand-in was supplied, at no cost.`);
  }
  if (!result.ok && isC) {
    // The handout's g++ takes a .c file for C++.
    const asCpp = flags.flatMap((flag) => AS_CPP[AS_C.indexOf(flag)] ?? flag);
    const second = await compile(asCpp);
    if (second.ok) [flags, result] = [asCpp, second];
  }
  if (result.ok) return { file, flags, object, warnings: result.messages };

  if (result.messages.includes(`${ACCESSORS}:`)) {
    writeInSite(site, join(SOURCES, file.path), file.bytes);
    const alone = await runCompiler(site, [...flags, '-fsyntax-only']);
    if (alone.ok) throw changedTypes(file, result.messages);
    result = alone;
  }
  throw await buildFailure(site, `${file.path} does not compile:`, result);
}

export async function precompiledFor(
  site: BuildSite,
  { path }: SubmittedFile,
  flags: string[],
): Promise<Precompiled | undefined> {
  return path.endsWith('.c') ? undefined : precompiled(site, path, [...flags, STANDARD, ...DEBUGGABLE]);
}

function portabilityFlags(site: BuildSite): string[] {
  for (const name of WINDOWS_HEADERS) writeInSite(site, `windows/${name}`, '');
  const header = writeInSite(site, 'windows/portability.h', packagedFile(`${NATIVE_FOLDER}/portability.h`));
  return ['-idirafter', dirname(header), '-include', header];
}

function changedTypes(file: SubmittedFile, messages: string): SubmissionError {
  const errors = [...messages.matchAll(/error: (.*)/g)].map(([, message]) => message);
  return new SubmissionError(
    `${file.path} compiles, but not with the types that the lab gives. Keep Game with grid, rows, columns, foodCount, score and state, and the enums Direction and GameState:\n${excerpt([...new Set(errors)].join('\n'), 3)}`,
  );
}
