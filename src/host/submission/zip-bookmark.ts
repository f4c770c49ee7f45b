// The library's record of an entry takes 9 KB, which a class's download has tens of thousands of. So only its place is
// kept, and the library is later shown a zip of that one entry.

import type { Entry as ZipRecord } from '@zip.js/zip.js';
import { sumBy } from 'es-toolkit';
import type { Bytes } from './bytes.ts';

export interface Bookmark {
  /** Of the entry's header. */
  start: number;
  dataLength: number;
  /** Of its record in the index. */
  recordStart: number;
  recordLength: number;
}

const RECORD = { fixedLength: 46, startField: 42 };
const INDEX_END = { signature: 0x06054b50, length: 22, countFields: [8, 10], lengthField: 12, startField: 16 };
const HEADER = { fixedLength: 30, lengthFields: [26, 28] };
const LONGEST_DESCRIPTOR = 24;
const LONGEST = 0xfffffffe;

export function bookmarkOf(record: ZipRecord, recordStart: number): Bookmark {
  const { offset, compressedSize, rawFilename, rawExtraField, rawComment } = record;
  return {
    start: offset,
    dataLength: compressedSize,
    recordStart,
    recordLength: RECORD.fixedLength + rawFilename.length + rawExtraField.length + rawComment.length,
  };
}

export async function zipOfOne(
  bytes: Bytes,
  { start, dataLength, recordStart, recordLength }: Bookmark,
): Promise<Pick<Bytes, 'size' | 'at'>> {
  const header = await bytes.at(start, HEADER.fixedLength);
  const headerLength = HEADER.fixedLength + sumBy(HEADER.lengthFields, (field) => header.readUInt16LE(field));
  const length = Math.min(headerLength + dataLength + LONGEST_DESCRIPTOR, bytes.size - start, LONGEST);
  const index = Buffer.concat([await bytes.at(recordStart, recordLength)], recordLength + INDEX_END.length);
  index.writeUInt32LE(0, RECORD.startField);
  const end = index.subarray(recordLength);
  end.writeUInt32LE(INDEX_END.signature);
  for (const field of INDEX_END.countFields) end.writeUInt16LE(1, field);
  end.writeUInt32LE(recordLength, INDEX_END.lengthField);
  end.writeUInt32LE(length, INDEX_END.startField);
  return {
    size: length + index.length,
    async at(offset, wanted) {
      const inIndex = index.subarray(Math.max(0, offset - length), Math.max(0, offset + wanted - length));
      if (offset >= length) return inIndex;
      return Buffer.concat([await bytes.at(start + offset, Math.min(wanted, length - offset)), inIndex]);
    },
  };
}
