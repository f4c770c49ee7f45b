import { succeeded } from '../../api/ending.ts';
import type { Control, Launcher } from '../../api/launcher.ts';
import type { ProcessLimits } from '../../api/limits.ts';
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
  { command, readable, env, files = [] }: Start,
  script: { args: string[]; input: string; files: Record<string, string> },
  way: Way,
): Promise<Conversation | undefined> {
  const typist = await nativeHelper(TYPIST);
  const folder = createWorkspace();
  let waits = '';
  const hear = (chunk: Buffer, control: Control): void => {
    waits += chunk;
    control.renew();
  };
  try {
    for (const { path, bytes } of files) writeReadable(`${folder}/${path}`, bytes);
    for (const [name, content] of Object.entries(script.files)) writeReadable(`${folder}/${name}`, content);
    const copying = files.length + Object.keys(script.files).length > 0 ? [...WITH_FILES, folder] : [];
    const { ending, stdout, stderr } = await launcher.launch({
      command: [...copying, typist, way, String(Math.ceil(limits.idleSeconds * 1000)), ...command, ...script.args],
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
    if (!succeeded(ending)) return undefined;
    const offsets = (waits.match(/\d+/g) ?? []).map(Number);
    return {
      prompts: offsets.map((offset, index) => stdout.toString('utf8', offsets[index - 1], offset)),
      farewell: stdout.toString('utf8', offsets.at(-1)),
      errors: stderr.toString(),
    };
  } finally {
    removeWorkspace(folder);
  }
}
