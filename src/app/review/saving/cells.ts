// What each key on the page means for the cells of a marker's row.
import { difference, union, uniq, xor } from 'es-toolkit';
import { UsageError } from '../../../api/errors.ts';
import type { Assignment } from '../../../core/assignment.ts';
import type { Report } from '../../../core/marking/report-fields.ts';
import { marksOf } from '../../classroom/marks/columns.ts';
import { REASONED, verdictItems } from '../../classroom/marks/decisions.ts';
import { type Entry, tokensIn } from '../../classroom/marks/entries.ts';
import { type Items, itemIdsIn, usualStart } from '../../classroom/marks/items.ts';
import type { Word } from '../../classroom/marks/rows.ts';
import { foldName } from '../../classroom/same-name.ts';
import type { Change } from '../changes.ts';
import { isOnlyTimeInDoubt } from '../doubts.ts';
import { makingOf } from '../student-view.ts';

export type Cells = Record<string, string>;
export type RowChange = Exclude<Change, { kind: 'line' | 'hints' }>;

export interface RowContext {
  assignment: Assignment;
  report: Report;
  items: Items;
  entries: Entry[];
  isMine(word: Word): boolean;
  idleVerdicts(): string[];
  /** The marker's own cell. */
  own(column: string): string;
  when: string;
}

export function cellsFor(change: RowChange, context: RowContext): Cells {
  const { report } = context;
  const unmarked = report.manual.filter(({ points }) => points === null);
  switch (change.kind) {
    case 'cells':
      return change.cells;
    case 'start':
      if (!change.start.trim()) return withdrawn([change.mark], context);
      return markCells(change.mark, { ...making(change.mark, context), start: change.start }, context);
    case 'toggle':
      return toggled(change.item, context);
    case 'suggested':
      return marksAt(unmarked, ({ suggested }) => suggested, 'No mark that is still to be given has a suggestion.');
    case 'full':
      return marksAt(
        unmarked,
        ({ isExtra, maxPoints }) => (isExtra ? null : maxPoints),
        'No mark is still to be given.',
      );
    case 'verdict':
      return verdictCells(change, context);
    case 'accept':
      if (
        report.rules.some(({ standing }) => standing === 'pending') &&
        report.status === 'needs-review' &&
        !report.override
      )
        throw new UsageError('Pass or fail the pending rules first.');
      if (isOnlyTimeInDoubt(report))
        throw new UsageError('That does not settle when it was handed in. Press d to give the time.');
      // A yes that the row has not had before also confirms what was decided on an earlier hand-in.
      return { ...withoutIdleVerdicts(context), accept: `yes, ${context.when}` };
    case 'overrule': {
      const tokens = change.tokens.flatMap(tokensIn);
      const named = context.entries.filter(({ token }) => tokens.includes(token));
      return { overrules: change.isOverruled ? overruling(tokens, context) : restoring(named, context) };
    }
    case 'withdraw':
      return withdrawn(change.topics, context);
  }
}

function making(mark: string, { entries, isMine }: RowContext): ReturnType<typeof makingOf> {
  return makingOf(mark, entries, isMine);
}

function markCells(
  mark: string,
  { start, items: chosen }: ReturnType<typeof makingOf>,
  { own, items }: RowContext,
): Cells {
  const ofOtherMarks = itemIdsIn(own('items')).filter((id) => items.get(id)?.mark !== mark);
  return { items: [...ofOtherMarks, ...chosen].join('; '), [mark]: start };
}

/**
 * The start is written out, so that no later change to an item can move it. One that an item may have set goes with the
 * last item, or a slip of the finger would leave a mark that nobody gave.
 */
