import { expect, test } from 'vitest';
import { readSheet } from '../../src/app/classroom/csv.ts';
import { decodeLines, decodeText } from '../../src/host/decode.ts';
import { fileWith } from '../support/index.ts';

const bytes = (text) => Buffer.from(text, 'latin1');
const ROWS = Array.from({ length: 300 }, (_, index) => `student${index},20\r\n`).join('');
const ZHANG_SAN = '\xd5\xc5\xc8\xfd';

test.each([
  ['Müller', bytes('M\xfcller')],
  ['Zoë Ó’s révision', bytes('Zo\xeb \xd3\x92s r\xe9vision')],
  ['Müller', Buffer.from('Müller')],
  ['张三', bytes(ZHANG_SAN)],
  ['BMüller', Buffer.from('BMüller')],
  ['title: é', Buffer.from('\ufefftitle: é')],
  ['title: 张三', Buffer.from('\ufefftitle: 张三', 'utf16le')],
  ['title: 张三', Buffer.from('\ufefftitle: 张三', 'utf16le').swap16()],
  ['title: no mark', Buffer.from('title: no mark', 'utf16le')],
  ['', bytes('')],
])('%s is read as it was written (%#)', (text, saved) => {
  expect(decodeText(saved)).toBe(text);
});

test('one letter decides the encoding, however far into a file it stands', () => {
  expect(decodeLines(Buffer.from(`${ROWS.repeat(60)}Zoë\r\n`)).slice(-5)).toBe('\nZoë\n');
});

test.each([
  ['Müller', bytes(`${ROWS}M\xfcller,5`)],
  ['张三', bytes(`${ROWS}${ZHANG_SAN},5`)],
  ['张三', Buffer.from(`\ufeff${ROWS}张三,5`, 'utf16le').swap16()],
])('%s is found at the end of a sheet of plain names (%#)', (name, saved) => {
  expect(readSheet(fileWith('marks.csv', saved)).rows.at(-1).cells).toEqual([name, '5']);
});
