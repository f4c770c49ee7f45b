import * as z from 'zod';
import { PENDING_POINTS, reviewFields } from '../../../core/marking/report.ts';
import type { Report } from '../../../core/marking/report-fields.ts';
import type { Decisions } from '../../../core/marking/with-marks.ts';
import { decisionWords } from '../marks/ties.ts';
import { type Inputs, newRecord, type StudentRecord } from './record.ts';
import { jsonIn } from './sealed.ts';
import type { Summary } from './summary.ts';

type Stored = Pick<Report, 'review' | 'questions' | 'problem' | 'problemKind'>;

/** Release ab2bc89 stored only sentences. These are its wordings, which can no longer change. */
const RELEASED_QUESTIONS: [kind: string, wording: RegExp][] = [
  [PENDING_POINTS, / pending, because /],
  ['unexplained-loss', / lost with no diagnosis\./],
  ['unplayed', / went unplayed\.$/],
];
const RELEASED_COMPILE_PROBLEM = /^.* does not (compile|link)[:.]$/m;

const HAS_REVIEW = z.looseObject({ status: z.string(), review: z.array(z.string()) });
const UNSEALED_REPORT = HAS_REVIEW.extend({ rules: z.array(z.unknown()), checks: z.array(z.unknown()) });
const VERSION_1_RECORD = z.object({
  formatVersion: z.literal(1),
  key: z.string(),
  slug: z.string(),
  name: z.string(),
  id: z.string(),
  isMarkedLate: z.boolean(),
  inputs: z.record(z.string(), z.string()).optional(),
  history: z.array(
    z.object({ at: z.string(), score: z.number().nullable(), status: z.string(), because: z.array(z.string()) }),
  ),
  failure: z.string().optional(),
  decided: z.object({ decisions: z.string(), submission: z.string() }).optional(),
  published: z.object({ summary: HAS_REVIEW.extend({ manual: z.record(z.string(), z.unknown()) }) }).optional(),
});

/** A record of format version 1, which kept no files and tied all of a student's decisions to one submission. */
export function migrateRecord(stored: unknown): StudentRecord | undefined {
  const { data } = VERSION_1_RECORD.safeParse(stored);
  if (!data) return undefined;
  const { key, slug, name, id, isMarkedLate, history, failure, decided } = data;
  const inputs = data.inputs as Inputs | undefined;
  const summary = data.published && withKinds(data.published.summary as unknown as Summary);
  const words = decisionWords(releasedDecisions(decided?.decisions));
  const isMarked =
    words.length > 0 || Boolean(summary?.late) || Object.values(summary?.manual ?? {}).some((mark) => mark !== null);
  return {
    ...newRecord({ key, name, id, slug }),
    handIns: inputs ? [{ hash: inputs.submission, from: '', isMarkedLate }] : [],
    inputs,
    history,
    failure,
    shown: inputs?.submission,
    ties: Object.fromEntries(words.flatMap(({ word }) => (decided?.submission ? [[word, decided.submission]] : []))),
    given: typeof summary?.total === 'number' ? [summary.total] : [],
    published: summary && { hash: '', pages: '', isMarked, summary },
  };
}

/** Format version 1 has no seal, so only its shape can show damage. */
export function isReport(stored: unknown): stored is Report {
  return UNSEALED_REPORT.safeParse(stored).success;
}

/** A stored report or summary, with the kinds that it lacks. */
export function withKinds<Content extends Stored>(stored: Content): Content {
  const kindOf = (text: string): string => RELEASED_QUESTIONS.find(([, wording]) => wording.test(text))?.[0] ?? 'other';
  return {
    ...stored,
    ...reviewFields(stored.questions ?? stored.review.map((text) => ({ kind: kindOf(text), text }))),
    problemKind: stored.problemKind ?? (RELEASED_COMPILE_PROBLEM.test(stored.problem ?? '') ? 'compile' : undefined),
  };
}

function releasedDecisions(text = ''): Decisions {
  const stored = jsonIn(Buffer.from(text));
  const [override, verdicts, acceptance] = Array.isArray(stored) ? stored : [];
  return { override: override ?? undefined, verdicts: verdicts ?? {}, acceptance: acceptance ?? undefined };
}