function toggled(id: string, context: RowContext): Cells {
  const item = context.items.get(id);
  if (!item) throw new UsageError('That item is gone.');
  const { start, items } = making(item.mark, context);
  const made = { start: start || String(usualStart(item.mark, [item], context.assignment)), items: xor(items, [id]) };
  const isAlone = context.entries.every(({ column, word }) => column !== item.mark || context.isMine(word));
  const isUsual = [0, marksOf(context.assignment)[item.mark]].includes(Number(made.start));
  return markCells(item.mark, made.items.length === 0 && isAlone && isUsual ? { ...made, start: '' } : made, context);
}

function marksAt(
  marks: Report['manual'],
  pointsOf: (mark: Report['manual'][number]) => number | null,
  ifNone: string,
): Cells {
  const cells = marks.flatMap((mark) => (pointsOf(mark) === null ? [] : [[mark.id, String(pointsOf(mark))]]));
  if (cells.length === 0) throw new UsageError(ifNone);
  return Object.fromEntries(cells);
}

function verdictCells({ rules, passes }: Change & { kind: 'verdict' }, { report, own }: RowContext): Cells {
  const pending = uniq(report.rules.flatMap(({ id, standing }) => (standing === 'pending' ? id : [])));
  const decided = rules === 'first' ? pending.slice(0, 1) : rules === 'all' ? pending : rules;
  if (decided.length === 0) throw new UsageError('No rule is pending.');
  const added = decided.map((rule) => `${rule}=${passes ? 'pass' : 'fail'}`);
  return { verdicts: [...verdictsBesides(decided, own('verdicts')), ...added].join('; ') };
}

/** A regrade has settled their rules, and the grade waits until they are gone. */
function withoutIdleVerdicts(context: RowContext): Cells {
  const idle = context.idleVerdicts().map(foldName);
  const entries = context.entries.filter(({ column, claim }) => column === 'verdicts' && idle.includes(claim));
  const others = entries.flatMap(({ word, token }) => (context.isMine(word) ? [] : token));
  const rules = entries.flatMap(({ claim }) => verdictItems(claim)).map(({ name }) => name);
  if (entries.length === 0) return {};
  return {
    verdicts: verdictsBesides(rules, context.own('verdicts')).join('; '),
    overrules: overruling(others, context),
  };
}

function overruling(tokens: string[], { own }: RowContext): string {
  return union(tokensIn(own('overrules')), tokens).join('; ');
}

function restoring(entries: Entry[], { own }: RowContext): string {
  const tokens = entries.flatMap(({ token, claim }) => [token, claim]);
  return difference(tokensIn(own('overrules')), tokens).join('; ');
}

function verdictsBesides(rules: string[], cell: string): string[] {
  const folded = rules.map(foldName);
  return verdictItems(cell).flatMap(({ item, name }) => (folded.includes(foldName(name || item)) ? [] : item));
}

/** With an entry go its items, what it overruled, and a reason that is then for nothing. */
function withdrawn(topics: string[], context: RowContext): Cells {
  const { entries, isMine, items, own } = context;
  const onTopics = entries.filter(({ topic }) => topics.includes(topic));
  const mine = onTopics.filter(({ word }) => isMine(word));
  const columns = mine.map(({ column }) => column);
  const rules = mine.flatMap(({ column, word }) => (column === 'verdicts' ? verdictItems(word.text) : []));
  const cells: Cells = {
    ...Object.fromEntries(columns.map((column) => [column, ''])),
    verdicts: verdictsBesides(
      rules.map(({ name, item }) => name || item),
      own('verdicts'),
    ).join('; '),
    items: itemIdsIn(own('items'))
      .filter((id) => !columns.includes(items.get(id)?.mark ?? ''))
      .join('; '),
    overrules: restoring(onTopics, context),
  };
  const left = REASONED.filter((column) => cells[column] ?? own(column));
  const needsIt = (column: string): boolean => column === 'override' || column === 'adjust';
  const isReasonSpent = left.length === 0 || (columns.some(needsIt) && !left.some(needsIt));
  return isReasonSpent ? { ...cells, reason: '' } : cells;
}
