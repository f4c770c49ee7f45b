import { uniq } from 'es-toolkit';
import type { Question } from '../../../api/findings.ts';
import { listed } from '../../../api/words.ts';
import { currentHandIn, type StudentRecord, UNKNOWN_HAND_IN } from '../ledger/record.ts';
import { foldName } from '../same-name.ts';
import { handInNumber, type StaffDecisions } from './decisions.ts';

interface Tied {
  column: string;
  /** The same for as long as staff say the same, though a spreadsheet may change its case or drop its seconds. */
  word: string;
}

/** What staff decide by looking at a submission. Marks by hand are not among them: an oral outlasts a resubmission. */
export function decisionWords({ override, verdicts = {}, acceptance, use }: StaffDecisions): Tied[] {
  return [
    ...(override ? [tied('override', override.score, foldName(override.reason))] : []),
    ...Object.entries(verdicts).map(([rule, passes]) => tied('verdicts', rule, passes)),
    ...(acceptance ? [tied('accept', foldName(acceptance))] : []),
    ...(use ? [tied('use', use.text)] : []),
  ];
}

/**
 * Ties each new word to a hand-in, and gives the columns whose words are about another than the present one. Staff
 * write about the hand-in that the last run showed, also when a newer one arrives in the same run as their words.
 */
export function staleColumns(record: StudentRecord, decisions: StaffDecisions, isFirstRun: boolean): string[] {
  const handIn = currentHandIn(record);
  if (!handIn) return [];
  const { shown, ties, handIns } = record;
  const present = handIn.hash;
  const { submitted, use } = decisions;
  // A time has to be that of the work that is graded.
  const timed = handIns[(handInNumber(use) ?? 0) - 1]?.hash;
  const words = [
    ...decisionWords(decisions),
    ...(submitted ? [tied('submitted', submitted.toFormat('yyyy-MM-dd HH:mm'))] : []),
  ];
  // Nobody looks up the time of work that was not late.
  const hasTurnedLate = handIn.isMarkedLate && handIns.findLast(({ hash }) => hash === shown)?.isMarkedLate === false;
  const subjectOf = (column: string): string => {
    if (column === 'submitted' && (timed || hasTurnedLate)) return timed ?? present;
    // A zero for handing nothing in must not pass to work that comes later.
    return shown ?? (isFirstRun || column === 'submitted' || column === 'use' ? present : UNKNOWN_HAND_IN);
  };
  for (const { column, word } of words) ties[word] ??= subjectOf(column);

  const isStale = ({ column, word }: Tied): boolean => ties[word] !== ((column === 'submitted' && timed) || present);
  const isFresh = (column: string): boolean => words.some((own) => own.column === column && !isStale(own));
  if (isFresh('accept')) return [];
  const stale = uniq(words.filter(isStale).map(({ column }) => column));
  // A new override leaves nothing for an older verdict or acceptance to decide.
  return isFresh('override') ? stale.filter((column) => column !== 'accept' && column !== 'verdicts') : stale;
}

/** Which version or copy of the present hand-in was last graded. Empty for the hand-in as it is. */
export function choiceOf(record: StudentRecord): string {
  const { submission, choice = '' } = record.inputs ?? {};
  return submission === currentHandIn(record)?.hash ? foldName(choice) : (submission ?? '');
}

/** The same tie to what `use` chose: a verdict on one version says nothing of another. */
export function columnsOnOtherChoice(record: StudentRecord, decisions: StaffDecisions): string[] {
  const choice = choiceOf(record);
  const others = decisionWords({ ...decisions, use: undefined }).filter(({ word }) => {
    record.ties[`choice ${word}`] ??= record.shownChoice ?? choice;
    return record.ties[`choice ${word}`] !== choice;
  });
  const columns = uniq(others.map(({ column }) => column));
  return decisions.acceptance && !columns.includes('accept') ? [] : columns;
}

export function staleQuestions(stale: string[]): Question[] {
  if (stale.length === 0) return [];
  const names = listed(stale.map((column) => (['override', 'verdicts'].includes(column) ? column : `"${column}"`)));
  const verb = stale.length > 1 || stale[0] === 'verdicts' ? 'were' : 'was';
  const text = `The submission has changed since its ${names} ${verb} entered. Change or remove what no longer holds, or confirm it with a new "yes …" under accept.`;
  return [{ kind: 'stale-decision', text }];
}

function tied(column: string, ...values: unknown[]): Tied {
  return { column, word: JSON.stringify([column, ...values]) };
}
