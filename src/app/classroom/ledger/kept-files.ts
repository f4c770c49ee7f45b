import { join } from 'node:path';
import type { SubmittedFile } from '../../../api/submission.ts';
import { readIfThere, writeWhole } from '../../../host/files.ts';
import { hashOf } from '../../../host/hash.ts';
import type { HandIn } from '../student.ts';
import { jsonIn } from './sealed.ts';

/** A hand-in's files, or why they were refused unread. */
export type Work = HandIn | { refusal: string };

interface Listing {
  files?: { path: string; hash: string }[];
  notes?: string[];
  refusal?: string;
}

/** Everything that was handed in. A file is named by its hash, so no student chooses a path, and damage shows. */
export class KeptFiles {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Gives the hash to read it by. */
  keep(work: Work): string {
    const hash = hashOfWork(work);
    const listing: Listing =
      'refusal' in work ? work : { files: work.files.map((file) => this.#keepFile(file)), notes: work.notes };
    this.#write(`${hash}.json`, Buffer.from(JSON.stringify(listing)));
    return hash;
  }

  /** Nothing, if any of it is missing or damaged. */
  read(hash: string): Work | undefined {
    const { files, notes = [], refusal } = (jsonIn(this.#read(`${hash}.json`)) ?? {}) as Listing;
    const work: Work = Array.isArray(files)
      ? { files: files.map((file) => ({ path: String(file.path), bytes: this.#readFile(String(file.hash)) })), notes }
      : { refusal: String(refusal) };
    return hashOfWork(work) === hash ? work : undefined;
  }

  #keepFile({ path, bytes }: SubmittedFile): { path: string; hash: string } {
    const hash = hashOf(bytes);
    this.#write(hash, bytes);
    return { path, hash };
  }

  #readFile(hash: string): Buffer {
    return (/^\w+$/.test(hash) && this.#read(hash)) || Buffer.alloc(0);
  }

  #read(name: string): Buffer | undefined {
    return readIfThere(join(this.#folder, name));
  }

  #write(name: string, bytes: Buffer): void {
    if (!this.#read(name)?.equals(bytes)) writeWhole(join(this.#folder, name), bytes);
  }
}

function hashOfWork(work: Work): string {
  return 'refusal' in work ? hashOf(work.refusal) : hashOf(...work.files.flatMap(({ path, bytes }) => [path, bytes]));
}
