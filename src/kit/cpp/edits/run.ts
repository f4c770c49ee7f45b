import { describeEnding } from '../../../api/ending.ts';
import { GraderError } from '../../../api/errors.ts';
import { fairStart } from '../fair-start.ts';
import { type BuildSite, runtimeOf } from '../site.ts';

/** The arena sees overflows on the heap; these traps see those inside a struct, and a missing return. */
export const EDIT_FLAGS = [
  '-w',
  '-g0',
  '-Wno-narrowing',
  '-fsanitize=bounds,return',
  '-fsanitize-undefined-trap-on-error',
];

/** The exit status of native/edit-search.c when the machine fails it. */
const MACHINE_TROUBLE = 70;

/** Whether the compiler's messages name one of the pieces that instrument.ts put in. */
export function isAboutEdits(messages: string): boolean {
  return /^grade-/m.test(messages);
}

/** Runs a program that was built on the edit search. Its budget ends it; the site's limits are only a backstop. */
export async function runEditSearch(
  site: BuildSite,
  path: string,
  env: Record<string, string>,
  input: string,
): Promise<string> {
  const { launcher, limits } = site;
  const launch = { command: [path], readable: [path, ...runtimeOf(site)], env, limits };
  const { ending, stdout } = await fairStart(
    { launcher, launch },
    () => launcher.launch({ ...launch, input }),
    (result) => (result.ending.kind === 'exit' && result.ending.code === MACHINE_TROUBLE ? result : undefined),
  );
  if (ending.kind === 'limit' && ending.limit === 'wall')
    throw new GraderError(`the search for edits ${describeEnding(ending, limits)}`);
  return stdout.toString('latin1');
}
