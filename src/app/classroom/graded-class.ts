import type { Assignment } from '../../core/assignment.ts';
import type { Ledger } from './ledger/ledger.ts';
import type { Settings } from './ledger/settings.ts';
import type { Authors } from './match-roster.ts';
import type { Row } from './tables.ts';

/** A class once every student's page is written: what the files that come last are made from. */
export interface GradedClass {
  ledger: Ledger;
  settings: Settings;
  assignment: Assignment;
  rows: Row[];
  /** By slug. Empty without a gradebook. */
  authors: Map<string, Authors>;
}
