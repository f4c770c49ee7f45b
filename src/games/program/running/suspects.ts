import { sortBy } from 'es-toolkit';
import type { SourceLine } from '../../../api/source.ts';
import { isBeside, MOST_LINES } from '../../../kit/cpp/edits/lines.ts';
import type { Instruments } from '../../../kit/runs/prepared.ts';
import { addressesIn } from '../../../kit/runs/trace.ts';
import type { Script } from '../script.ts';

/**
 * Where it crashed, and then the blocks that failing runs reach and passing ones seldom do, by Ochiai's measure. A block
 * that every passing run reaches too is not singled out.
 */
export async function suspectLines(
  { linesAt }: Instruments,
  traceOf: (script: Script) => Promise<Buffer>,
  failed: Script,
  passed: Script[],
  alsoFailed: Script[],
): Promise<SourceLine[]> {
  const blocksOf = async (script: Script): Promise<Set<string>> =>
    new Set(addressesIn(await traceOf(script), 'blocks'));
  const own = await blocksOf(failed);
  const passing = await Promise.all(passed.map(blocksOf));
  const failing = [own, ...(await Promise.all(alsoFailed.map(blocksOf)))];
  const reaching = (runs: Set<string>[], block: string): number => runs.filter((run) => run.has(block)).length;
  const suspicion = (block: string): number =>
    reaching(failing, block) / Math.sqrt(reaching(failing, block) + reaching(passing, block));
  const singledOut = [...own].filter((block) => reaching(passing, block) < passing.length);
  const ranked = sortBy(
    singledOut.map((block) => ({ block, suspicion: suspicion(block) })),
    [(one) => -one.suspicion],
  ).map(({ block }) => block);

  const crash = (await linesAt(addressesIn(await traceOf(failed), 'stack'))).find(Boolean);
  const lines = [crash, ...(await linesAt(ranked))].flatMap((line) => (line && /\w/.test(line.code) ? [line] : []));
  const shown: SourceLine[] = [];
  for (const line of lines) if (!shown.some((other) => isBeside(line, other))) shown.push(line);
  return shown.slice(0, MOST_LINES);
}
