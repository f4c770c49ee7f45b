import { join } from 'node:path';
import { SubmissionError } from '../../../api/errors.ts';
import type { SubmittedFile } from '../../../api/submission.ts';
import { excerpt } from '../../../api/visible.ts';
import { buildFailure, runCompiler, type ToolResult } from '../../../kit/cpp/compile.ts';
import { compileForgivingly } from '../../../kit/cpp/forgiving/compile.ts';
import type { Subject } from '../../../kit/cpp/forgiving/remedies.ts';
import { packagedFile } from '../../../kit/cpp/native.ts';
import { type Precompiled, precompiled } from '../../../kit/cpp/precompiled.ts';
import { type BuildSite, SOURCES, writeInSite } from '../../../kit/cpp/site.ts';
import { codeOnly, sourceText } from '../../../kit/cpp/source-text.ts';
import { NATIVE_FOLDER } from './program.ts';

/** One of the student's files and the flags under which it compiled. */
export interface Unit {
  file: SubmittedFile;
  flags: string[];
  object: string;
  warnings: string;
}

const ACCESSORS = 'the-grader';
const DEBUGGABLE = ['-O0', '-gdwarf-4', '-pipe'];

/** What goes after the last line of the game's file. An inline function is emitted only if something takes its address. */
export function accessorsFor(files: SubmittedFile[], names: string[]): string {
  const code = files.map(({ bytes }) => codeOnly(sourceText(bytes))).join('\n');
  const inline = names.filter((name) => new RegExp(`\\binline\\b[\\w\\s*]{1,40}\\b${name}\\s*\\(`).test(code));
  const kept = inline.map((name) => `void *grade_kept_${name} = (void *)&${name};\n`).join('');
  return `\n\n#ifndef GRADE_ENUM\n#line 1 "${ACCESSORS}"\n${packagedFile(`${NATIVE_FOLDER}/accessors.h`)}${kept}#endif\n`;
}

/** Compiles a file as the handout does. `handedIn` is looked through for the cause of a failure. */
export async function compileUnit(
  site: BuildSite,
  subject: Subject,
  options: {
    appended: string | undefined;
    flags: string[];
    object: string;
    notes: string[];
    handedIn: SubmittedFile[];
    supplied: SubmittedFile[];
  },
): Promise<Unit> {
  const { file } = subject;
  const { object, notes } = options;
  if (options.appended)
    writeInSite(site, join(SOURCES, file.path), Buffer.concat([file.bytes, Buffer.from(options.appended)]));
  const compiled = await compileForgivingly(site, {
    ...subject,
    dialect: 'c++',
    flags: [...options.flags, ...DEBUGGABLE],
    object,
    shortcut: async (flags) => (await precompiledFor(site, { file, flags }, options.flags))?.compile(flags, object),
  });
  const flags = [...DEBUGGABLE, ...compiled.flags];
  if (compiled.ok) {
    notes.push(...compiled.notes);
    return { file, flags, object, warnings: compiled.messages };
  }

  let result: ToolResult = compiled;
  if (result.messages.includes(`${ACCESSORS}:`)) {
    writeInSite(site, join(SOURCES, file.path), file.bytes);
    const alone = await runCompiler(site, [...flags, '-fsyntax-only']);
    if (alone.ok) throw changedTypes(file, result.messages);
    result = alone;
  }
  throw await buildFailure(site, `${file.path} does not compile:`, result, options.handedIn, options.supplied);
}

export async function precompiledFor(
  site: BuildSite,
  { file, flags }: Pick<Unit, 'file' | 'flags'>,
  checking: string[],
): Promise<Precompiled | undefined> {
  const standard = flags.find((flag) => flag.startsWith('-std=c++'));
  return standard ? precompiled(site, file.path, [...checking, standard, ...DEBUGGABLE]) : undefined;
}

function changedTypes(file: SubmittedFile, messages: string): SubmissionError {
  const errors = [...messages.matchAll(/error: (.*)/g)].map(([, message]) => message);
  return new SubmissionError(
    `${file.path} compiles, but not with the types that the lab gives. Keep Game with grid, rows, columns, foodCount, score and state, and the enums Direction and GameState:\n${excerpt([...new Set(errors)].join('\n'), 3)}`,
  );
}
