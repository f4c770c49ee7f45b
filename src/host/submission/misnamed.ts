// Source that a compiler is never given, or cannot read, because of how it was saved.

import { posix } from 'node:path';
import { isSource, type SubmittedFile } from '../../api/submission.ts';
import { decodeText } from '../decode.ts';

const MOST_NAMED = 3;
const BYTES_READ = 16384;
const SOURCE_EXTENSION = /^(.+?\.(?:c|cc|cpp|cxx|h|hh|hpp))(?:[. ].{0,12})$/i;
const CODE = /^\s*#\s*include\s*["<]|^\s*(?:int|void)\s+main\s*\(/m;
const PLAIN_TEXT_NAME = /^(\.(txt|text|ccp|cp|cppp|cxp)|)$/i;

const DOCUMENTS: [start: RegExp, description: string][] = [
  [/^\{\\rtf/, 'rich text (RTF)'],
  [/^PK.*(word\/|\[Content_Types\])/s, 'a Word document'],
  [/^PK.*opendocument\.text/s, 'an OpenDocument text'],
  [/^\xd0\xcf.\xe0/, 'a Word document'],
  [/^%PDF/, 'a PDF document'],
  [/^(\xef\xbb\xbf)?\s*<(!doctype html|html)/i, 'a web page'],
];

export function isDocument(file: SubmittedFile): boolean {
  return documentKind(file) !== undefined;
}

/** A sentence for each such file. One that has a proper namesake is only a spare copy. */
export function misnamedSources(files: SubmittedFile[]): string[] {
  const names = new Set(files.map(({ path }) => posix.basename(path).toLowerCase()));
  const hasSource = files.some(({ path }) => isSource(path));

  const sentenceOn = (file: SubmittedFile): string | undefined => {
    const { path, bytes } = file;
    const { base, name, ext } = posix.parse(path);
    const meant = isSource(path) ? undefined : SOURCE_EXTENSION.exec(base)?.[1];
    if (meant && names.has(meant.toLowerCase())) return undefined;
    const kind = documentKind(file);
    if (kind) {
      // Beside source, a document is most likely the report.
      const isCode = isSource(path) || meant || bytes.includes('#include') || (!hasSource && !/PDF|web/.test(kind));
      return isCode ? `${path} is ${kind}, which no compiler reads; save the code as plain text.` : undefined;
    }
    const start = bytes.subarray(0, BYTES_READ);
    if (
      isSource(path) ||
      !(meant || PLAIN_TEXT_NAME.test(ext)) ||
      (start.includes(0) && !/^(fffe|feff)/.test(start.toString('hex', 0, 2)))
    )
      return undefined;
    if (meant)
      return /\.(o|d|obj|gch)$/i.test(ext) ? undefined : `${path} has the wrong extension; rename it ${meant}.`;
    const text = decodeText(start);
    const isHeader = /^\s*#\s*(pragma once|ifndef)/m.test(text) && !/\bmain\s*\(/.test(text);
    const proper = `${name}${isHeader ? '.h' : '.cpp'}`;
    const isSpare = /^(readme|cmake)/i.test(name) || names.has(proper.toLowerCase());
    return (isHeader || CODE.test(text)) && !isSpare
      ? `${path} holds C++ but has the wrong extension; rename it ${proper}.`
      : undefined;
  };
  return files.flatMap((file) => sentenceOn(file) ?? []).slice(0, MOST_NAMED);
}

function documentKind({ bytes }: SubmittedFile): string | undefined {
  const start = bytes.toString('latin1', 0, BYTES_READ);
  return DOCUMENTS.find(([pattern]) => pattern.test(start))?.[1];
}
