import { closeSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { constants, deflateRawSync } from 'node:zlib';
import { Zip, ZipPassThrough } from 'fflate';
import { GraderError, messageOf } from '../../../api/errors.ts';
import { letTimersRun } from '../ledger/lock.ts';

export interface ZipEntry {
  path: string;
  /** Called when its turn comes, so that memory does not grow with the class. */
  read(): Uint8Array | Promise<Uint8Array>;
}

const DEFLATED = 8;
const UNIX = 3;
const READABLE_FILE = 0o100644;

/** Whole or not at all. The folder must be locked, since the draft has one name; so a killed run leaves no more than one. */
export async function writeZip(path: string, entries: ZipEntry[]): Promise<void> {
  const draft = join(dirname(path), `.${basename(path)}.draft`);
  try {
    const file = openSync(draft, 'w');
    await streamZip(entries, (bytes) => writeFileSync(file, bytes)).finally(() => closeSync(file));
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new GraderError(`cannot write ${path}: ${messageOf(error)}`);
  }
}

export async function zipInMemory(entries: ZipEntry[]): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  await streamZip(entries, (bytes) => chunks.push(bytes));
  return Buffer.concat(chunks);
}

async function streamZip(entries: ZipEntry[], write: (bytes: Uint8Array) => void): Promise<void> {
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    write(bytes);
  });
  for (const { path, read } of entries) {
    await letTimersRun();
    const entry = new DeflatedAtOnce(path);
    zip.add(entry);
    entry.push(await read(), true);
  }
  zip.end();
}

/** Node's zlib is several times as fast as fflate's own, and the zip is written again after every mark. */
class DeflatedAtOnce extends ZipPassThrough {
  override compression = DEFLATED;
  override os = UNIX;
  override attrs = READABLE_FILE * 2 ** 16;

  protected override process(whole: Uint8Array): void {
    this.ondata(null, deflateRawSync(whole, { level: constants.Z_BEST_SPEED }), true);
  }
}
