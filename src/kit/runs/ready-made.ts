// Programs that need no building.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UnreadableProgram } from '../../api/errors.ts';
import type { CommandSubmission } from '../../api/submission.ts';
import { visibleLine } from '../../api/visible.ts';
import { isWithin } from '../../host/files.ts';
import { runtimeOf, writeInSite } from '../cpp/site.ts';
import { nativeEnvironment, PROGRAM } from './compiled.ts';
import { checkOfWay, SCRIPT_ENVIRONMENT } from './interpreted.ts';
import type { Prepared } from './prepared.ts';
import type { Workbench } from './workbench.ts';

const UNLOADABLE = /(error while loading shared libraries: .*|version `\S+' not found|its dynamic loader is missing)/;

export function prepareExecutable(bench: Workbench, bytes: Buffer): Prepared {
  const path = writeInSite(bench.site, PROGRAM, bytes, 0o755);
  const readable = [path, ...runtimeOf(bench.site)];
  const start = { command: [path], name: `./${PROGRAM}`, readable, env: nativeEnvironment() };
  const checkWay = checkOfWay(bench, start);
  return {
    start,
    isNative: true,
    sources: [],
    notes: [],
    async confirmStart({ stdout, stderr }) {
      if (stdout.length > 0) return;
      await checkWay();
      const cause = UNLOADABLE.exec(stderr.toString())?.[0];
      if (cause)
        throw new UnreadableProgram(
          `The executable was built for another system (${visibleLine(cause)}). Hand in its source.`,
        );
    },
  };
}

/** It runs in a folder of its own, so the paths that it names are made whole. Of the course's folder it sees only those. */
export function prepareCommand(bench: Workbench, { command, readable }: CommandSubmission, course: string): Prepared {
  const whole = command.map((word) => (word !== '' && existsSync(word) ? resolve(word) : word));
  const start = {
    command: whole,
    readable: readable.filter((path) => whole.includes(path) || !isWithin(path, course)),
    env: { ...nativeEnvironment(), ...SCRIPT_ENVIRONMENT },
  };
  const sources = readable.map((path) => ({ path, bytes: Buffer.alloc(0) }));
  return { start, isNative: false, sources, notes: [], confirmStart: checkOfWay(bench, start) };
}
