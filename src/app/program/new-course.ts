// The files of a plain program's course before it has scenarios.
import { chmodSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { UsageError } from '../../api/errors.ts';
import type { Submission } from '../../api/submission.ts';
import { writeWhole } from '../../host/files.ts';

const MODEL_FOLDER = 'model';

export interface CourseFacts {
  title: string;
  model?: string;
  compare?: string;
  ignore?: string[];
  build?: string;
  run?: string;
}

const OPTIONS = `
# compare is exact, lines (line ends and trailing blanks are free) or tokens (all spacing is free). Also:
# ignoreCase: true
# tolerance: 0.001                # how far a number may be off
# checkExitStatus: true
# ignore: ['Enter a number: ']    # patterns of text that is not compared
# sanitizers: false               # a memory error no longer fails a scenario
`;

export function assignmentText({ title, model, compare = 'lines', ignore, build, run }: CourseFacts): string {
  return stringify({ game: 'program', title, model, build, run, compare, ignore }, { lineWidth: 0 }) + OPTIONS;
}

/** Copies what was opened of the model, less the files in `leftOut`, and gives the value for `model:`. */
export function copyModel(submission: Submission, from: string, folder: string, leftOut: string[]): string {
  const name = basename(resolve(from));
  if (submission.kind === 'command') throw new UsageError(`${from} is no source and no executable`);
  if (submission.kind === 'executable') {
    writeWhole(join(folder, MODEL_FOLDER, name), submission.bytes);
    chmodSync(join(folder, MODEL_FOLDER, name), 0o755);
    return `${MODEL_FOLDER}/${name}`;
  }
  const isFolder = statSync(from).isDirectory();
  const others = new Set(leftOut.map((path) => resolve(path)).map(realIfThere));
  const isLeftOut = (path: string): boolean =>
    isFolder && others.has(realIfThere(resolve(from, submission.outerFolder ?? '', path)));
  const files = submission.files.filter(({ path }) => !isLeftOut(path));
  for (const { path, bytes } of files) writeWhole(join(folder, MODEL_FOLDER, path), bytes);
  return !isFolder && files.some(({ path }) => path === name) ? `${MODEL_FOLDER}/${name}` : MODEL_FOLDER;
}

function realIfThere(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}
