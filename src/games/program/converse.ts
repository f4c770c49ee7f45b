// Where a program reads each line of its input. That is presentation only: what is graded is the ordinary run's output.
import { succeeded } from '../../api/ending.ts';
import type { Control } from '../../api/launcher.ts';
import { isCompilable } from '../../api/submission.ts';
import { createWorkspace, removeWorkspace, writeReadable } from '../../host/workspace.ts';
import { nativeHelper } from '../../kit/cpp/native.ts';
import type { Dialogue } from './dialogue.ts';
import type { Work } from './running/prepare.ts';
import type { Run, Runnable } from './running/runnable.ts';
import { linesOf, type Script } from './script.ts';

/** A run in which each line was typed only once the program waited for it. */
export interface Conversation {
  /** What it printed before each line that it waited for. One more than the script has lines, if it wants more. */
  prompts: string[];
  /** What it printed after the last line that it read, if it then ended. */
  farewell: string;
  errors: string;
}

/** C's library shows a prompt unflushed only on a terminal. There, interpreters send it elsewhere or add escape codes. */
type Way = 'terminal' | 'pipes';

const TYPIST = {
  name: 'typist',
  sources: ['typist', 'waiting'].map((name) => `src/games/program/native/${name}.c`),
  flags: [],
};
const WITH_FILES = ['/bin/sh', '-c', 'cp -R "$0"/. . && exec "$@"'];
/** A longer input is data that nobody types, and each line takes a millisecond to place. */
const MOST_LINES_PLACED = 1000;
/** The typist's own looking counts toward the CPU limit. */
const CPU_ALLOWANCE = 4;

/** A run that ended by itself, with each line of input placed where the program read it; or else all of it first. */
export async function dialogueOfRun(work: Work, runnable: Runnable, script: Script, run: Run): Promise<Dialogue> {
  const lines = linesOf(script.input);
  const prompts = (await promptsIn(run, work, runnable, script)) ?? lines.map(() => '');
  const outputs = [...prompts, run.output.slice(prompts.join('').length)];
  return {
    exchanges: outputs.map((output, index) => (index === 0 ? { output } : { input: lines[index - 1], output })),
    exitStatus: run.ending.kind === 'exit' ? run.ending.code : 0,
  };
}

async function promptsIn(run: Run, work: Work, runnable: Runnable, script: Script): Promise<string[] | undefined> {
  const { length } = linesOf(script.input);
  if (length === 0 || length > MOST_LINES_PLACED) return undefined;
  for (const way of waysFor(work)) {
    const heard = await converse(work, runnable, script, way);
    if (!heard) continue;
    const printed = heard.prompts.join('') + heard.farewell;
    const isSameRun = heard.prompts.length > length ? run.output.startsWith(printed) : run.output === printed;
    if (isSameRun) return heard.prompts.slice(0, length);
  }
  return undefined;
}

/** Nothing where this machine cannot see the program wait, or the program passes a limit. */
export async function converse(
  work: Work,
  runnable: Runnable,
  script: Script,
  way: Way = waysFor(work)[0],
): Promise<Conversation | undefined> {
  const [typist, { command, readable, env }] = await Promise.all([nativeHelper(TYPIST), runnable.start()]);
  const limits = work.assignment.limits.run;
  const folder = createWorkspace();
  let waits = '';
  const hear = (chunk: Buffer, control: Control): void => {
    waits += chunk;
    control.renew();
  };
  try {
    for (const [name, content] of Object.entries(script.files)) writeReadable(`${folder}/${name}`, content);
    const copying = Object.keys(script.files).length > 0 ? [...WITH_FILES, folder] : [];
    const { ending, stdout, stderr } = await work.launcher.launch({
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

function waysFor({ submission }: Work): [Way, Way] {
  const isNative =
    submission.kind === 'executable' ||
    (submission.kind === 'source' && submission.files.some(({ path }) => isCompilable(path)));
  return isNative ? ['terminal', 'pipes'] : ['pipes', 'terminal'];
}
