import { type Ending, succeeded } from '../../api/ending.ts';
import type { Control, Launcher, ProcessResult } from '../../api/launcher.ts';
import type { ProcessLimits } from '../../api/limits.ts';
import { parseEnding } from '../../host/process/limits.ts';
import { createWorkspace, removeWorkspace, writeReadable } from '../../host/workspace.ts';
import { nativeHelper } from '../cpp/native.ts';
import type { Start } from './prepared.ts';

/** A run in which each line was typed only once the program waited for it. */
export interface Conversation {
  /** What it printed before each line that it waited for. One more than the script has lines, if it wants more. */
  prompts: string[];
  /** What it printed after the last line that it read, if it then ended. */
  farewell: string;
  errors: string;
}

/** A run for a person to read, with standard error among the output. */
export interface Sitting {
  /** What it printed at its start, and then after each line that it read. */
  outputs: string[];
  /** None while it waits for another line. */
  ending?: Ending;
}

interface Typed {
  args: string[];
  input: string;
  files: Record<string, string>;
}

/** C's library shows a prompt unflushed only on a terminal. There, interpreters send it elsewhere or add escape codes. */
export type Way = 'terminal' | 'pipes';

const TYPIST = {
  name: 'typist',
  sources: ['typist', 'waiting'].map((name) => `src/kit/runs/native/${name}.c`),
  flags: [],
};
const WITH_FILES = ['/bin/sh', '-c', 'cp -R "$0"/. . && exec "$@"'];
/** The typist's own looking counts toward the CPU limit. */
const CPU_ALLOWANCE = 4;

/** Nothing where this machine cannot see the program wait, or the program passes a limit. */
export async function typeTo(
  launcher: Launcher,
  limits: ProcessLimits,
  start: Start,
  script: Typed,
  way: Way,
): Promise<Conversation | undefined> {
  const { ending, stdout, stderr, offsets } = await runTypist(launcher, limits, start, script, [way, 'scripted']);
  if (!succeeded(ending)) return undefined;
  return {
    prompts: offsets.map((offset, index) => stdout.toString('utf8', offsets[index - 1], offset)),
    farewell: stdout.toString('utf8', offsets.at(-1)),
    errors: stderr.toString(),
  };
}

/** Nothing where this machine cannot see the program wait. */
export async function sitAt(
  launcher: Launcher,
  limits: ProcessLimits,
  start: Start,
  script: Typed,
  { way, endsInput }: { way: Way; endsInput: boolean },
): Promise<Sitting | undefined> {
  // Without it, "clear" only complains.
  const onScreen = { ...start, env: { TERM: 'xterm', ...start.env } };
  const run = await runTypist(launcher, limits, onScreen, script, [way, endsInput ? 'live-to-end' : 'live']);
  if (run.ending.kind === 'exit' && !succeeded(run.ending)) return undefined;
  // Only so much output is kept of a whole run.
  const offsets = run.offsets.filter((offset) => offset <= run.stdout.length);
  const isCut = offsets.length < run.offsets.length;
  const ending: Ending | undefined = isCut
    ? { kind: 'limit', limit: 'output' }
    : succeeded(run.ending)
      ? run.programEnding
      : run.ending;
  const lineCount = script.input.match(/[^\n]*\n|[^\n]+/g)?.length ?? 0;
  const starts = [0, ...offsets.slice(0, lineCount)];
  return { outputs: starts.map((from, index) => run.stdout.toString('utf8', from, starts[index + 1])), ending };
}

/** `offsets` has how much had been printed at each wait. */
async function runTypist(
  launcher: Launcher,
  limits: ProcessLimits,
  { command, readable, env, files = [] }: Start,
  script: Typed,
  manner: [Way, 'scripted' | 'live' | 'live-to-end'],
): Promise<ProcessResult & { offsets: number[]; programEnding?: Ending }> {
  const typist = await nativeHelper(TYPIST);
  const folder = createWorkspace();
  let told = '';
  const hear = (chunk: Buffer, control: Control): void => {
    told += chunk;
    control.renew();
  };
  try {
    for (const { path, bytes } of files) writeReadable(`${folder}/${path}`, bytes);
    for (const [name, content] of Object.entries(script.files)) writeReadable(`${folder}/${name}`, content);
    const copying = files.length + Object.keys(script.files).length > 0 ? [...WITH_FILES, folder] : [];
    const result = await launcher.launch({
      command: [
        ...copying,
        typist,
        ...manner,
        String(Math.ceil(limits.idleSeconds * 1000)),
        ...command,
        ...script.args,
      ],
      readable: [...readable, typist, folder],
      env: { ...env, PYTHONUNBUFFERED: '1' },
      input: script.input,
      limits: {
        ...limits,
        cpuSeconds: limits.cpuSeconds * CPU_ALLOWANCE,
        idleSeconds: limits.idleSeconds * 2,
        outputKb: limits.outputKb * 2,
        processes: limits.processes + 1,
      },
      listener: { on: 'report', hear },
    });
    const [, kind = '', which = ''] = /^(exit|signal) (\d+)$/m.exec(told) ?? [];
    return { ...result, offsets: (told.match(/^\d+$/gm) ?? []).map(Number), programEnding: parseEnding(kind, which) };
  } finally {
    removeWorkspace(folder);
  }
}
