import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { describeEnding, succeeded } from '../../api/ending.ts';
import { CompileError, type FixIt, GraderError, SubmissionError } from '../../api/errors.ts';
import type { Launch } from '../../api/launcher.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { excerpt } from '../../api/visible.ts';
import { findTool, installationOf } from '../../host/tools.ts';
import { blamesCode, launchTool } from './build-trouble.ts';
import { errorsIn, missingHeaderIn } from './diagnostics.ts';
import { compilerGapIn } from './failure/compiler-gap.ts';
import { explainFailure } from './failure/explain.ts';
import { undefinedSymbols } from './failure/symbols.ts';
import { FIX_IT_FLAG, splitFixIts } from './fix-its.ts';
import { buildKnownGood, provenLaunchers } from './known-good.ts';
import { type BuildSite, SOURCES } from './site.ts';

export interface ToolResult {
  ok: boolean;
  stdout: string;
  /** With paths as the student knows them. */
  messages: string;
  fixIts?: FixIt[];
}

/** `output` is where the file that the compiler makes is kept. */
export async function runCompiler(
  site: BuildSite,
  flags: string[],
  output?: string,
  readable: string[] = [],
): Promise<ToolResult> {
  const target = output ? ['-o', 'output'] : [];
  const command = [...site.compiler.command, '-fdiagnostics-color=never', FIX_IT_FLAG, ...flags, ...target];
  const result = await runTool(site, command, { products: output ? { output } : {}, readable });
  if (result.ok && output && statSync(output).size === 0) throw new GraderError('the compiler left an empty file');
  return result;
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

/**
 * A failed build is the student's only if the compiler blames their code and can build something else. `supplied` are
 * the course's files that were part of it.
 */
export async function buildFailure(
  site: BuildSite,
  heading: string,
  { messages, fixIts = [] }: ToolResult,
  handedIn: SubmittedFile[] = [],
  supplied: SubmittedFile[] = [],
): Promise<Error> {
  const isInOwnFile = handedIn.some(({ path }) => path === errorsIn(messages)[0]?.path) && !missingHeaderIn(messages);
  const isPlainlyTheirs = isInOwnFile || undefinedSymbols(messages).length > 0;
  if (!(isPlainlyTheirs && provenLaunchers.has(site.launcher))) await buildKnownGood(site);
  if (messages.trim() === '') return new GraderError('the compiler failed and gave no reason');
  if (!blamesCode(messages))
    return new GraderError(`the compiler failed and named no fault in the code:\n${excerpt(messages, 6)}`);
  return (
    compilerGapIn(messages) ??
    Object.assign(new CompileError(explainFailure(heading, messages, handedIn, supplied)), { fixIts })
  );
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
