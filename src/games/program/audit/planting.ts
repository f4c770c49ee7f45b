// Runs the model with edits in it.
import { UsageError } from '../../../api/errors.ts';
import { isCompilable, isSource, type SubmittedFile } from '../../../api/submission.ts';
import { agrees, ifBuilt, type Oracle, withFiles, withoutOwnBuild } from '../fuzz/oracle.ts';
import type { Work } from '../running/prepare.ts';
import type { Run, Runnable } from '../running/runnable.ts';
import type { Script } from '../script.ts';
import { type Edit, editedText, editsIn } from './edits.ts';
import { refusedIn, SWITCH_FILE, type Switch, switchesFor, withSwitches } from './switches.ts';

export type RunEdited = (script: Script) => Promise<Run>;

export interface Planter {
  edits: Edit[];
  /** Whether two edits cannot be in at once. */
  clash(a: Edit, b: Edit): boolean;
  /** Nothing if the edited model does not build. */
  withEdits<Result>(edits: Edit[], use: (run: RunEdited) => Promise<Result>): Promise<Result | undefined>;
}

const MOST_COMPILES = 6;

export async function withPlanter<Result>(oracle: Oracle, use: (planter: Planter) => Promise<Result>): Promise<Result> {
  const { work } = oracle;
  const files = work.submission.kind === 'source' ? work.submission.files : [];
  const isStatusChecked = Boolean(work.assignment.settings.checkExitStatus);
  const isNative = files.some(({ path }) => isCompilable(path));
  const sources = isNative ? files.filter(({ path }) => isSource(path)) : files;
  const edits = sources
    .flatMap(editsIn)
    .filter((edit) => isStatusChecked || edit.kind !== 'number' || !isExitStatus(edit));
  if (edits.length === 0)
    throw new UsageError(
      'audit edits a model in C, C++, Python or JavaScript source, and found nothing to edit in this one',
    );
  if (!isNative) return use(rebuilding(work, files, edits));

  let switches = await switchesFor(edits, sources, isStatusChecked);
  for (let [site, compiles]: [Work | undefined, number] = [work, 0]; site && compiles < MOST_COMPILES; compiles++) {
    const copy = withFiles(
      site,
      files.map((file) => withSwitches(file, switches)),
    );
    const built = await ifBuilt(copy, async (runnable) =>
      (await isFaithful(runnable, oracle)) ? { result: await use(switching(runnable, switches)) } : undefined,
    );
    if ('result' in built && built.result) return built.result.result;
    const refused = 'refusal' in built ? refusedIn(built.refusal) : [];
    const next: Work | undefined = withoutOwnBuild(site);
    if (next || refused.length === 0) site = next;
    else switches = switches.filter(({ id }) => !refused.includes(id));
  }
  return use(rebuilding(work, files, switches));
}

function isExitStatus({ file, start }: Edit): boolean {
  return /\bexit(\(|Code\s*=)\s*-?$/.test(file.bytes.toString('latin1', Math.max(0, start - 20), start));
}

/** With no edit switched on, the copy has to be the model. */
async function isFaithful(runnable: Runnable, { work, examples }: Oracle): Promise<boolean> {
  const runs = await runnable.run(examples.map(({ script }) => script));
  return examples.every(({ outcome }, index) => agrees(work, outcome, runs[index] as Run));
}

function switching(runnable: Runnable, switches: Switch[]): Planter {
  return {
    edits: switches,
    clash: (a, b) => (a as Switch).host.node === (b as Switch).host.node,
    withEdits: (edits, use) => {
      const on = { [SWITCH_FILE]: (edits as Switch[]).map(({ id }) => id).join(' ') };
      return use((script) => runOne(runnable, { ...script, files: { ...script.files, ...on } }));
    },
  };
}

function rebuilding(work: Work, files: SubmittedFile[], all: Edit[]): Planter {
  return {
    edits: all,
    clash: (a, b) => a.file === b.file && a.start < b.end && b.start < a.end,
    async withEdits(edits, use) {
      const edited = files.map((file) => {
        const own = edits.filter((edit) => edit.file === file);
        return { ...file, bytes: Buffer.from(editedText(file, own), 'latin1') };
      });
      const built = await ifBuilt(withFiles(work, edited), (runnable) => use((script) => runOne(runnable, script)));
      return 'result' in built ? built.result : undefined;
    },
  };
}

async function runOne(runnable: Runnable, script: Script): Promise<Run> {
  return (await runnable.run([script]))[0] as Run;
}
