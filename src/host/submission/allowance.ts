import { SubmissionError } from '../../api/errors.ts';
import type { UnpackLimits } from '../../api/limits.ts';

/** One budget for a whole submission, zips inside zips included. Each file is paid for before it is read. */
export interface Allowance {
  spend(bytes: number): void;
}

export function createAllowance(name: string, limits: UnpackLimits): Allowance {
  let [files, size] = [0, 0];
  return {
    spend(bytes) {
      files += 1;
      size += bytes;
      if (files > limits.files)
        throw new SubmissionError(`${name} was refused: it holds more than the limit of ${limits.files} files.`);
      if (size > limits.sizeMb * 2 ** 20) {
        throw new SubmissionError(
          `${name} was refused: it is too large, over the limit of ${limits.sizeMb} MB unpacked.`,
        );
      }
    },
  };
}
