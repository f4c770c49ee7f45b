import { basename } from 'node:path';
import { describeEnding, succeeded } from '../../api/ending.ts';
import { CompileError, type FixIt, GraderError, SubmissionError } from '../../api/errors.ts';
import type { Launch } from '../../api/launcher.ts';
import { excerpt } from '../../api/visible.ts';
import { findTool, installationOf } from '../../host/tools.ts';
import { FIX_IT_FLAG, splitFixIts } from './fix-its.ts';
import { type BuildSite, SOURCES } from './site.ts';

export interface ToolResult {
  ok: boolean;
  stdout: string;
  /** With paths as the student knows them. */
  messages: string;
  fixIts?: FixIt[];
}

const MACHINE_TROUBLE =
  /^[^\s:]+: (fatal )?error: (Killed signal|unable to execute command: Killed|.*fork: )|^virtual memory exhausted/m;

/** `output` is where the file that the compiler makes is kept. */
export function runCompiler(
  site: BuildSite,
  flags: string[],
  output?: string,
  readable: string[] = [],
): Promise<ToolResult> {
  const target = output ? ['-o', 'output'] : [];
  const command = [...site.compiler.command, '-fdiagnostics-color=never', FIX_IT_FLAG, ...flags, ...target];
  return runTool(site, command, { products: output ? { output } : {}, readable });
}

export async function runTool(
  site: BuildSite,
  [name = '', ...words]: string[],
  extra: Partial<Launch> = {},
): Promise<ToolResult> {
  const program = findTool(name);
  if (!program) throw new GraderError(`${name} was not found. "grade doctor" says what to install.`);
  const tools = [program, site.compiler.command[0]].flatMap(installationOf);
  const readable = [site.folder, ...tools, ...(extra.readable ?? [])];
  const { ending, stdout, stderr } = await site.launcher.launch({
    ...extra,
    command: [program, ...words],
    limits: site.limits,
    readable,
  });
  const { messages, fixIts } = splitFixIts(withoutSite(stderr.toString(), site));
  // A busy or short machine is not the student's doing, and the next try may well succeed.
  const isMachines =
    ending.kind === 'limit'
      ? ending.limit === 'wall'
      : !succeeded(ending) && (ending.kind === 'signal' || MACHINE_TROUBLE.test(messages));
  if (isMachines)
    throw new GraderError(`${basename(program)} ${describeEnding(ending, site.limits)}:\n${excerpt(messages, 4)}`);
  if (ending.kind === 'limit') {
    throw new SubmissionError(
      `The build was stopped: ${basename(program)} ${describeEnding(ending, site.limits)}.\n${excerpt(messages, 8)}`.trim(),
    );
  }
  if (site.launcher.isolation !== 'bubblewrap' && !succeeded(ending) && messages.includes('No space left on device')) {
    throw new GraderError(`the disk is full:\n${excerpt(messages, 4)}`);
  }
  return { ok: succeeded(ending), stdout: stdout.toString('latin1'), messages, fixIts };
}

function withoutSite(text: string, site: Pick<BuildSite, 'folder'>): string {
  return text.replaceAll(`${site.folder}/${SOURCES}/`, '').replaceAll(`${site.folder}/`, '');
}

/** A failed build is the student's only if the compiler can build something else. */
export async function buildFailure(
  site: BuildSite,
  heading: string,
  { messages, fixIts = [] }: ToolResult,
): Promise<Error> {
  const input = '#include <cstdlib>\n#include <new>\nint main() { delete new int; }\n';
  const trial = await runTool(site, [...site.compiler.command, '-x', 'c++', '-', '-o', 'trial'], { input });
  if (!trial.ok) return new GraderError(`the compiler cannot build even an empty program:\n${excerpt(trial.messages)}`);
  return Object.assign(new CompileError(`${heading}\n${excerpt(fromFirstError(messages))}`), { fixIts });
}

/** Warnings can fill the excerpt before the first error appears. */
function fromFirstError(messages: string): string {
  const lines = messages.split('\n');
  const first = lines.findIndex((line) => /\berror\b/.test(line));
  return first > 8 ? lines.slice(first).join('\n') : messages;
}

/** Links with gold where it is installed, which takes a third of the time. If that fails, the usual linker is tried. */
export async function runLinker(
  site: BuildSite,
  flags: string[],
  output: string,
  readable: string[],
): Promise<ToolResult> {
  const quick = findTool('ld.gold')
    ? await runCompiler(site, ['-fuse-ld=gold', ...flags], output, readable)
    : undefined;
  return quick?.ok ? quick : runCompiler(site, flags, output, readable);
}
