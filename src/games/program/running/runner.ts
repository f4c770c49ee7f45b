// One script's run, such that neither our instruments nor the machine can cost the program anything.

import { uniqBy } from 'es-toolkit';
import { describeEnding, type Ending, succeeded } from '../../../api/ending.ts';
import { GraderError } from '../../../api/errors.ts';
import type { LimitName, ProcessLimits } from '../../../api/limits.ts';
import type { SubmittedFile } from '../../../api/submission.ts';
import { SANITIZED_TRIES } from '../../../kit/cpp/sanitizers.ts';
import { type Fault, faultIn, isPause } from '../../../kit/runs/faults.ts';
import { checkOfWay } from '../../../kit/runs/interpreted.ts';
import type { Instruments, JobResult, Prepared, Start } from '../../../kit/runs/prepared.ts';
import { addressesIn, stopAt } from '../../../kit/runs/trace.ts';
import { roomy, type Workbench } from '../../../kit/runs/workbench.ts';
import { isSameOutcome } from '../compare/judge.ts';
import type { Comparing } from '../compare/settings.ts';
import type { Outcome } from '../dialogue.ts';
import type { Script } from '../script.ts';
import { Patience } from './patience.ts';
import type { Run, Runnable, RunOptions } from './runnable.ts';

/** Linux's usual, whatever the grader was started with; and room for the sanitizers' larger frames. */
const STACK_MB = { usual: 8, roomy: 256 };
/** Of the CPU time, for a first try with instruments. Nearly every run ends in it, and one that hangs is not paid for twice. */
const FIRST_SHARE = 0.1;
/** A program that draws lots can repeat itself a few times by chance. */
const REPEATS = 8;

interface Extras {
  stackMb?: number;
  /** Files beside the script's. */
  more?: SubmittedFile[];
}

export class Runner {
  readonly notes: string[];
  readonly provenance: Runnable['provenance'] = {};
  readonly #bench: Workbench;
  readonly #prepared: Prepared;
  readonly #comparing: Comparing;
  readonly #patience: Patience;
  readonly #withoutData = new WeakSet<Script>();
  readonly #results = new WeakMap<Script, JobResult>();
  /** Whether a script gives the same output each time, once that has been tried. */
  #repeats: boolean | undefined;

  constructor(bench: Workbench, prepared: Prepared, comparing: Comparing) {
    this.#comparing = comparing;
    this.#bench = bench;
    this.#prepared = prepared;
    this.notes = [...prepared.notes];
    this.#patience = new Patience(bench.runLimits, prepared.isNative, (note) => this.notes.push(note));
    const problem = prepared.instruments?.sanitizerProblem;
    if (problem) this.#goWithoutSanitizers(`The sanitizers cannot be used on this machine (${problem})`);
  }

