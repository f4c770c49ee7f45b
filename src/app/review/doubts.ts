import { LATE_WITHOUT_TIME, questionsOf } from '../../core/marking/report.ts';
import type { Report } from '../../core/marking/report-fields.ts';

/** Accepting the grade would then settle nothing. */
export function isOnlyTimeInDoubt(report: Report): boolean {
  const questions = questionsOf(report);
  return report.problem === null && questions.length > 0 && questions.every(({ kind }) => kind === LATE_WITHOUT_TIME);
}
