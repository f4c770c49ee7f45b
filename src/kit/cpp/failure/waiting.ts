import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildSite, SOURCES } from '../site.ts';
import { withoutComments } from '../source-text.ts';

const DEVICE = String.raw`(?:[^"<>\n]{0,200}/)?(?:dev|proc)/+(?:std(?:in|out|err)|tty|pt[sm]|console|fd/|[\w-]+/fd/)`;
const READS_DEVICE = new RegExp(
  String.raw`(?:#\s*(?:include|include_next|import|embed)|__has_include\s*\(|\.incbin|\.include)\s*\\?["<]${DEVICE}`,
);
const NAMES_DEVICE = new RegExp(`["<]${DEVICE}`);
const INCLUDES_MACRO = /#\s*include\s+\w/;

/** Whether the code makes a compiler read a terminal or a pipe, which is the only way in which it can make one wait. */
export function makesCompilerWait(site: BuildSite): boolean {
  const texts = textsIn(join(site.folder, SOURCES));
  const has = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
  return has(READS_DEVICE) || (has(INCLUDES_MACRO) && has(NAMES_DEVICE));
}

function textsIn(folder: string): string[] {
  return (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? textsIn(path) : [withoutComments(readFileSync(path, 'latin1'))];
  });
}
