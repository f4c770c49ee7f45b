import { posix } from 'node:path';
import { group } from 'd3-array';
import { memoize } from 'es-toolkit';
import { isSource, type SubmittedFile } from '../../../api/submission.ts';
import { baseName, type Include, includedFile, includesOf, sharedDepth } from '../includes.ts';
import { mendBytes } from './mend-bytes.ts';
import { renamedHeaders } from './renamed-headers.ts';
import { isProjectHeader } from './stand-ins.ts';

export interface MendedSources {
  /** The student's files, in their order. Each line keeps its number, and all but an `#include` its meaning. */
  own: SubmittedFile[];
  /** The course's files that they include and lack. */
  supplied: SubmittedFile[];
  /** What was forgiven in some of those files. */
  notesOn(files: SubmittedFile[]): string[];
}

/** In brackets these mean the system's, even beside a student's `Time.h`. */
const SYSTEM_HEADER =
  /^(assert|complex|ctype|curses|dirent|errno|error|fcntl|float|limits|locale|malloc|math|memory|ncurses|poll|pthread|search|signal|std[a-z]+|strings?|term|termios|time|unistd|wchar)\.h$|^(sys|bits|linux)\//;

/**
 * Makes each `#include` find what it found on the student's machine. It is pointed at one of their own files or the
 * course's, and never at what lies at the path that it names.
 */
export function mendIncludes(handedIn: SubmittedFile[], provided: SubmittedFile[]): MendedSources {
  const notes = new Map(handedIn.map(({ path }): [string, string[]] => [path, []]));
  const submitted = handedIn.map((file) => mendBytes(file, notes.get(file.path) ?? []));
  const files = [...submitted];
  const byName = group(submitted, ({ path }) => baseName(path));
  const renamedOf = memoize((name: string) => renamedHeaders(name, submitted));

  const mendedName = (file: SubmittedFile, include: Include, told: string[]): string | undefined => {
    const { name, isQuoted } = include;
    const path = name.replaceAll('\\', '/');
    if (includedFile(file, include, files) && posix.normalize(name) === name.replace(/^\.\//, '')) return undefined;
    if (!posix.extname(path) || (SYSTEM_HEADER.test(path) && (!isQuoted || path.includes('/')))) return undefined;
    const namesakes = byName.get(baseName(path))?.filter((other) => other !== file) ?? [];
    // <boost/random.hpp> is a library's, whatever else is called random.hpp.
    const isLibrarys = !isQuoted && /^\w[^:]*\//.test(path) && !namesakes.some((one) => sharedTail(one.path, path) > 1);
    if (isLibrarys) return undefined;

    const folder = posix.dirname(file.path);
    const nameOf = (found: SubmittedFile): string => posix.relative(`/${folder}`, `/${found.path}`);
    const course = provided.find((other) => baseName(other.path) === baseName(path));
    const mayBeRenamed = namesakes.length === 0 && (course || (isQuoted && !SYSTEM_HEADER.test(path)));
    const found = bestFit(mayBeRenamed ? renamedOf(path) : namesakes, path, file);
    if (found && submitted.includes(found))
      told.push(`${file.path} includes ${isQuoted ? `"${name}"` : `<${name}>`}; used ${found.path}.`);
    if (found || namesakes.length > 0) return found && nameOf(found);

    if (!course || baseName(file.path) === baseName(path)) return isProjectHeader(path) ? baseName(path) : undefined;
    const supplied = { path: posix.join(folder, course.path), bytes: course.bytes };
    files.push(supplied);
    byName.set(baseName(path), [supplied]);
    notes.set(supplied.path, [`${course.path} was not handed in; used the course's.`]);
    return nameOf(supplied);
  };

  const mended: SubmittedFile[] = [];
  // The list grows as the course's files join it.
  for (const file of files) {
    const told = notes.get(file.path) ?? [];
    notes.set(file.path, told);
    const pieces: Buffer[] = [];
    let done = 0;
    for (const include of isSource(file.path) ? includesOf(file) : []) {
      const name = mendedName(file, include, submitted.includes(file) ? told : []);
      if (name === undefined || (name === include.name && include.isQuoted && /^[ -~]*$/.test(name))) continue;
      pieces.push(file.bytes.subarray(done, include.start), Buffer.from(`"${name}"`));
      done = include.end;
    }
    mended.push(done === 0 ? file : { ...file, bytes: Buffer.concat([...pieces, file.bytes.subarray(done)]) });
  }
  return {
    own: mended.slice(0, submitted.length),
    supplied: mended.slice(submitted.length),
    notesOn: (some) => some.flatMap(({ path }) => notes.get(path) ?? []),
  };
}

/** The one whose path ends most like the name, and then the nearest. Between two that differ nothing is guessed. */
function bestFit(namesakes: SubmittedFile[], name: string, from: SubmittedFile): SubmittedFile | undefined {
  const measures = [
    ({ path }: SubmittedFile): number => sharedTail(path, name),
    ({ path }: SubmittedFile): number => sharedDepth(path, from.path),
    ({ path }: SubmittedFile): number => Number(posix.dirname(path) === posix.dirname(from.path)),
  ];
  const [best, ...tied] = measures.reduce((left, measure) => {
    const most = Math.max(...left.map(measure));
    return left.filter((file) => measure(file) === most);
  }, namesakes);
  return tied.every(({ bytes }) => best?.bytes.equals(bytes)) ? best : undefined;
}

function sharedTail(a: string, b: string): number {
  const reversed = (path: string): string => `${path.toLowerCase().split('/').reverse().join('/')}/`;
  return sharedDepth(reversed(a), reversed(b));
}
