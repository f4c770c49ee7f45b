// How what staff have said bears on one student. A class run and the review page both go by it.
import { UsageError } from '../../api/errors.ts';
import type { Time } from '../../core/marking/late.ts';
import type { Plan } from '../pipeline/plan.ts';
import { type Chosen, chosenWork, presentWork } from './chosen-work.ts';
import { doubtsAboutHandIn } from './hand-in-doubts.ts';
import { type Lateness, latenessOf } from './lateness.ts';
import type { StudentRecord } from './ledger/record.ts';
import type { Store } from './ledger/store.ts';
import type { StaffDecisions } from './marks/decisions.ts';
import { columnsOnOtherChoice, staleColumns, staleQuestions } from './marks/ties.ts';
import type { Authors } from './match-roster.ts';
import type { Objection } from './objection.ts';
import type { Standing } from './publish.ts';
import { doubtsAboutRelatives } from './relatives.ts';
import type { StaffWords } from './staff-words.ts';

export interface Circumstances {
  plan: Plan;
  store: Store;
  due: Time | undefined;
  /** These three are by slug. */
  decisions: Map<string, StaffDecisions>;
  authors: Map<string, Authors>;
  relatives: Map<string, string>;
  /** The slugs that an objection holds already. */
  held: Set<string>;
  /** Staff have not been shown any results yet. */
  isFirstRun: boolean;
}

export interface Choice {
  said: StaffDecisions;
  chosen: Chosen;
  /** The columns whose words are about another hand-in. */
  stale: string[];
  objections: Objection[];
}

export function circumstancesOf(
  { decisions, authors, objections }: StaffWords,
  run: Pick<Circumstances, 'plan' | 'store' | 'due' | 'isFirstRun'>,
): Circumstances {
  const held = new Set(objections.flatMap(({ holds }) => holds));
  return { ...run, decisions, authors, held, relatives: doubtsAboutRelatives(run.store.records, authors) };
}

export async function chooseWork(record: StudentRecord, run: Circumstances): Promise<Choice> {
  const said = run.decisions.get(record.slug) ?? {};
  const stale = staleColumns(record, said, run.isFirstRun);
  const objections: Objection[] = [];
  const use = stale.includes('use') ? undefined : said.use;
  const chosen = !use
    ? presentWork(record)
    : await chosenWork(record, use, run.store.files, run.plan.assignment).catch((error) => {
        if (!(error instanceof UsageError)) throw error;
        objections.push({ text: `${use.where}: ${error.message}`, holds: [record.slug], isMistake: true });
        return presentWork(record);
      });
  return { said, chosen, stale, objections };
}

/** To be asked once the chosen work has been graded. */
export function standingOf(
  record: StudentRecord,
  { said, chosen, stale, objections }: Choice,
  run: Circumstances,
): { standing: Standing; lateness: Lateness } {
  const { slug } = record;
  const people = run.authors.get(slug)?.people ?? [];
  const use = stale.includes('use') ? undefined : said.use;
  const lateness = latenessOf(chosen, said, people, run.due, run.plan.assignment);
  const lapsed = columnsOnOtherChoice(record, said).filter((column) => !stale.includes(column));
  const outlived = [...stale, ...lapsed.filter((column) => column !== 'accept')];
  const doubts = [
    ...(lateness.doubt ? [lateness.doubt] : []),
    ...staleQuestions(outlived),
    ...doubtsAboutHandIn(record, chosen.handIn, { ...said, use }, people, run.relatives.get(slug)),
  ];
  const standing = {
    said,
    daysLate: lateness.days,
    doubts,
    isHeld: run.held.has(slug) || objections.length > 0,
    isMarkedLate: chosen.handIn?.isMarkedLate ?? false,
    checksVerdicts: !run.plan.isPartial && !outlived.includes('verdicts'),
    hasAcceptanceLapsed: lapsed.includes('accept'),
  };
  return { standing, lateness };
}
