import { basename } from 'node:path';
import { describeEnding, succeeded } from '../../api/ending.ts';
import { CompileError, type FixIt, GraderError, SubmissionError } from '../../api/errors.ts';
import type { Launch } from '../../api/launcher.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { excerpt } from '../../api/visible.ts';
import { findTool, installationOf } from '../../host/tools.ts';
import { launchTool } from './build-trouble.ts';
import { explainFailure } from './failure/explain.ts';
import { FIX_IT_FLAG, splitFixIts } from './fix-its.ts';
import { buildKnownGood } from './known-good.ts';
import { type BuildSite, SOURCES } from './site.ts';

export interface ToolResult {
  ok: boolean;
  stdout: string;
  /** With paths as the student knows them. */
  messages: string;
  fixIts?: FixIt[];
}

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
  const launch = { ...extra, command: [program, ...words], limits: site.limits, readable };
  const { ending, stdout, stderr } = await launchTool(site, launch);
  const { messages, fixIts } = splitFixIts(withoutSite(stderr.toString(), site));
  if (ending.kind === 'limit') {
    await buildKnownGood(site);
    throw new SubmissionError(
      `The build was stopped: ${basename(program)} ${describeEnding(ending, site.limits)}.\n${excerpt(messages, 8)}`.trim(),
    );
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
  handedIn: SubmittedFile[] = [],
): Promise<Error> {
  await buildKnownGood(site);
  if (messages.trim() === '') return new GraderError('the compiler failed and gave no reason');
  return Object.assign(new CompileError(explainFailure(heading, messages, handedIn)), { fixIts });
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
