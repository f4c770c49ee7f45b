import { open } from 'node:fs/promises';
import { SubmissionError } from '../../api/errors.ts';

const PIECE = 2 ** 16;

/** An archive's bytes, whether in memory or on disk. */
export interface Bytes {
  size: number;
  /** Fewer than `length` at the end. */
  at(offset: number, length: number): Promise<Buffer>;
  /** Set once a read has failed, since a decoder may hide that or give it as damage. */
  trouble?: unknown;
}

export function inMemory(buffer: Buffer): Bytes {
  return { size: buffer.length, at: async (offset, length) => buffer.subarray(offset, offset + length) };
}

export async function withFile<Result>(
  place: string | Buffer,
  use: (bytes: Bytes) => Promise<Result>,
): Promise<Result> {
  const file = await open(place);
  try {
    const bytes: Bytes = {
      size: (await file.stat()).size,
      async at(offset, length) {
        try {
          const buffer = Buffer.alloc(Math.max(0, Math.min(length, bytes.size - offset)));
          const { bytesRead } = await file.read(buffer, 0, buffer.length, offset);
          if (bytesRead < buffer.length) throw new Error(`${place} changed while it was being read`);
          return buffer;
        } catch (error) {
          bytes.trouble ??= error;
          throw error;
        }
      },
    };
    return await use(bytes);
  } finally {
    await file.close();
  }
}

export async function* piecesOf(bytes: Bytes): AsyncGenerator<Buffer> {
  for (let offset = 0; offset < bytes.size; offset += PIECE) yield await bytes.at(offset, PIECE);
}

/** The first `length` bytes or more. The rest is never produced. */
export async function startOf(pieces: AsyncIterable<Uint8Array>, length: number): Promise<Buffer> {
  let start = Buffer.alloc(0);
  for await (const piece of pieces) {
    start = Buffer.concat([start, piece]);
    if (start.length >= length) break;
  }
  return start;
}

/** What to throw when a decoder fails: the student's fault, as `message` gives it, unless the machine let us down. */
export function blame(error: unknown, bytes: Bytes, message: string): unknown {
  if (bytes.trouble) return bytes.trouble;
  return error instanceof SubmissionError || isMachines(error) ? error : new SubmissionError(message);
}

function isMachines(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  // V8 gives its failures to allocate no code.
  const isOutOfMemory = /MEM/.test(code) || (error instanceof RangeError && /allocat|memory/i.test(error.message));
  return syscall !== undefined || isOutOfMemory || isMachines(error.cause);
}
