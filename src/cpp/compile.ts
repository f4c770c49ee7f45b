import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { GraderError, SubmissionError } from '../errors.ts';
import { hashOf } from '../hash.ts';
import { cachedFile } from '../process/cache.ts';
import type { Launch, Launcher } from '../process/launcher.ts';
import { DEFAULT_LIMITS, describeEnding, type ProcessLimits, succeeded } from '../process/limits.ts';
import { findTool, installationOf } from '../process/tools.ts';
import { decodeText } from '../text/decode.ts';
import { excerpt } from '../text/visible.ts';

/** Where build tools run: they can read the folder, and nothing else of the machine's. */
export interface BuildSite {
  launcher: Launcher;
  limits: ProcessLimits;
  folder: string;
}

export interface ToolResult {
  ok: boolean;
  stdout: string;
  /** With paths as the student knows them. */
  messages: string;
}

const MACHINE_TROUBLE =
  /^[^\s:]+: (fatal )?error: (Killed signal|unable to execute command: Killed|.*fork: )|^virtual memory exhausted/m;

/** The student's files lie in this folder of a site. */
export const SOURCES = 'src';

/** `output` is where the file that the compiler makes is kept. */
export function runCompiler(
  site: BuildSite,
  flags: string[],
  output?: string,
  readable: string[] = [],
): Promise<ToolResult> {
  const target = output ? ['-o', 'output'] : [];
  const command = [...site.launcher.compiler.command, '-fdiagnostics-color=never', ...flags, ...target];
  return runTool(site, command, { products: output ? { output } : {}, readable });
}

export async function runTool(
  site: BuildSite,
  [name = '', ...words]: string[],
  extra: Partial<Launch> = {},
): Promise<ToolResult> {
  const program = findTool(name);
  if (!program) throw new GraderError(`${name} was not found. "grade doctor" says what to install.`);
  const tools = [program, site.launcher.compiler.command[0]].flatMap(installationOf);
  const readable = [site.folder, ...tools, ...(extra.readable ?? [])];
  const { ending, stdout, stderr } = await site.launcher.launch({
    ...extra,
    command: [program, ...words],
    limits: site.limits,
    readable,
  });
  const messages = withoutSite(decodeText(stderr), site);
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
  return { ok: succeeded(ending), stdout: stdout.toString('latin1'), messages };
}

export function withoutSite(text: string, site: Pick<BuildSite, 'folder'>): string {
  return text.replaceAll(`${site.folder}/${SOURCES}/`, '').replaceAll(`${site.folder}/`, '');
}

/** A failed build is the student's only if the compiler can build something else. */
export async function buildFailure(site: BuildSite, heading: string, messages: string): Promise<Error> {
  const input = '#include <cstdlib>\n#include <new>\nint main() { delete new int; }\n';
  const trial = await runTool(site, [...site.launcher.compiler.command, '-x', 'c++', '-', '-o', 'trial'], { input });
  if (!trial.ok) return new GraderError(`the compiler cannot build even an empty program:\n${excerpt(trial.messages)}`);
  return new SubmissionError(`${heading}\n${excerpt(fromFirstError(messages))}`);
}

export async function compilerVersion(launcher: Launcher): Promise<string> {
  const { command, identity } = launcher.compiler;
  const path = await cachedFile(`${hashOf(identity)}-version`, async (draft) => {
    const readable = installationOf(command[0]);
    const { stdout } = await launcher.launch({
      command: [...command, '--version'],
      limits: DEFAULT_LIMITS.build,
      readable,
    });
    writeFileSync(draft, decodeText(stdout).split('\n')[0] || basename(command[0]));
  });
  return readFileSync(path, 'utf8');
}

/** Warnings can fill the excerpt before the first error appears. */
function fromFirstError(messages: string): string {
  const lines = messages.split('\n');
  const first = lines.findIndex((line) => /\berror\b/.test(line));
  return first > 8 ? lines.slice(first).join('\n') : messages;
}
