import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf } from '../../api/errors.ts';
import { decodeText } from '../decode.ts';
import { type Bytes, blame, piecesOf } from './bytes.ts';

export type Compression = 'gzip' | 'xz';

/** Decompresses no further than is asked for. */
export async function* decompressed(name: string, bytes: Bytes, compression: Compression): AsyncGenerator<Uint8Array> {
  try {
    if (compression === 'gzip') yield* pipeline(piecesOf(bytes), createGunzip({ chunkSize: 2 ** 18 }), () => {});
    else yield* fromXz(piecesOf(bytes));
  } catch (error) {
    // The xz decoder does not tell damage from a filter or a checksum that it lacks.
    const fault =
      compression === 'gzip'
        ? `a damaged or cut-off gzip archive (${messageOf(error)})`
        : 'an xz archive that is damaged, cut off, or made with unusual options';
    throw blame(error, bytes, `${name} is ${fault}. Make it again.`);
  }
}

/** The decoder serves one stream at a time, so each must be ended before another is waited for. */
async function* fromXz(pieces: AsyncIterator<Buffer>): AsyncGenerator<Uint8Array> {
  const { default: xz } = await import('xz-decompress');
  // Not `Readable.toWeb`, which in Node 20 throws past any catch when it is cancelled.
  const packed = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await pieces.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  const unpacked = new xz.XzReadableStream(packed);
  try {
    yield* unpacked.values({ preventCancel: true });
  } finally {
    // It throws if it had already reached the end.
    await unpacked.cancel().catch(() => {});
  }
}

/** The name that gzip recorded for the file that it compressed. */
export function recordedName(head: Buffer): string | undefined {
  const [FLAGS, ONLY_A_NAME, NAME] = [3, 8, 10];
  const end = head.indexOf(0, NAME);
  return head[FLAGS] === ONLY_A_NAME && end > NAME ? decodeText(head.subarray(NAME, end)) : undefined;
}
