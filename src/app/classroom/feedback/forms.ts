// The kinds of file that one student's feedback can be.

import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { isSource } from '../../../api/submission.ts';
import type { Report } from '../../../core/marking/report-fields.ts';
import type { Store } from '../ledger/store.ts';
import { isBuildFile } from '../names.ts';
import { feedbackText } from './plain-text.ts';
import type { Recipient } from './recipients.ts';
import { type ZipEntry, zipInMemory } from './zip.ts';

/** The best first: all but the last two hold the page, with its replays. */
export const FORMS = ['zip', 'page', 'tar.gz', 'tar', 'text', 'text.gz'] as const;
export type Form = (typeof FORMS)[number];

export const PAGE_NAME = 'report.html';

const PLAIN_TEXT = /\.(txt|md|py|js|mjs|ts|java|kt|cs|go|rs|rb|pl|php|lua|hs|ml|swift|r|m|s|asm|sh|in|log)$|^readme$/i;

/** The form that opens under a file's name. There is none for a program, a PDF or a 7z. */
export function formFor(name: string): Form | undefined {
  if (/\.zip$/i.test(name)) return 'zip';
  if (/\.html?$/i.test(name)) return 'page';
  // Canvas numbers a second `lab.tar.gz` before either of its dots.
  if (/\.(tar(-[\da-f-]+)?\.gz|tgz)$/i.test(name)) return 'tar.gz';
  if (/\.tar$/i.test(name)) return 'tar';
  if (/\.gz$/i.test(name)) return formFor(name.slice(0, -'.gz'.length)) === 'text' ? 'text.gz' : undefined;
  return isSource(name) || isBuildFile(name.replace(/-\d(?=\.|$)/, '')) || PLAIN_TEXT.test(name) ? 'text' : undefined;
}

/** Made from what `students/` holds and nothing else, so it has no more than the page has. */
export function entryOf(path: string, form: Form, { record, awaits }: Recipient, store: Store): ZipEntry {
  const { html, json } = store.pagePaths(record);
  const page = (): Buffer => readFileSync(html);
  const text = (): Buffer => {
    const report: Report = JSON.parse(readFileSync(json, 'utf8'));
    return Buffer.from(feedbackText(report, awaits));
  };
  const readers: Record<Form, ZipEntry['read']> = {
    zip: () => zipInMemory([{ path: PAGE_NAME, read: page }]),
    page,
    'tar.gz': async () => gzipSync(await tarOf(page())),
    tar: () => tarOf(page()),
    text,
    'text.gz': () => gzipSync(text()),
  };
  return { path, read: readers[form] };
}

async function tarOf(page: Buffer): Promise<Buffer> {
  const { default: tar } = await import('tar-stream');
  const pack = tar.pack();
  pack.entry({ name: PAGE_NAME }, page);
  pack.finalize();
  return buffer(pack as AsyncIterable<Buffer>);
}
