import { h } from 'preact';
import type { Assignment } from '../../core/assignment.ts';
import { page } from '../report/html/page.ts';
import { ClassReport } from './page/class-report.tsx';
import type { Row } from './tables.ts';

export function renderClassPage(rows: Row[], assignment: Assignment): string {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const byName = rows.toSorted((a, b) => compare(a.name, b.name));
  return page(`${assignment.title}: class results`, h(ClassReport, { rows: byName, assignment }), 'class');
}
