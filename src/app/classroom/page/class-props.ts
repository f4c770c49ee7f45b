import type { Assignment } from '../../../core/assignment.ts';
import type { Row } from '../tables.ts';

export interface ClassProps {
  rows: Row[];
  assignment: Assignment;
}
