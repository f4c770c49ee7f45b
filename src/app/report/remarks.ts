// The lists at the end of a report, alike in the terminal and on the page.

import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import { isFailure } from '../../api/findings.ts';
import { listed } from '../../api/words.ts';
import type { Report } from '../../core/marking/report-fields.ts';

/** What a person has to decide, and each reason once. */
export function openQuestionsOf({ review, checks }: Report): string[] {
  const open = checks.filter(({ scored, verdict, message }) => scored && verdict === 'undetermined' && message);
  const reasons = [...group(open, ({ message }) => message)].map(
    ([message, alike]) => `${listed(uniq(alike.flatMap(({ rules }) => rules)))}: ${message}`,
  );
  return [...review, ...reasons];
}

export function notesOf({ notes, checks }: Report): string[] {
  const unscored = checks.filter((check) => !check.scored && isFailure(check));
  return [...notes, ...unscored.map(({ id, message }) => `Not scored: ${id}. ${message}`)];
}
