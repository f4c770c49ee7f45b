import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../../api/errors.ts';
import { decodeLines } from '../../../host/decode.ts';
import { writeWhole } from '../../../host/files.ts';
import { hintsFolder } from '../../classroom/staff-files.ts';
import type { Change } from '../changes.ts';
import type { Moment } from '../live-results.ts';
import { checkHints } from '../play/hints.ts';
import { studentIn } from '../student-view.ts';
import { refuseIfChanged } from './overwriting.ts';
import { log, type Signature } from './signing.ts';

/** An empty text removes the file. Gives the change that undoes it. */
export function saveHints(
  moment: Moment,
  slug: string,
  { text, over }: Change & { kind: 'hints' },
  signature: Signature,
): Change | undefined {
  const { record } = studentIn(moment, slug);
  const known = moment.said.hints.get(slug);
  const was = known ? decodeLines(readFileSync(known)).trimEnd() : '';
  const now = text.trimEnd();
  if (now === was) return undefined;
  refuseIfChanged('The hint file', over, was);
  const problems = now ? checkHints(now, moment.plan.assignment) : [];
  if (problems.length > 0) throw new UsageError(problems.join('\n'));
  const path = known ?? join(hintsFolder(moment.folder, moment.settings), `${slug}.yaml`);
  if (now) writeWhole(path, `${now}\n`);
  else rmSync(path);
  log(moment, signature, [{ student: record.name, what: 'hints', was, now }]);
  return { kind: 'hints', text: was, over: now };
}
