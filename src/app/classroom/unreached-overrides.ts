import { listed } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import type { Store } from './ledger/store.ts';
import type { Row } from './tables.ts';

/** An override stands in for the whole score, so a waiver adds nothing to it. Names those who may lose by that. */
export function unreachedOverrides(store: Store, rows: Row[], { waive }: Assignment): string[] {
  if (waive.length === 0) return [];
  const records = new Map(store.records.map((record) => [record.slug, record]));
  const wouldGain = ({ slug }: Row): boolean => {
    const record = records.get(slug);
    const machine = record && store.readReport(record);
    return machine?.rules.some(({ id, points, maxPoints }) => waive.includes(id) && points < maxPoints) ?? true;
  };
  const names = rows
    .filter((row) => row.override && row.score !== row.maxScore && wouldGain(row))
    .map(({ name }) => name);
  return names.length > 0
    ? [
        `The waiver of ${listed(waive)} does not affect an override, which replaces the whole score. Check that these students' overrides include the waived points: ${names.join('; ')}`,
      ]
    : [];
}