  async run(script: Script, { findsUnset = false, withoutData = false }: RunOptions): Promise<Run> {
    const { instruments, start, sources } = this.#prepared;
    if (withoutData) this.#withoutData.add(script);
    const result = await this.#patience.allow((limits) =>
      instruments ? this.#watched(script, instruments, limits) : this.#once(script, start, limits),
    );
    const { ending } = result;
    if (!succeeded(ending) || result.stdout.length === 0) await this.#prepared.confirmStart(result);
    this.#results.set(script, result);
    const [output = '', errors = ''] = [result.stdout, result.stderr].map((bytes) =>
      this.#bench.withoutSite(String(bytes)),
    );
    const doubtsUnset = instruments && ending.kind === 'exit' && (findsUnset || instruments.unsetReads.length > 0);
    const fault =
      (await this.#faultOf(result, errors)) ??
      (doubtsUnset ? await this.#unset(script, result, instruments) : undefined);
    if (fault && isPause(fault, sources)) return { output, errors: '', ending: { kind: 'exit', code: 0 } };
    return { output, errors, ending, ...(fault && { fault }) };
  }

  async resultOf(script: Script): Promise<JobResult> {
    if (!this.#results.has(script)) await this.run(script, {});
    return this.#results.get(script) as JobResult;
  }

  /** The stack as it prints the byte with this index. A program that buffers its own output prints it elsewhere. */
  async stackAtOutput(script: Script, index: number): Promise<string[]> {
    const { sources, start } = this.#prepared;
    if (sources.some(({ bytes }) => /\b(sync_with_stdio|setv?buf)\b/.test(bytes.toString('latin1')))) return [];
    const { trace, ending } = await this.#once(script, start, this.#bench.runLimits, { more: [stopAt(index)] });
    return succeeded(ending) ? addressesIn(trace, 'stack') : [];
  }

  /** Time, memory and stack are judged on a plain build. A program that keeps to them there is then watched with more of each. */
  async #watched(script: Script, instruments: Instruments, limits: ProcessLimits): Promise<JobResult> {
    const { start } = this.#prepared;
    const first = await this.#started(script, start, { ...limits, cpuSeconds: limits.cpuSeconds * FIRST_SHARE });
    if (first && !isStrained(first)) return first;
    const bare = await instruments.bare();
    if (!bare) throw new GraderError('the program builds with sanitizers, but not without');
    const plain = await this.#once(script, bare, limits);
    if (!first) {
      if (!succeeded(plain.ending)) await checkOfWay(this.#bench, bare)();
      this.#goWithoutSanitizers('The program cannot start with the sanitizers here');
      return plain;
    }
    if (plain.ending.kind === 'limit') return { ...plain, trace: first.trace };
    const hasCrashed = plain.ending.kind === 'signal';
    if (hasCrashed && first.ending.kind !== 'limit') return first;
    const second = await this.#started(script, start, roomy(limits), hasCrashed ? STACK_MB.usual : STACK_MB.roomy);
    const isTelling = second && second.ending.kind !== 'limit' && (hasCrashed || !isStrained(second));
    return isTelling ? second : { ...plain, trace: (second ?? first).trace };
  }

  /** Nothing if it never starts, as under `ulimit -v`. An older sanitizer also fails to at random. */
  async #started(
    script: Script,
    start: Start,
    limits: ProcessLimits,
    stackMb?: number,
  ): Promise<JobResult | undefined> {
    for (let tried = 0; tried < SANITIZED_TRIES; tried++) {
      const result = await this.#once(script, start, limits, { stackMb });
      // One that fails may loop, but it says so all the while.
      const isSlow = result.ending.kind === 'limit' && !result.stderr.includes('DEADLYSIGNAL');
      if (isSlow || !this.#prepared.instruments?.hasNotStarted(result)) return result;
    }
    return undefined;
  }

  #goWithoutSanitizers(cause: string): void {
    if (this.provenance.sanitizers !== false) this.notes.push(`${cause}, so memory errors were not looked for.`);
    this.provenance.sanitizers = false;
  }

  async #once(
    script: Script,
    start: Start,
    limits: ProcessLimits,
    { stackMb = STACK_MB.usual, more = [] }: Extras = {},
  ): Promise<JobResult> {
    const files = Object.entries(script.files).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
    const data = this.#withoutData.has(script) ? [] : (this.#prepared.data ?? []);
    const result = await this.#bench.session.run({
      ...start,
      command: [...start.command, ...script.args],
      input: script.input,
      files: uniqBy([...files, ...more, ...(start.files ?? []), ...data.toReversed()], ({ path }) => path),
      stackMb,
      limits: {
        ...limits,
        fileMb: Math.max(limits.fileMb, start.copiedMb ?? 0),
        processes: limits.processes + Number(start.mayServe ?? false),
      },
    });
    // Only there are the other two times counted, and a program cannot use up this one without them.
    const isBackstop = process.platform === 'linux' && limits.wallSeconds > limits.cpuSeconds + limits.idleSeconds;
    if (isBackstop && isLimit(result.ending, 'wall'))
      throw new GraderError(`the machine is too busy: the program ${describeEnding(result.ending, limits)}`);
    return result;
  }

  async #faultOf({ ending, trace }: JobResult, errors: string): Promise<Fault | undefined> {
    const { sources, instruments } = this.#prepared;
    const paths = sources.map(({ path }) => path);
    const told = faultIn(ending, errors, paths);
    const stack = told?.location || !(told || ending.kind === 'signal') ? [] : addressesIn(trace, 'stack');
    const line = (await instruments?.linesAt(stack))?.find(Boolean);
    if (!line) return told;
    const crash: Fault = { verdict: 'crashed', description: describeEnding(ending, this.#bench.runLimits) };
    return { ...(told ?? crash), location: `${line.file}:${line.line}` };
  }

  /** Memory starts as zeros. A program has read it if other contents change what it does, and each outcome repeats. */
  async #unset(script: Script, result: JobResult, instruments: Instruments): Promise<Fault | undefined> {
    if (this.#repeats === false) return undefined;
    const refilled = await instruments.refilled();
    const limits = this.#bench.runLimits;
    const printed = ({ stdout }: JobResult): Outcome => ({ output: String(stdout), exitStatus: 0 });
    const isSame = (one: JobResult, next: JobResult | undefined): boolean =>
      next?.ending.kind === one.ending.kind && isSameOutcome(printed(one), printed(next), this.#comparing);
    const other = refilled && (await this.#started(script, refilled, limits));
    if (!other || isSame(other, result) || isStrained(other)) return undefined;
    for (let tried = 0; tried < (this.#repeats ? 1 : REPEATS); tried++) {
      const isRepeated =
        isSame(result, await this.#started(script, this.#prepared.start, limits)) &&
        isSame(other, await this.#started(script, refilled, limits));
      if (isRepeated) continue;
      this.#repeats ??= false;
      return undefined;
    }
    this.#repeats = true;
    const { unsetReads } = instruments;
    const [read, ...others] = unsetReads.length > 0 ? unsetReads : await instruments.furtherUnsetReads();
    const what = read ? 'a variable' : 'a variable or part of an array';
    const description = `used ${what} before giving it a value, so its output is a matter of luck`;
    if (!read || others.some(({ name }) => name !== read.name)) return { verdict: 'memory-error', description };
    return { verdict: 'memory-error', description: `${description}; look at ${read.name}`, location: read.location };
  }
}

function isLimit(ending: Ending, ...limits: LimitName[]): boolean {
  return ending.kind === 'limit' && limits.includes(ending.limit);
}

/** It ran short of something that the instruments use too. Without a sanitizer, a full stack is told as any other wild address. */
function isStrained({ ending, stderr }: JobResult): boolean {
  if (ending.kind === 'signal') return ending.signal === 'SIGSEGV';
  const isShort =
    !succeeded(ending) && /Sanitizer:? (stack-overflow|out.of.memory|failed to|alloc\S*-too-big)/.test(String(stderr));
  return isShort || isLimit(ending, 'cpu', 'wall', 'memory');
}
