import { uniqBy } from 'es-toolkit';
import type { SubmittedFile } from '../../../api/submission.ts';
import type { DebugInfo } from '../../../kit/cpp/dwarf.ts';
import { isAboutCode } from '../../../kit/cpp/failure/compiler-gap.ts';
import { isShadowed, mutableStatics } from '../../../kit/cpp/globals.ts';
import { baseName, reachedFrom } from '../../../kit/cpp/includes.ts';
import { mayDeclareVariables, outlineOf } from '../../../kit/cpp/outline.ts';
import { codeOnly, sourceText } from '../../../kit/cpp/source-text.ts';
import type { StaticVariable } from '../../../kit/cpp/static-variable.ts';
import type { ProgramSymbol } from '../../../kit/cpp/symbols.ts';
import { type CodeByFile, isNeverWritten, mentionOf } from '../../../kit/cpp/variable-uses.ts';
import { COURSE_IO_FILE } from './choose-files.ts';

export interface StudentStatic extends StaticVariable {
  isNeverWritten: boolean;
  /** It lies in a file of the template whose original the grader lacks, and the student's own code does not use it. */
  mayBeCourses: boolean;
}

interface Unit {
  file: SubmittedFile;
  symbols: ProgramSymbol[];
  debugInfo: DebugInfo | undefined;
}

interface Sources {
  submitted: SubmittedFile[];
  /** The course's own, then the built-in ones. */
  provided: SubmittedFile[];
}

/** On the handout's compile line, though the game seldom needs them. main.cpp comes first: it may include the other. */
const TEMPLATE_FILES = ['main.cpp', COURSE_IO_FILE];

/** The student's mutable statics. `linked` begins with the game's unit. Nothing without debug information. */
export async function staticsOf(
  linked: Unit[],
  sources: Sources,
  compile: (file: SubmittedFile) => Promise<Unit>,
): Promise<StudentStatic[] | undefined> {
  if (linked.some(({ debugInfo }) => !debugInfo)) return undefined;
  const units = [...linked, ...(await unlinkedUnits(linked, sources, compile))];
  const objects = units.flatMap(({ debugInfo, symbols }) => (debugInfo ? [{ debugInfo, symbols }] : []));
  const code: CodeByFile = new Map(ownFilesOf(units, sources).map((file) => [file.path, codeOf(file)]));
  const isTemplate = (path: string): boolean =>
    baseName(path) === COURSE_IO_FILE
      ? path !== linked[0]?.file.path
      : TEMPLATE_FILES.includes(baseName(path)) && !linked.some(({ file }) => file.path === path);
  const studentsFiles = [...code.keys()].filter((path) => !isTemplate(path));
  const isUsedByStudent = (variable: StaticVariable): boolean =>
    units.some((unit) => studentsFiles.includes(unit.file.path) && refersTo(unit, variable)) ||
    (studentsFiles.some((path) => mentionOf(variable.identifier).test(withoutExterns(code.get(path) ?? ''))) &&
      !objects.some(({ debugInfo }) => isShadowed(variable, debugInfo, studentsFiles)));

  const variables = objects.flatMap((object) => mutableStatics(object, code));
  // A static in a header is one declaration, however many files include it.
  return uniqBy(variables, ({ file, line, identifier }) => `${file}:${line} ${identifier}`)
    .filter((variable) => !isDeclaredByCourse(variable, sources))
    .sort((a, b) => a.line - b.line)
    .map((variable) => ({
      ...variable,
      isNeverWritten: !variable.isConstInNameOnly && isNeverWritten(variable, code),
      mayBeCourses: isTemplate(variable.file) && !hasOriginal(variable.file, sources) && !isUsedByStudent(variable),
    }));
}

/** Compiles a file of the template only if it seems to hold a variable. That it does not compile costs nothing. */
async function unlinkedUnits(
  linked: Unit[],
  sources: Sources,
  compile: (file: SubmittedFile) => Promise<Unit>,
): Promise<Unit[]> {
  const units: Unit[] = [];
  for (const name of TEMPLATE_FILES) {
    const file = sources.submitted.find(({ path }) => baseName(path) === name);
    if (!file) continue;
    try {
      const seen = ownFilesOf([...linked, ...units], sources);
      const isWorthCompiling = ownFilesOf([{ file }], sources).some(
        (one) => !seen.includes(one) && !isUnchanged(one, sources) && mayDeclareVariables(codeOf(one)),
      );
      if (isWorthCompiling) units.push(await compile(file));
    } catch (error) {
      if (!isAboutCode(error)) throw error;
    }
  }
  return units;
}

function ownFilesOf(units: Pick<Unit, 'file'>[], { submitted }: Sources): SubmittedFile[] {
  const roots = units.map(({ file }) => file);
  return reachedFrom(roots, submitted);
}

function isDeclaredByCourse({ file, identifier, isLocal }: StaticVariable, sources: Sources): boolean {
  const [original] = providedAs(file, sources);
  if (!original) return false;
  return mentionOf(identifier).test(isLocal ? codeOf(original) : outlineOf(codeOf(original)));
}

/** The built-in io.cpp only stands in for the course's, and a course may have no more than a copy of it. */
function hasOriginal(path: string, sources: Sources): boolean {
  const versions = providedAs(path, sources);
  const standIn = baseName(path) === COURSE_IO_FILE ? versions.at(-1) : undefined;
  return versions.some(({ bytes }) => !standIn?.bytes.equals(bytes));
}

function isUnchanged(file: SubmittedFile, sources: Sources): boolean {
  return providedAs(file.path, sources).some(({ bytes }) => bytes.equals(file.bytes));
}

function providedAs(path: string, { provided }: Sources): SubmittedFile[] {
  return provided.filter((file) => baseName(file.path) === baseName(path));
}

function refersTo({ symbols }: Unit, { identifier }: StaticVariable): boolean {
  return symbols.some(({ kind, symbol }) => kind === 'undefined' && symbol === identifier);
}

/** The course's header may announce its globals, which is no use of them. */
function withoutExterns(code: string): string {
  return code.replace(/\bextern\b[^;{]*;/g, '');
}

function codeOf({ bytes }: SubmittedFile): string {
  return codeOnly(sourceText(bytes));
}
