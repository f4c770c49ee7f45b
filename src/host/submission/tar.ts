import { pipeline, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Header } from 'tar-stream';
import { SubmissionError } from '../../api/errors.ts';
import { decodeText, encodingOf } from '../decode.ts';
import type { Allowance } from './allowance.ts';
import { type Bytes, blame } from './bytes.ts';
import { isAlwaysLitter, isSurelyNeeded } from './choose.ts';
import { type Entry, nameOfEntry } from './entry.ts';

const BLOCK = 512;
const SPECIAL: Record<string, string> = { symlink: 'a symbolic link', link: 'a hard link' };

export interface Tarball {
  name: string;
  bytes: Bytes;
  /** The tar itself, from its start. */
  unpack(): AsyncIterable<Uint8Array>;
}

interface Member extends AsyncIterable<unknown> {
  header: Header;
  offset: number;
  resume(): void;
}

/** A tar has no index. It is gone through once for its names, and again for the files that are asked for. */
export async function withTar<Result>(
  tarball: Tarball,
  allowance: Allowance,
  use: (entries: Entry[]) => Promise<Result>,
): Promise<Result> {
  const headers = await listTar(tarball, allowance);
  let cursor: { members: AsyncGenerator<Member>; next: number } | undefined;
  const close = async (): Promise<void> => {
    await cursor?.members.return(undefined);
    cursor = undefined;
  };
  const seek = async (index: number): Promise<AsyncIterable<Uint8Array>> => {
    if (cursor && cursor.next > index) await close();
    cursor ??= { members: membersOf(tarball, tarball.unpack()), next: 0 };
    for (; cursor.next < index; cursor.next++) (await cursor.members.next()).value.resume();
    cursor.next++;
    return (await cursor.members.next()).value;
  };
  async function* streamOf(index: number): AsyncGenerator<Uint8Array> {
    try {
      yield* await seek(index);
    } finally {
      // The member may be left half read, or be opened next as an archive that needs the same decoder.
      await close();
    }
  }

  const encoding = encodingOf(Buffer.from(headers.map(({ name }) => name).join('\n'), 'latin1'));
  // A later member replaces an earlier one of its name: that is how `tar -u` updates a file.
  const entries = new Map<string, Entry>();
  for (const [index, header] of headers.entries()) {
    const isRepeat = header.type === 'link' && header.linkname === header.name;
    if (header.type === 'directory' || isRepeat) continue;
    const given = paxPath(header) ?? decodeText(Buffer.from(header.name, 'latin1'), encoding);
    const stream = (): AsyncIterable<Uint8Array> => streamOf(index);
    const entry = { ...nameOfEntry(given), size: header.size, special: specialOf(header), stream };
    entries.delete(entry.path);
    entries.set(entry.path, { ...entry, read: async () => buffer(await seek(index)) });
  }
  try {
    return await use([...entries.values()]);
  } finally {
    await close();
  }
}

async function listTar(tarball: Tarball, allowance: Allowance): Promise<Header[]> {
  let [length, paid, end] = [0, 0, 0];
  const payUpTo = (offset: number): void => {
    allowance.lookThrough(Math.max(0, offset - paid));
    paid = Math.max(paid, offset);
  };
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const piece of tarball.unpack()) {
      length += piece.length;
      payUpTo(length);
      yield piece;
    }
  }
  const headers: Header[] = [];
  for await (const member of membersOf(tarball, counted())) {
    const { header } = member;
    // A header gives the size, so a bomb is refused before any of it is unpacked.
    if (header.size > allowance.limits.sizeMb * 2 ** 20 && isSurelyNeeded(header.name)) allowance.spend(header.size);
    end = member.offset + BLOCK + header.size;
    payUpTo(end);
    const isLitter = header.type === 'directory' || isAlwaysLitter(header.name);
    // Names are kept, so a long one counts as several entries.
    for (let part = 0; part <= header.name.length; part += BLOCK) allowance.list(isLitter);
    headers.push({
      ...header,
      linkname: header.linkname === header.name ? header.name : '',
      pax: { path: paxPath(header) },
    });
    member.resume();
  }
  // Without its closing block, a tar that is cut between two files would pass for a whole one.
  if (length < end + BLOCK) throw new SubmissionError(damaged(tarball));
  return headers;
}

async function* membersOf(tarball: Tarball, pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Member> {
  const { default: tar } = await import('tar-stream');
  // Latin-1 keeps each byte of a name, until the encoding of them all is known.
  const options: object = { filenameEncoding: 'latin1', allowUnknownFormat: true };
  const members = tar.extract(options);
  const source = Readable.from(pieces, { objectMode: false });
  try {
    pipeline(source, members as unknown as NodeJS.WritableStream, () => {});
    yield* members;
  } catch (error) {
    throw blame(error, tarball.bytes, damaged(tarball));
  } finally {
    source.destroy();
  }
}

/** Always UTF-8. */
function paxPath({ pax }: Header): string | undefined {
  return (pax as { path?: string } | null)?.path;
}

function specialOf({ type }: Header): string | undefined {
  return type === 'file' || type === 'contiguous-file' ? undefined : (SPECIAL[type] ?? 'not a plain file');
}

function damaged({ name }: Tarball): string {
  return `${name} is a damaged or cut-off tar archive. Make it again.`;
}
