import { uniq } from 'es-toolkit';
import type { Question } from '../../../api/findings.ts';
import { listed } from '../../../api/words.ts';
import { currentHandIn, type StudentRecord } from '../ledger/record.ts';
import type { StaffDecisions } from './decisions.ts';

interface Tied {
  column: string;
  /** The same for as long as staff say the same. */
  word: string;
}

export const WORKSHEET = 'worksheet';

/** What staff decide by looking at a submission. Marks by hand are not among them: an oral outlasts a resubmission. */
export function decisionWords({ override, verdicts = {}, acceptance, use }: StaffDecisions): Tied[] {
  return [
    ...(override ? [tied('override', override.score, override.reason)] : []),
    ...Object.entries(verdicts).map(([rule, passes]) => tied('verdicts', rule, passes)),
    ...(acceptance ? [tied('accept', acceptance)] : []),
    ...(use ? [tied('use', use.text)] : []),
  ];
}

/**
 * Ties each new word to a hand-in, and gives the columns whose words are about another than the present one. Staff
 * write about the hand-in that the last run showed, also when a newer one arrives in the same run as their words.
 */
export function staleColumns(record: StudentRecord, decisions: StaffDecisions, worksheet: string[]): string[] {
  const handIn = currentHandIn(record);
  if (!handIn) return [];
  const present = handIn.hash;
  const shown = record.shown ?? present;
  const decided = decisionWords(decisions);
  const { submitted } = decisions;
  const times = submitted
    ? [tied('submitted', submitted.toFormat('yyyy-MM-dd HH:mm:ss'))]
    : worksheet.map((said) => tied(WORKSHEET, said));
  // Nobody has to look up the time of work that was not late, and a new worksheet comes with the new download.
  const hasTurnedLate =
    handIn.isMarkedLate && record.handIns.findLast(({ hash }) => hash === shown)?.isMarkedLate === false;
  for (const { word } of decided) record.ties[word] ??= shown;
  for (const { word } of times) record.ties[word] ??= submitted && !hasTurnedLate ? shown : present;

  const isFresh = (column: string): boolean =>
    decided.some((own) => own.column === column && record.ties[own.word] === present);
  if (isFresh('accept')) return [];
  const stale = uniq(
    [...decided, ...times].flatMap(({ column, word }) => (record.ties[word] === present ? [] : column)),
  );
  // A new override leaves nothing for an older verdict or acceptance to decide.
  return isFresh('override') ? stale.filter((column) => column !== 'accept' && column !== 'verdicts') : stale;
}

export function staleQuestions(stale: string[]): Question[] {
  const columns = stale.filter((column) => column !== WORKSHEET);
  const names = listed(
    columns.map((column) => (column === 'override' || column === 'verdicts' ? column : `"${column}"`)),
  );
  const verb = columns.length > 1 || columns[0] === 'verdicts' ? 'were' : 'was';
  const texts = [
    columns.length > 0 &&
      `The submission has changed since its ${names} ${verb} entered. Change or remove what no longer holds, or confirm it with a new "yes …" under accept.`,
    stale.includes(WORKSHEET) &&
      'The submission is newer than the worksheet, which says when the earlier one came. Export the worksheet again.',
  ];
  return texts.flatMap((text) => (text ? [{ kind: 'stale-decision', text }] : []));
}

function tied(column: string, ...values: unknown[]): Tied {
  return { column, word: JSON.stringify([column, ...values]) };
}
