// The student's side of a watch: where the work lies, and what it holds at one moment.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, relative, resolve } from 'node:path';
import { attempt } from 'es-toolkit';
import { messageOf, UsageError } from '../../api/errors.ts';
import { isCompilable, type Submission, type SubmittedFile } from '../../api/submission.ts';
import { shellWord } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { isWithin } from '../../host/files.ts';
import { hashOf } from '../../host/hash.ts';
import { isDocument, isNamedAsArchive, isNeededToBuild } from '../../host/submission/choose.ts';
import { openCommand } from '../../host/submission/command.ts';
import { isElf } from '../../host/submission/formats.ts';
import { openSubmission } from '../../host/submission/open.ts';
import { importedPaths, languageOf } from '../../host/submission/scripts.ts';
import { findTool } from '../../host/tools.ts';
import { openingFor } from '../pipeline/opening.ts';
import { type Content, type Contents, hashOfFile } from './contents.ts';
import { covers, type Place, type Stamps, stampsOf } from './places.ts';
import { isScratch } from './scratch.ts';
import { copyOf } from './script-copy.ts';

export interface OpenedWork {
  /** Nothing if it cannot be opened. */
  submission?: Submission;
  /** Rejects with the reason if it cannot. */
  open(): Promise<Submission>;
  contents: Contents;
}

const HEADER_ENDINGS = ['.h', '.hh', '.hpp'];
const OPENING_TRIES = 5;

export class Work {
  readonly #given: string | string[];
  readonly #allowed: string[];
  /** Without any of these there is nothing to grade. */
  readonly #named: string[];
  readonly #places: Place[];
  /** Every file that the imports of a lone script could mean. */
  #imports: Place[] = [];

  /** `given` is a path, or the words of a command. */
  constructor(given: string | string[], allowed: string[] = []) {
    this.#given = given;
    this.#allowed = allowed;
    this.#named = Array.isArray(given) ? pathsNamedBy(given) : [given];
    this.#places = [...this.#named.flatMap(placesAround), ...allowed.map((path) => ({ path: resolve(path) }))];
    if (Array.isArray(given) && this.#places.length === 0 && findTool(given[0] ?? ''))
      throw new UsageError(
        `there is nothing to watch, since "${given.map(shellWord).join(' ')}" names no file. Name the program's file, or its folder with --allow.`,
      );
  }

  places(): Place[] {
    return [...this.#places, ...this.#imports];
  }

  async read(assignment: Assignment, stamps: Stamps): Promise<OpenedWork> {
    const opening = this.#open(assignment);
    const open = (): Promise<Submission> => opening;
    try {
      const submission = await opening;
      return { submission, open, contents: this.#contentsOf(submission, stamps) };
    } catch (error) {
      const [path = '.'] = this.#named;
      const place = resolve(path);
      // An archive or executable that is still being written gives the same error at every length.
      const packed = [...stamps].filter(([one]) => one === place || (isWithin(one, place) && isNamedAsArchive(one)));
      return { open, contents: new Map([[place, { hash: hashOf(messageOf(error), ...packed.flat()), label: path }]]) };
    }
  }

  async #open(assignment: Assignment, tries = OPENING_TRIES): Promise<Submission> {
    const missing = this.#named.find((path) => !existsSync(path));
    if (missing !== undefined) throw new UsageError(`${missing}: no such file or folder`);
    if (Array.isArray(this.#given)) return openCommand(this.#given, this.#allowed);
    const options = { allowed: this.#allowed, ...openingFor(assignment) };
    return openSubmission(this.#given, assignment.limits.unpack, options).catch((error) => {
      // An editor or a build removed a file of its own between the listing and the reading.
      if (error?.code === 'ENOENT' && tries > 1) return this.#open(assignment, tries - 1);
      throw error;
    });
  }

  #contentsOf(submission: Submission, stamps: Stamps): Contents {
    const path = resolve(this.#named[0] ?? '.');
    if (submission.kind === 'executable')
      return new Map([[path, { hash: hashOf(submission.bytes), label: submission.name }]]);
    if (submission.kind === 'source') {
      const isLoneFile = statSync(path).isFile() && submission.files.some((file) => isNamed(file, path));
      const folder = isLoneFile ? dirname(path) : join(path, submission.outerFolder ?? '');
      const imports = isLoneFile ? submission.files.flatMap(importedPaths) : [];
      this.#imports = imports.map((name) => ({ path: join(folder, name) }));
      return contentsOfFiles(submission.files, folder);
    }
    const copy = copyOf(submission);
    return copy ? contentsOfFiles(filesIn(copy), path) : this.#contentsOnDisk(submission.readable, stamps);
  }

  /** Of the watched files, those that a command may read. */
  #contentsOnDisk(readable: string[], stamps: Stamps): Contents {
    const own = [...stamps].filter(([path]) =>
      [this.#places, readable.map((one) => ({ path: one }))].every((all) => all.some((place) => covers(place, path))),
    );
    return new Map(
      own.map(([path, stamp]) => [
        path,
        { hash: hashOfFile(path, stamp), label: relative('.', path), isIncidental: isAside(path), isReadLive: true },
      ]),
    );
  }
}

/** The program counts only if it is not one of the system's, as an interpreter is. */
function pathsNamedBy([program = '', ...words]: string[]): string[] {
  const isOwn = program.includes('/') && findTool(basename(program)) !== resolve(program);
  return [...(isOwn ? [program] : []), ...words].filter((word) => word !== '' && existsSync(word));
}

/** A source file may bring the headers beside it, and a script the modules. */
function placesAround(named: string): Place[] {
  const path = resolve(named);
  const isFile = attempt(() => statSync(path).isFile())[1];
  const endings = isCompilable(path) ? HEADER_ENDINGS : [extname(path).toLowerCase()];
  return isFile && extname(path) ? [{ path }, { path: dirname(path), endings }] : [{ path }];
}

function isNamed(file: SubmittedFile, path: string): boolean {
  return file.path.normalize() === basename(path).normalize();
}

function filesIn(folder: string): SubmittedFile[] {
  const paths = [...stampsOf([{ path: folder }]).keys()].filter((path) => path !== folder);
  return paths.map((path) => ({ path: relative(folder, path), bytes: readFileSync(path) }));
}

function contentsOfFiles(files: SubmittedFile[], folder: string): Contents {
  const own = files.filter(({ path }) => !isScratch(basename(path)));
  const code = own.filter((file) => isNeededToBuild(file.path) || languageOf(file));
  const hasSource = code.some(({ path }) => isCompilable(path));
  const isIncidental = (file: SubmittedFile): boolean =>
    !code.includes(file) &&
    // Without C or C++, it may be code in a language that only the course's own commands know.
    (hasSource || isAside(file.path));
  return new Map(
    own
      // Source is built afresh, so what `make` leaves beside it changes nothing.
      .filter(({ path, bytes }) => !(hasSource && (isElf(bytes) || path.endsWith('.d'))))
      .map((file): [string, Content] => [
        join(folder, file.path),
        { hash: hashOf(file.bytes), label: file.path, isIncidental: isIncidental(file) },
      ]),
  );
}

/** Such as the file into which `tee` copies our own answers. Answering that would never end. */
function isAside(path: string): boolean {
  return isDocument(path) || /(^|\/)(log|out|output)$|\.(log|out|jsonl?)$/i.test(path);
}
