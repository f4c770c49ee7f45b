import { type Check, isFailure } from '../../../../api/findings.ts';
import type { Report } from '../../../../core/marking/report-fields.ts';

/** The checks that a page shows as failures. */
export function failedChecksOf({ checks }: Report): Check[] {
  return checks.filter((check) => check.scored && isFailure(check));
}
