import { posix } from 'node:path';
import { SubmissionError } from '../../api/errors.ts';
import { isSource, type SubmittedFile } from '../../api/submission.ts';
import { listed } from '../../api/words.ts';
import { quotedIncludes, sourceText } from './source-text.ts';

export interface ResolvedIncludes {
  /** The roots and all that they include, with the files that had to be added. */
  files: SubmittedFile[];
  notes: string[];
}

export function baseName(path: string): string {
  return posix.basename(path.replaceAll('\\', '/')).toLowerCase();
}

/** How many folders two files have in common, from the top. */
export function sharedDepth(a: string, b: string): number {
  const [first, second] = [a.split('/').slice(0, -1), b.split('/').slice(0, -1)];
  const parting = first.findIndex((folder, depth) => folder !== second[depth]);
  return parting < 0 ? first.length : parting;
}

/** The one file of that name, in any folder and letter case. Two that differ are the student's to choose between. */
export function onlyFileNamed(name: string, files: SubmittedFile[]): SubmittedFile | undefined {
  const found = files.filter((file) => baseName(file.path) === baseName(name));
  if (found.some((file) => !found[0]?.bytes.equals(file.bytes))) {
    const paths = listed(found.map((file) => file.path));
    throw new SubmissionError(`There are different files called ${name}: ${paths}. Hand in only the one to be graded.`);
  }
  return found[0];
}

/**
 * Makes each `#include "…"` find what it found on the student's machine: a file in another letter case or folder, or
 * one that the course provides.
 */
export function resolveIncludes(
  roots: SubmittedFile[],
  submitted: SubmittedFile[],
  provided: SubmittedFile[],
): ResolvedIncludes {
  const reached = new Map(roots.map((file) => [file.path, file]));
  const notes: string[] = [];
  for (const file of reached.values()) {
    for (const name of quotedIncludes(sourceText(file.bytes))) {
      const path = posix.join(posix.dirname(file.path), name);
      if (reached.has(path) || name.startsWith('/') || path.startsWith('..')) continue;
      const exact = submitted.find((other) => other.path === path);
      const elsewhere = exact || !isSource(name) ? undefined : onlyFileNamed(name, submitted);
      const fromCourse = provided.find((other) => other.path.toLowerCase() === baseName(name));
      if (exact) reached.set(path, exact);
      else if (elsewhere) {
        // A forwarding file and not a copy, so that `#pragma once` and line numbers still hold.
        reached.set(path, {
          path,
          bytes: Buffer.from(`#include "${posix.relative(posix.dirname(path), elsewhere.path)}"\n`),
        });
        notes.push(`${file.path} includes "${name}"; used ${elsewhere.path}.`);
      } else if (fromCourse) {
        reached.set(path, { path, bytes: fromCourse.bytes });
        notes.push(`${name} was not handed in; used the course's.`);
      }
    }
  }
  return { files: [...reached.values()], notes };
}
