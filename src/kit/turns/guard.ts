import { createContext, Script } from 'node:vm';
import { GraderError, messageOf } from '../../api/errors.ts';

/** Far beyond any honest game. Node cannot even take Ctrl-C while a loop holds it. */
const MOST_MS = 10_000;

let runner: { script: Script; context: { action?: () => unknown } } | undefined;

/** Runs the course's code. Whatever goes wrong in it is named as the game's, and is never a student's fault. */
export function guarded<Result>(gameName: string, action: () => Result): Result {
  runner ??= { script: new Script('action()'), context: createContext({}) };
  runner.context.action = action;
  try {
    return runner.script.runInContext(runner.context, { timeout: MOST_MS, displayErrors: false });
  } catch (error) {
    if (error instanceof GraderError) throw error;
    const { code, stack = '' }: { code?: string; stack?: string } = Object(error);
    if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT')
      throw new GraderError(
        `${gameName}: the game's own code ran for ${MOST_MS / 1000} s; look for a loop that never ends`,
      );
    const place = /^ +(at .*)/m.exec(stack)?.[1];
    throw new GraderError(`${gameName}: the game's own code failed: ${messageOf(error)}${place ? `\n  ${place}` : ''}`);
  }
}
