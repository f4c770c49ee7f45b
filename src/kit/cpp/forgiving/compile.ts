import { join } from 'node:path';
import { runCompiler, type ToolResult } from '../compile.ts';
import { errorsIn, missingHeaderIn } from '../diagnostics.ts';
import { isAboutEdits } from '../edits/run.ts';
import { type BuildSite, SOURCES } from '../site.ts';
import { codeOnly } from '../source-text.ts';
import { callsWindowsShell, windowsMainIn } from './habits.ts';
import { flagsFor, type Leniency, notesOn } from './leniency.ts';
import { possibleRemedies, type Subject, sureRemedy } from './remedies.ts';
import { USUAL_STANDARD } from './standard.ts';

export interface UnitTask extends Subject {
  dialect: 'c++' | 'gnu++';
  flags: string[];
  object: string;
  /** A quicker way to run the first compile. If it fails, the ordinary way decides. */
  shortcut?(flags: string[]): Promise<ToolResult | undefined>;
}

export interface CompiledUnit extends ToolResult {
  /** Beside the task's own, the flags that compile it again, its path included. */
  flags: string[];
  notes: string[];
}

interface Attempt {
  leniency: Leniency;
  result: ToolResult;
  flags: string[];
}

const MOST_COMPILES = 12;
const ONLY_CPP = /#\s*include\s*<[a-z_]+>|\busing\s+namespace\b|\w::\w|\bclass\s+\w+\s*[:{]|\bnew\s+\w+\s*[[(;*]/;

/**
 * Compiles one of a student's files, which lies in the site with all that it includes. What only their own machine
 * accepts is forgiven once the compiler has refused it, so ordinary code is compiled once. A failure has the errors that
 * no leniency removes.
 */
export async function compileForgivingly(site: BuildSite, task: UnitTask): Promise<CompiledUnit> {
  const { file, files, object } = task;
  const tried = new Set<string>();
  const attempt = async (leniency: Leniency): Promise<Attempt> => {
    const flags = [...flagsFor(site, files, leniency, task.dialect), '-c', join(site.folder, SOURCES, file.path)];
    const all = [...task.flags, ...flags];
    const quick = tried.size === 0 && flags.includes('c++') ? await task.shortcut?.(all) : undefined;
    tried.add(JSON.stringify(leniency));
    return { leniency, flags, result: quick?.ok ? quick : await runCompiler(site, all, object) };
  };
  const isWorthTrying = (leniency: Leniency): boolean =>
    tried.size < MOST_COMPILES && !tried.has(JSON.stringify(leniency));

  const improved = async (best: Attempt): Promise<Attempt | undefined> => {
    const { ok, messages } = best.result;
    // C only warns of a function that it does not know.
    const sure = !ok || best.leniency.language === 'c' ? sureRemedy(best.leniency, messages, task) : undefined;
    if (sure && isWorthTrying(sure)) return attempt(sure);
    if (ok || isAboutEdits(errorsIn(messages)[0]?.whole ?? '')) return undefined;
    for (const leniency of possibleRemedies(best.leniency, messages, task)) {
      const other = isWorthTrying(leniency) ? await attempt(leniency) : undefined;
      if (other && faultsOf(other.result) < faultsOf(best.result)) return other;
    }
    return undefined;
  };

  let best = await attempt(firstLeniency(task));
  for (let next = await improved(best); next; next = await improved(best)) best = next;
  return { ...best.result, flags: best.flags, notes: notesOn(file, best.leniency, task.asked) };
}

/** An older standard waits until the usual one has failed: most build files ask for it only by default. */
function firstLeniency({ file, files, asked }: Subject): Leniency {
  const isC = file.path.endsWith('.c') && !files.some(({ bytes }) => ONLY_CPP.test(codeOnly(bytes.toString('latin1'))));
  const main = windowsMainIn(file);
  return {
    language: isC ? 'c' : 'c++',
    standard: Math.max(asked?.year ?? 0, USUAL_STANDARD),
    foreignHeaders: [],
    foreignNames: [...(main ? [main] : []), ...(files.some(callsWindowsShell) ? ['system'] : [])],
    takenNames: [],
    laxities: [],
  };
}

/** A compiler that stopped early, or would not start, has not counted them. */
function faultsOf({ ok, messages }: ToolResult): number {
  const errors = errorsIn(messages);
  const isCounted = missingHeaderIn(messages) === undefined && errors.some(({ line }) => line > 0);
  return ok ? 0 : isCounted ? errors.length : Number.POSITIVE_INFINITY;
}
