import { attempt } from 'es-toolkit';
import { UsageError } from '../../api/errors.ts';
import type { Settings } from './ledger/settings.ts';
import { type Roster, readRoster } from './roster.ts';

/** Canvas and Blackboard end a column's title with its number, which outlasts a change of name. */
const COLUMN_NUMBER = /(\d+)\)?$/;

/** Unless `stated` names another, the grades go in the column that they went in before, and in no other. */
export function rosterOf({ gradebook, column, encoding }: Settings, stated: string | undefined): Roster | undefined {
  if (!gradebook && stated) throw new UsageError('--column needs --gradebook');
  if (!gradebook) return undefined;
  if (stated || !column) return readRoster(gradebook, { column, encoding });
  const [error, same] = attempt<Roster, Error>(() => readRoster(gradebook, { column, encoding }));
  if (!error) return same;
  if (!(error instanceof UsageError)) throw error;
  const numberOf = (title: string): string | undefined => COLUMN_NUMBER.exec(title)?.[1];
  const [, renamed] = attempt(() => readRoster(gradebook, { column: numberOf(column) ?? column, encoding }));
  if (renamed && numberOf(renamed.title) === numberOf(column)) return renamed;
  throw new UsageError(`${error.message}\nThese results went into "${column}" before. Another column needs --column.`);
}
