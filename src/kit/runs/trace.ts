// Reads what native/runtime.c writes, and finds the lines of its addresses.

import { posix } from 'node:path';
import { chunk, difference, uniq } from 'es-toolkit';
import type { SourceLine } from '../../api/source.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { findTool } from '../../host/tools.ts';
import { runTool } from '../cpp/compile.ts';
import { codeAt } from '../cpp/edits/lines.ts';
import type { Instruments } from './prepared.ts';
import type { Workbench } from './workbench.ts';

const MARKS = { start: 'S', blocks: 'B', stack: 'F' };

export function addressesIn(trace: Buffer, kind: keyof typeof MARKS): string[] {
  return trace.toString('latin1').match(new RegExp(`(?<=^${MARKS[kind]} )[0-9a-f]{8}$`, 'gm')) ?? [];
}

/** In a run's folder, this ends the run at the call that prints the byte with this index, and traces its stack. */
export function stopAt(index: number): SubmittedFile {
  return { path: '.grade-stop', bytes: Buffer.from(Uint32Array.of(index).buffer) };
}

export function lineFinder(bench: Workbench, executable: string, sources: SubmittedFile[]): Instruments['linesAt'] {
  const known = new Map<string, SourceLine | undefined>();
  const lineOf = ([name = '', place = '']: string[]): SourceLine | undefined => {
    const [, path = '', number] = /^(.*):([1-9]\d*)/.exec(bench.withoutSite(place)) ?? [];
    const file = sources.find((source) => source.path === posix.normalize(path));
    const line = Number(number);
    return file && { file: file.path, line, function: name.replace(/\(.*|^\?\?$/, ''), code: codeAt(file, line) };
  };
  return async (addresses) => {
    const fresh = difference(uniq(addresses), [...known.keys()]);
    if (fresh.length > 0 && findTool('addr2line')) {
      const input = `${fresh.join('\n')}\n`;
      const { stdout } = await runTool(bench.site, ['addr2line', '-fCe', executable], { input });
      const answers = chunk(Buffer.from(stdout, 'latin1').toString().split('\n'), 2);
      for (const [index, address] of fresh.entries()) known.set(address, lineOf(answers[index] ?? []));
    }
    return addresses.map((address) => known.get(address));
  };
}
