import { sumBy } from 'es-toolkit';
import { CompileError } from '../../api/errors.ts';
import type { Fix } from '../../api/source.ts';
import type { Submission } from '../../api/submission.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { withFixIts } from '../../kit/cpp/fix-its.ts';

/** A compiler often sees the next error only once the one before it is gone. */
const MOST_ROUNDS = 4;

/** What source that does not compile would score with the compiler's own suggestions. It is advice, and changes no grade. */
export async function scoreIfMended(
  submission: Submission,
  failure: unknown,
  examine: (submission: Submission) => Promise<Report>,
): Promise<Report['ifMended']> {
  if (submission.kind !== 'source') return undefined;
  const fixes: Fix[] = [];
  let [{ files }, error] = [submission, failure];
  for (let round = 0; round < MOST_ROUNDS && error instanceof CompileError; round++) {
    const mended = withFixIts(files, error.fixIts);
    if (mended.fixes.length === 0) return undefined;
    fixes.push(...mended.fixes);
    files = mended.files;
    try {
      const { score, rules } = await examine({ ...submission, files });
      return { score: score ?? 0, pendingPoints: sumBy(rules, (rule) => rule.pendingPoints), fixes };
    } catch (next) {
      error = next;
    }
  }
  return undefined;
}
