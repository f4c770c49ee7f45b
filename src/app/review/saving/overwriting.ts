import { UsageError } from '../../../api/errors.ts';
import { foldName } from '../../classroom/same-name.ts';

/** A spreadsheet, or another tab, may have written there since the page read it. */
export function refuseIfChanged(what: string, seen: string | undefined, present: string): void {
  if (seen === undefined || foldName(seen) === foldName(present)) return;
  throw new UsageError(`${what} has been ${present ? `changed to "${present}"` : 'removed'} meanwhile.`);
}
