import { sortBy, sumBy } from 'es-toolkit';
import type { OutputPlace } from '../../../api/findings.ts';
import type { SourceLine } from '../../../api/source.ts';
import { isBeside, MOST_LINES } from '../../../kit/cpp/edits/lines.ts';
import type { Instruments } from '../../../kit/runs/prepared.ts';
import { addressesIn } from '../../../kit/runs/trace.ts';
import type { Script } from '../script.ts';
import type { Runner } from './runner.ts';

/** With fewer passing runs, many a line is missed by all of them through chance. */
const TELLING_PASSES = 3;

/** Where it crashed; the likeliest by coverage; what printed the first difference; and the next by coverage. */
export async function suspectLines(
  { linesAt }: Instruments,
  runner: Runner,
  failed: Script,
  passed: Script[],
  alsoFailed: Script[],
  difference?: OutputPlace,
): Promise<SourceLine[]> {
  const { trace, stdout } = await runner.resultOf(failed);
  const blocksOf = async (script: Script): Promise<Set<string>> =>
    new Set(addressesIn((await runner.resultOf(script)).trace, 'blocks'));
  const failing = await Promise.all([failed, ...alsoFailed].map(blocksOf));
  const blocks = singledOut(addressesIn(trace, 'blocks'), failing, await Promise.all(passed.map(blocksOf)));
  const index = difference && indexOf(difference, stdout);
  const printing = index === undefined ? [] : await runner.stackAtOutput(failed, index);
  const crashing = addressesIn(trace, 'stack');

  // All at once, since each look-up of new addresses starts a process.
  await linesAt([...blocks, ...printing, ...crashing]);
  const [likeliest, ...others] = (await linesAt(blocks)).filter((line) => line && /\w/.test(line.code));
  const innermost = async (stack: string[]): Promise<SourceLine | undefined> => (await linesAt(stack)).find(Boolean);
  const shown: SourceLine[] = [];
  const printer = await innermost(printing);
  const leading = passed.length >= TELLING_PASSES ? [likeliest, printer] : [printer, likeliest];
  for (const line of [await innermost(crashing), ...leading, ...others])
    if (line && !shown.some((other) => isBeside(line, other))) shown.push(line);
  return shown.slice(0, MOST_LINES);
}

/** By Ochiai's measure, those first that failing runs reach and passing ones seldom do. None that every passing run reaches. */
function singledOut(blocks: string[], failing: Set<string>[], passing: Set<string>[]): string[] {
  const counts = blocks.map((block) => {
    const reaching = (runs: Set<string>[]): number => sumBy(runs, (run) => Number(run.has(block)));
    return { block, failed: reaching(failing), passed: reaching(passing) };
  });
  const telling = counts.filter(({ passed }) => passed < passing.length);
  return sortBy(telling, [({ failed, passed }) => -failed / Math.sqrt(failed + passed)]).map(({ block }) => block);
}

/** The index of the first byte that differs; or of the last, where the output ends too soon. */
function indexOf({ line, before, differing, after }: OutputPlace, output: Buffer): number | undefined {
  let start = 0;
  for (let passed = 1; passed < line; passed++) start = output.indexOf('\n', start) + 1 || output.length;
  const end = output.indexOf('\n', start) + 1 || output.length;
  // The place leaves out the line's prompts, and both ends of a long line.
  const [agreed, rest] = [before.replace(/^…/, ''), (differing + after).replace(/….*/s, '')];
  const from = output.subarray(0, end).lastIndexOf(agreed + rest);
  return from < start || output.length === 0
    ? undefined
    : Math.min(from + Buffer.byteLength(agreed), output.length - 1);
}
