// Reads the messages of g++ and clang++.

import { posix } from 'node:path';

export interface Diagnostic {
  path: string;
  line: number;
  /** What follows "error:". */
  text: string;
  whole: string;
}

const ERROR = /^(\S.{0,600}?)(?::(\d+))?(?::\d+)?: (?:fatal )?error: (.*)$/gm;

export function errorsIn(messages: string): Diagnostic[] {
  return [...messages.matchAll(ERROR)].map(([whole, path = '', line = '0', text = '']) => ({
    path: posix.normalize(path),
    line: Number(line),
    text,
    whole,
  }));
}

/** A compiler stops there, so it has said nothing of the rest. */
export function missingHeaderIn(messages: string): string | undefined {
  const found = /^\S.*: fatal error: (?:(.+): No such file or directory|'(.+)' file not found)/m.exec(messages);
  return found?.[1] ?? found?.[2];
}
