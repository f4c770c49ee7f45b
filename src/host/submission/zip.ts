import type { FileEntry, Reader, Entry as ZipRecord } from '@zip.js/zip.js';
import { messageOf, SubmissionError } from '../../api/errors.ts';
import { decodeText, encodingOf } from '../decode.ts';
import type { Allowance } from './allowance.ts';
import { type Bytes, blame } from './bytes.ts';
import { isAlwaysLitter } from './choose.ts';
import { type Entry, nameOfEntry } from './entry.ts';
import { archiveFormatOf, HEAD } from './formats.ts';
import { type Bookmark, bookmarkOf, zipOfOne } from './zip-bookmark.ts';

const NEW_LINE = Buffer.from('\n');
const LOCAL_HEADER = 30;
const OPTIONS = {
  strictness: 'tolerant',
  maxAppendedDataSize: 2 ** 24,
  checkCrc32: true,
  useWebWorkers: false,
} as const;
/** Stored, Deflate and Deflate64. */
const READABLE_METHODS = [0, 8, 9];
const OTHER_METHODS: Record<number, string> = { 12: 'bzip2', 14: 'LZMA', 93: 'Zstandard', 95: 'xz', 98: 'PPMd' };

/** Only when a zip is met, so that grading anything else starts sooner. */
const library = (): Promise<typeof import('./zip-library.ts')> => import('./zip-library.ts');

/** Whether a zip's index is at the end, whatever comes first. */
export async function endsAsZip(bytes: Bytes): Promise<boolean> {
  const tail = await bytes.at(Math.max(0, bytes.size - 2 ** 17), 2 ** 17);
  return tail.includes('PK\x05\x06') && (await library()).isZipFile(await readerOf(bytes));
}

/** What is kept of each entry of the index. */
interface Listed {
  /** Its bytes, where it does not state their encoding. */
  name: string | Uint8Array;
  size: number;
  isLink: boolean;
  bookmark: Bookmark;
}

/**
 * The files of a zip, without unpacking them. `encoding` is that of the names which do not state their own. A student's
 * `allowance` is charged as each entry is met, so that an endless index is refused early.
 */
export async function listZip(name: string, bytes: Bytes, encoding?: string, allowance?: Allowance): Promise<Entry[]> {
  const listed: Listed[] = [];
  let firstOffset = Number.POSITIVE_INFINITY;
  for await (const { record, bookmark } of recordsOf(name, bytes)) {
    firstOffset = Math.min(firstOffset, record.offset);
    const isLitter = record.directory || isAlwaysLitter(record.filename.replaceAll('\\', '/'));
    allowance?.list(isLitter);
    if (record.directory) continue;
    listed.push({
      name: statesName(record) ? record.filename : Buffer.from(record.rawFilename),
      size: record.uncompressedSize,
      isLink: record.symlink,
      bookmark,
    });
  }
  // The last index in a zip that is cut off may be that of a zip inside it, which must not pass for the whole.
  if (listed.length > 0 && firstOffset >= LOCAL_HEADER && archiveFormatOf(await bytes.at(0, HEAD))) {
    throw new SubmissionError(damaged(name, 'it is cut off, or is another kind of archive'));
  }
  // One name is too short to tell its encoding by, and a folder's name must read the same in each of its files.
  encoding ??= encodingOf(
    Buffer.concat(listed.flatMap((one) => (typeof one.name === 'string' ? [] : [one.name, NEW_LINE]))),
  );
  return listed.flatMap((file) => {
    const given = typeof file.name === 'string' ? file.name : decodeText(file.name, encoding);
    return /[/\\]$/.test(given) ? [] : [entryOf(name, bytes, file, given)];
  });
}

async function* recordsOf(name: string, bytes: Bytes): AsyncGenerator<{ record: ZipRecord; bookmark: Bookmark }> {
  const { ZipReader, ERR_SPLIT_ZIP_FILE } = await library();
  try {
    const reader = new ZipReader(await readerOf(bytes), OPTIONS);
    let position: number | undefined;
    for await (const record of reader.getEntriesGenerator()) {
      const bookmark = bookmarkOf(record, position ?? reader.directoryOffset ?? 0);
      position = bookmark.recordStart + bookmark.recordLength;
      yield { record, bookmark };
    }
  } catch (error) {
    const isSplit = messageOf(error) === ERR_SPLIT_ZIP_FILE;
    const split = `${name} is one part of a zip that was split into several. Make it again as one file.`;
    throw blame(error, bytes, isSplit ? split : damaged(name, 'it is cut off, or its index is unreadable'));
  }
  if (bytes.trouble) throw bytes.trouble;
}

async function recordAt(bytes: Bytes, bookmark: Bookmark): Promise<FileEntry> {
  const { ZipReader } = await library();
  const [record] = await new ZipReader(await readerOf(await zipOfOne(bytes, bookmark)), OPTIONS).getEntries();
  if (!record || record.directory) throw new Error('its record cannot be read');
  return record;
}

function entryOf(name: string, bytes: Bytes, { size, isLink, bookmark }: Listed, given: string): Entry {
  const named = nameOfEntry(given);
  const unpackTo = async (sink: WritableStream<Uint8Array>): Promise<void> => {
    const file = await recordAt(bytes, bookmark).catch((error) => {
      throw blame(error, bytes, damaged(name, `${named.path} does not unpack`));
    });
    const obstacle = obstacleTo(file);
    if (obstacle) throw new SubmissionError(`${named.path} in ${name} ${obstacle}`);
    const { ERR_INVALID_CRC32 } = await library();
    await file.getData(sink).catch((error) => {
      const fault = messageOf(error) === ERR_INVALID_CRC32 ? 'fails its CRC check' : 'does not unpack';
      throw blame(error, bytes, damaged(name, `${named.path} ${fault}`));
    });
  };
  return {
    ...named,
    size,
    special: isLink ? 'a symbolic link' : undefined,
    async read() {
      const pieces: Uint8Array[] = [];
      await unpackTo(new WritableStream({ write: (piece) => void pieces.push(piece) }));
      return Buffer.concat(pieces);
    },
    stream() {
      const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
      const sink = writable.getWriter();
      unpackTo(new WritableStream({ write: (piece) => sink.write(piece) }))
        .then(() => sink.close())
        .catch((error) => sink.abort(error));
      return readable;
    },
  };
}

/** Why a sound entry cannot be read. */
function obstacleTo({ encrypted, compressionMethod }: FileEntry): string | undefined {
  if (encrypted) return 'needs a password. Make the zip without one.';
  if (READABLE_METHODS.includes(compressionMethod)) return undefined;
  const method = OTHER_METHODS[compressionMethod] ?? `method ${compressionMethod}`;
  return `is compressed with ${method}, which cannot be read here. Make the zip with the usual method, Deflate.`;
}

/** As UTF-8, or in a Unicode path field whose CRC shows that the entry was not renamed since. */
function statesName({ bitFlag, extraFieldUnicodePath }: FileEntry): boolean {
  return Boolean(bitFlag?.languageEncodingFlag || extraFieldUnicodePath?.valid);
}

function damaged(name: string, fault: string): string {
  return `${name} is a damaged zip: ${fault}. Make it again.`;
}

async function readerOf(bytes: Pick<Bytes, 'size' | 'at'>): Promise<Reader<unknown>> {
  const { Reader } = await library();
  // A plain copy: the library counts on `slice` to copy, which a Buffer's does not.
  const readUint8Array = async (offset: number, length: number): Promise<Uint8Array> =>
    new Uint8Array(await bytes.at(offset, length));
  return Object.assign(new Reader(bytes), { size: bytes.size, readUint8Array });
}
