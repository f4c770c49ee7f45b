// A compiler tells of its own trouble only in words, among which a student's text may stand.

import { basename } from 'node:path';
import { describeEnding, type Ending, succeeded } from '../../api/ending.ts';
import { GraderError } from '../../api/errors.ts';
import type { Launch, ProcessResult } from '../../api/launcher.ts';
import { excerpt } from '../../api/visible.ts';
import { inheritedLimit } from '../../host/process/inherited-limits.ts';
import { makesCompilerWait } from './failure/waiting.ts';
import type { BuildSite } from './site.ts';

/** A tool was killed, crashed, stalled or ran short. Under a Makefile, which can say anything, that is only a claim. */
export class BuildTrouble extends GraderError {}

const SHORTAGE =
  /Killed|Terminated|terminated with signal|internal compiler error|failed due to signal|out of memory|memory exhausted|Cannot allocate memory|bad_alloc|fork: |cannot fork|Resource temporarily unavailable|Too many open files|Input\/output error|Stale file handle|Text file busy|unable to execute command|error while loading shared libraries/i;
/** The compiler gave up, and at no line. A file that a Makefile names wrongly is no such case. */
const GAVE_UP =
  /^\S*(?:\+\+|cc|cc1|cc1plus|clang)(?:-[\d.]+)?: fatal error: (?!no input files|cannot specify|[^:\n]*: No such file)/m;
const FULL_DISK = /No space left on device|Disk quota exceeded/;
const FILE_LIMIT = /File size limit exceeded|File too large/;
const CPU_LIMIT = /CPU time limit exceeded/;
/** A fault in the code, which would stop the build on any machine. The assembler's is none: a killed compiler cuts its input short. */
const REFUSAL = /:\d+: (?:fatal )?error: |[Uu]ndefined (?:reference|symbol)|multiple definition|duplicate symbol/;
/** The compiler puts these at the line that it had reached. */
const FAILED_CALL =
  /:\d+: fatal error: .*: (?:No space left on device|Disk quota exceeded|File too large|Input\/output error|Cannot allocate memory|Too many open files|Broken pipe|Stale file handle|Text file busy)$/;
/** What an assembler or a linker says of the code, beside a refusal. */
const LATE_REFUSAL = /:\d+: Error: |relocation|TLS (?:definition|reference)|discarded section/;
/** Lines that quote the student's code or names. */
const QUOTATION =
  /^ *\d* \| |: (?:[Ww]arning|note|Error): |: (?:In|At|in) |^In file included|^ +from |^(?:nm|readelf|objdump): /;

/** Throws where the failure of a tool is the machine's. That may pass, so the tool first gets a second try. */
export async function launchTool(site: BuildSite, launch: Launch, mayRetry = true): Promise<ProcessResult> {
  // The second try gets a sandbox of its own, in case the shared one is what failed.
  const result = await ((mayRetry && site.tools) || site.launcher).launch(launch);
  const { ending } = result;
  if (succeeded(ending)) return result;
  // Short of processes, g++ sleeps and tries again.
  if (mayRetry && ending.kind === 'limit' && ending.limit === 'idle') return launchTool(site, launch, false);
  const messages = result.stderr.toString();
  if (!isMachines(site, ending, messages)) return result;
  if (mayRetry && ending.kind !== 'limit') return launchTool(site, launch, false);
  const what = FULL_DISK.test(messages) ? 'found the disk full' : describeEnding(ending, site.limits);
  const lastLines = excerpt(messages.trim().split('\n').slice(-4).join('\n'));
  throw new BuildTrouble(`${basename(launch.command[0] ?? '')} ${what}${lastLines ? `:\n${lastLines}` : ''}`);
}

/** Whether a failed build's messages point at a line or a symbol. */
export function blamesCode(messages: string): boolean {
  return REFUSAL.test(messages) || LATE_REFUSAL.test(messages);
}

function isMachines(site: BuildSite, ending: Ending, messages: string): boolean {
  const { launcher, limits } = site;
  const limit = ending.kind === 'limit' ? ending.limit : undefined;
  if (ending.kind === 'signal') return true;
  if (limit === 'idle' || limit === 'wall') return !makesCompilerWait(site);
  const lines = messages.split('\n');
  if (lines.some((line) => REFUSAL.test(line) && !FAILED_CALL.test(line))) return false;
  const said = lines.filter((line) => !QUOTATION.test(line)).join('\n');
  // The assignment's limits are the student's to keep. A tighter one of the machine's is not.
  if (limit === 'file' || FILE_LIMIT.test(said)) return inheritedLimit('fileSize') < limits.fileMb * 2 ** 20;
  if (limit === 'cpu' || CPU_LIMIT.test(said)) return inheritedLimit('cpuTime') < limits.cpuSeconds;
  if (limit) return false;
  // In the sandbox the only disk is the scratch folder, whose size is one of the limits.
  if (FULL_DISK.test(said)) return launcher.isolation !== 'bubblewrap';
  return SHORTAGE.test(said) || GAVE_UP.test(said);
}
