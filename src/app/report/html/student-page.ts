import { h } from 'preact';
import type { Report } from '../../../core/marking/report-fields.ts';
import { pageOfParts } from './page.ts';
import { failedChecksOf } from './parts/failed-checks.ts';
import { canStep } from './parts/replay.tsx';
import { StudentReport } from './parts/student-report.tsx';

export function renderStudentPage(report: Report): string {
  const hasReplay = failedChecksOf(report).some(({ evidence }) => canStep(evidence));
  return pageOfParts(
    `${report.submission}: ${report.title}`,
    h(StudentReport, { report }),
    hasReplay ? 'student' : undefined,
  );
}
