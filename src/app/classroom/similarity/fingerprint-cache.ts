import { uniq } from 'es-toolkit';
import { hashOf } from '../../../host/hash.ts';
import { letTimersRun } from '../ledger/lock.ts';
import { fingerprintsOf, METHOD, WINDOW } from './fingerprints.ts';
import { grammarOf } from './tokens.ts';
import type { SourceFile } from './types.ts';

/** Each file's hashes in base 64, by a hash of the file. */
export type KnownFiles = Record<string, string>;

/** Parses a file once, however many students hand it in, and not at all if the last run met it. */
export class FingerprintCache {
  /** Those asked for in this run. */
  readonly used: KnownFiles = {};
  readonly #earlier: KnownFiles;

  constructor(earlier: KnownFiles = {}) {
    this.#earlier = earlier;
  }

  /** Without repeats, so code that is pasted many times or lies in several versions counts once. */
  async hashesOf(files: SourceFile[], window = WINDOW): Promise<Uint32Array> {
    const hashes = new Set<number>();
    for (const file of files) {
      await letTimersRun();
      const key = hashOf(`${METHOD} ${window} ${grammarOf(file)}`, file.text);
      const packed = this.used[key] ?? this.#earlier[key] ?? (await packedHashesOf(file, window));
      this.used[key] = packed;
      const bytes = Buffer.from(packed, 'base64');
      for (let at = 0; at < bytes.length; at += 4) hashes.add(bytes.readUInt32LE(at));
    }
    return Uint32Array.from(hashes);
  }
}

async function packedHashesOf(file: SourceFile, window: number): Promise<string> {
  const hashes = uniq((await fingerprintsOf(file, window)).flat().map(({ hash }) => hash));
  const bytes = Buffer.alloc(hashes.length * 4);
  for (const [index, hash] of hashes.entries()) bytes.writeUInt32LE(hash, index * 4);
  return bytes.toString('base64');
}
