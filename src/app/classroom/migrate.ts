import { PENDING_POINTS, reviewFields } from '../../core/marking/report.ts';
import type { Report } from '../../core/marking/report-fields.ts';

type Stored = Pick<Report, 'review' | 'questions' | 'problem' | 'problemKind'>;

/** Release ab2bc89 stored only sentences. These are its wordings, which can no longer change. */
const RELEASED_QUESTIONS: [kind: string, wording: RegExp][] = [
  [PENDING_POINTS, / pending, because /],
  ['unexplained-loss', / lost with no diagnosis\./],
  ['unplayed', / went unplayed\.$/],
];
const RELEASED_COMPILE_PROBLEM = /^.* does not (compile|link)[:.]$/m;

/** A stored report or summary, with the kinds that it lacks. */
export function withKinds<Content extends Stored>(stored: Content): Content {
  const kindOf = (text: string): string => RELEASED_QUESTIONS.find(([, wording]) => wording.test(text))?.[0] ?? 'other';
  return {
    ...stored,
    ...reviewFields(stored.questions ?? stored.review.map((text) => ({ kind: kindOf(text), text }))),
    problemKind: stored.problemKind ?? (RELEASED_COMPILE_PROBLEM.test(stored.problem ?? '') ? 'compile' : undefined),
  };
}
