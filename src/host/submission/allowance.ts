import { SubmissionError } from '../../api/errors.ts';
import type { UnpackLimits } from '../../api/limits.ts';

/** In multiples of the limits on what is kept. */
const LOOKED_THROUGH = { size: 20, entries: 40, possibleFiles: 4 };

/** One budget for a whole submission, archives inside archives included. Each file is paid for before it is read. */
export interface Allowance {
  limits: UnpackLimits;
  /** For a file that is needed. Refuses the submission if there is no room. */
  spend(bytes: number): void;
  /** For a file that may be of use, from a budget of its own. Says why not, if there is no room. */
  spare(bytes: number): string | undefined;
  /** For the memory that it takes to list an entry, before any is chosen. */
  list(isLitter: boolean): void;
  /** For the time that it takes to pass over bytes, as in a tarball, which has no index. */
  lookThrough(bytes: number): void;
}

export function createAllowance(name: string, limits: UnpackLimits): Allowance {
  const [needed, spare] = [createBudget(limits), createBudget(limits)];
  const looked = createBudget({
    sizeMb: limits.sizeMb * LOOKED_THROUGH.size,
    files: limits.files * LOOKED_THROUGH.entries,
  });
  const possible = createBudget({ sizeMb: 0, files: limits.files * LOOKED_THROUGH.possibleFiles });
  const refuseFor = (excess: string | undefined, counted: string): void => {
    if (excess) throw new SubmissionError(`${name} was refused: it is too large, ${excess} ${counted}.`);
  };
  return {
    limits,
    spend: (bytes) => refuseFor(needed(bytes, 1), 'unpacked'),
    spare: (bytes) => spare(bytes, 1),
    list: (isLitter) => refuseFor(looked(0, 1) ?? possible(0, isLitter ? 0 : 1), 'with all that would be skipped'),
    lookThrough: (bytes) => refuseFor(looked(bytes, 0), 'with all that would be skipped'),
  };
}

/** Takes the amount if it fits, and otherwise names the limit. */
function createBudget(limits: UnpackLimits): (bytes: number, files: number) => string | undefined {
  const used = { bytes: 0, files: 0 };
  return (bytes, files) => {
    if (used.files + files > limits.files) return `over the limit of ${limits.files} files`;
    if (used.bytes + bytes > limits.sizeMb * 2 ** 20) return `over the limit of ${limits.sizeMb} MB`;
    used.bytes += bytes;
    used.files += files;
    return undefined;
  };
}
