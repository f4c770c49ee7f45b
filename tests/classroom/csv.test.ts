import { describe, expect, test } from 'vitest';
import { asText, checkedEncoding, csvOf, readSheet } from '../../src/app/classroom/csv.ts';
import { numberIn } from '../../src/app/classroom/number-in.ts';
import { fileWith, zipOf } from '../support/index.ts';

const bytes = (text) => Buffer.from(text, 'latin1');
const read = (content, encoding) => readSheet(fileWith('sheet.csv', content), encoding);
const cellsOf = (content, encoding) => read(content, encoding).rows.map(({ cells }) => cells);

test.each([
  ['Lab 6\n\nstudent;oral\nada;5\n', ';'],
  ['Lab 6, autumn, section 2\nby A, B\nstudent;oral\nNg, Zoë;5,5\nRoe, Al;4,5\n', ';'],
  ['Marks; final\n\n\nstudent\toral\nada\t5\n', '\t'],
  ['student,verdicts\nada,a=pass;b=pass;c=fail\nbo,a=pass;b=pass;c=fail\n', ','],
  ['student,verdicts\nbo\nada,a=pass;b=pass;c=fail\n', ','],
  ['"a;b;c",d\n"e;\nf;g",h\n', ','],
  [';;\nstudent;oral;notes\n', ';'],
  ['sep=;\r\na,b;c\r\n', ';'],
  ['student\nada\n', ','],
  ['', ','],
])('the delimiter of %j is %j', (text, delimiter) => {
  expect(read(text).delimiter).toBe(delimiter);
});

test('blank cells and rows keep their places', () => {
  expect(cellsOf('a\tb\tc\n\t\tz\n \n\ty\t\n')).toEqual([['a', 'b', 'c'], ['', '', 'z'], [''], ['', 'y', '']]);
});

test('a row has the line on which it begins', () => {
  expect(read('sep=,\r\na,"b\r\nc"\r\n\r\nd,e').rows.map(({ line }) => line)).toEqual([2, 4, 5]);
  expect(() => read('a,b\nc,"d\ne,f\ng,h\n')).toThrow(':2: a quote in this row is never closed');
});

describe('the encoding', () => {
  test('that is named for the class does not garble a sheet in UTF-8', () => {
    expect(readSheet(fileWith('marks.csv', 'student\n张伟\n'), 'gbk').rows[1].cells).toEqual(['张伟']);
  });

  test('is called a guess only where it could be wrong', () => {
    expect(read(bytes('a,M\xfcller'))).toMatchObject({ encoding: 'windows-1252', isGuessed: true });
    expect(read(bytes('a,M\xfcller'), 'Latin-1')).toMatchObject({ encoding: 'windows-1252', isGuessed: false });
    expect(['a,b', 'a,ü'].map((text) => read(text).isGuessed)).toEqual([false, false]);
  });

  test('can be named, unless the file has a byte-order mark', () => {
    expect(cellsOf(bytes('\xa3ukasz,1'), 'cp1250')).toEqual([['Łukasz', '1']]);
    expect(cellsOf('\ufeffŁukasz,1', 'gbk')).toEqual([['Łukasz', '1']]);
    expect(['SJIS', 'cp932', 'UTF8'].map(checkedEncoding)).toEqual(['shift_jis', 'shift_jis', 'utf-8']);
    for (const name of ['ansi', 'constructor', '']) expect(() => checkedEncoding(name)).toThrow('unknown encoding');
  });

  test.each([
    ['shift_jis', '\x83\x7c\x95\x5c', 'ポ表', '|'],
    ['gbk', '\x96\x7c', '東', '|'],
    ['iso-2022-jp', '\x1b$B$"$,\x1b(B', 'あが', ','],
    ['utf-8', '\xf0\x9f\x98\x80\xe4', '😀\ufffd', ','],
  ])('%s has no byte taken for a delimiter or a quote, and none changed', (encoding, saved, name, delimiter) => {
    const file = (grade) => bytes(`a,b,c\n${saved},${grade},${saved}\n`.replace(/(?<!\$),/g, delimiter));
    const sheet = read(file(saved), encoding);
    expect(sheet.rows[1].cells).toEqual([name, name, name]);
    expect(sheet.withColumns(new Map([[1, new Map([[1, '7']])]]))).toEqual(file('7'));
  });
});

test.each([
  ['a,b\r\nx,1', '7,5', 'a,b\r\nx,"7,5"'],
  ['a\tb\tc\n\t\t"z"\n \n', '7', 'a\tb\tc\n\t7\t"z"\n \n'],
  ['a,b\nx\n', '7', 'a,b\nx,7\n'],
  ['a,b\rx,', '7', 'a,b\rx,7'],
  ['a,b\nx,"1"\n', '', 'a,b\nx,\n'],
  ['a,b,c\n"x,\n""y""",1,="01"\n', '7', 'a,b,c\n"x,\n""y""",7,="01"\n'],
  ['a, b, c\n"x, y", "1,5", z\n', '7', 'a, b, c\n"x, y",7, z\n'],
])('%j is filled in with %j', (before, value, after) => {
  const encoders = [(text) => Buffer.from(text), (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()];
  for (const encode of encoders)
    expect(read(encode(before)).withColumns(new Map([[1, new Map([[1, value]])]]))).toEqual(encode(after));
});

test.each([
  ['marks.xlsx', 'an Excel workbook'],
  ['marks.numbers', 'a Numbers document'],
  ['marks.csv', 'a workbook or an archive'],
])('a zipped %s is named for what it is', (name, kind) => {
  expect(() => readSheet(fileWith(name, zipOf({ 'sheet.xml': '' })))).toThrow(`this is ${kind}, not a CSV file`);
});

test('what marks a cell as text is no part of it', () => {
  expect(cellsOf(`="00417","=""00417""",'00417,'=1+1,'t Hart`)).toEqual([
    ['00417', '00417', '00417', '=1+1', "'t Hart"],
  ]);
});

test('an id that a spreadsheet would rewrite is marked, and comes back as it was', () => {
  const fragile = ['00417', '521370910001', '12345678901234567890', '12e3', '3-4', 'mar1', "'007"];
  const safe = ['417', 'ada', "'t Hart"];
  expect([...fragile, ...safe].map(asText)).toEqual([...fragile.map((id) => `'${id}`), ...safe]);
  expect(cellsOf(csvOf([[...fragile, ...safe, '=1+1'].map(asText)]))).toEqual([[...fragile, ...safe, '=1+1']]);
});

test.each([
  ['120.00', 120],
  ['27,5', 27.5],
  ['２７．５', 27.5],
  ['+5', 5],
  ['2,750E+01', 27.5],
  ['5.21371E+11', undefined],
  ['−5', -5],
  ['.5', 0.5],
  ['0,125', 0.125],
  ['1.234', 1.234],
  ['1,234.50', 1234.5],
  ['1.234,50', 1234.5],
  ['1\u202f234,5', 1234.5],
  ...['1,234', '', '-', '5²', '1e3', '0x10', '28/30', '90%', '1.2.3', '2 5', 'Infinity'].map((text) => [
    text,
    undefined,
  ]),
])('the number in %j is %s', (cell, number) => {
  expect(numberIn(cell)).toBe(number);
});
