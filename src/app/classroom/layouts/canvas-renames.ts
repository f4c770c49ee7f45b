import { escapeRegExp, once } from 'es-toolkit';
import { isSource, type SubmittedFile } from '../../../api/submission.ts';
import { decodeLines } from '../../../host/decode.ts';
import { isArchive, isBuildFile } from '../names.ts';
import { foldName } from '../same-name.ts';
import type { HandIn } from '../student.ts';

const SUFFIX = /(?<=.)-([1-7]|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.[a-z][a-z\d+]*)*(\.[a-z\d]*)?$)/i;
const ANY_NUMBER = /-\d+(?=\.[^.]+$|$)/;
/** Literals are matched too, so that a `//` inside one begins no comment. */
const SOURCE_TOKEN = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|'(?:\\.|[^'\\\n])'|"(?:\\.|[^"\\\n])*"|#\s*include\s*<.*?>/g;

/** Canvas turns a name that its owner has used before into `game-1.cpp`. */
export function withNamesRestored({ files, notes }: HandIn, expectedNames: string[]): HandIn {
  const expected = new Set(expectedNames.map(foldName));
  const earlierName = (path: string): string => {
    // Nothing refers to an archive by name, and stored results are tied to the name that it has.
    if (expected.has(foldName(path)) || isArchive(path)) return path;
    const unnumbered = path.replace(ANY_NUMBER, '');
    return expected.has(foldName(unnumbered)) ? unnumbered : path.replace(SUFFIX, '');
  };
  const references = once(() => files.map((file) => referencesIn(file, earlierName(file.path))).join('\n'));
  const wishes = files.map((file) => {
    const earlier = earlierName(file.path);
    const wanted = earlier === file.path || isReferredTo(file.path, references()) ? file.path : earlier;
    return { file, wanted, names: [foldName(file.path), foldName(wanted)] };
  });
  const said = [...notes];
  const restored = wishes.map(({ file, wanted }) => {
    if (wanted === file.path) return file;
    const rival = wishes.find((other) => other.file !== file && other.names.includes(foldName(wanted)));
    said.push(
      rival
        ? `Kept the name ${file.path}, since ${rival.file.path} may be ${wanted} too.`
        : `Took ${file.path} for ${wanted}.`,
    );
    return rival ? file : { ...file, path: wanted };
  });
  return { files: restored, notes: said };
}

/** The text in which a file can name another: a source's includes and strings, and a build file's rules. */
function referencesIn({ bytes }: SubmittedFile, name: string): string {
  if (isBuildFile(name)) return decodeLines(bytes).replace(/#.*/g, '');
  if (!isSource(name)) return '';
  return (decodeLines(bytes).match(SOURCE_TOKEN) ?? []).filter((token) => /^["#]/.test(token)).join('\n');
}

/** By its name, by that of its object file, or by a name that the program completes: `"level-" + n`. */
function isReferredTo(path: string, references: string): boolean {
  const stem = path.replace(/\.[^.]*$/, '');
  const forms = [`${escapeRegExp(path)}(?![\\w.-])`];
  forms.push(
    isSource(path) ? `${escapeRegExp(stem)}\\.o(bj)?\\b` : `${escapeRegExp(stem.replace(/[^-]*$/, ''))}["%{]`,
    `${escapeRegExp(stem)}"`,
  );
  return new RegExp(`(?<![\\w.-])(${forms.join('|')})`, 'i').test(references);
}
