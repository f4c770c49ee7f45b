// What two students get wrong in the same way, and few others do.
import { group } from 'd3-array';
import { countBy, sortBy, uniqBy } from 'es-toolkit';
import { type Check, isFailure } from '../../../api/findings.ts';
import { count } from '../../../api/words.ts';
import type { Report } from '../../../core/marking/report-fields.ts';
import { hashOf } from '../../../host/hash.ts';

export interface Fault {
  /** The same for all who have it. */
  key: string;
  kind: 'cause' | 'output' | 'board' | 'ending';
  /** A cause's explanation, or a scenario's title. */
  about: string;
}

/** A fault is rare if no more have it than the larger of these. */
const RARE = { students: 3, shareOfClass: 0.05 };
const MOST_SENTENCES = 5;
const ON_SCENARIOS = {
  output: 'give the same wrong output',
  board: 'show the same wrong board',
  ending: 'crash or are stopped in the same way',
};

export function faultsIn({
  causes,
  checks,
  scenariosAreRules,
}: Pick<Report, 'causes' | 'checks' | 'scenariosAreRules'>): Fault[] {
  // A plain program's causes only name the scenarios that failed.
  const explained = (scenariosAreRules ? [] : causes).map(
    ({ rule, explanation, mistake }): Fault => ({
      key: hashOf(rule, mistake ?? explanation),
      kind: 'cause',
      about: explanation,
    }),
  );
  return uniqBy([...explained, ...checks.filter(isFailure).flatMap(faultOf)], ({ key }) => key);
}

function faultOf({ id, title, verdict, evidence: { signature, actual, turn, inputs } }: Check): Fault[] {
  if (!signature && !actual) return [];
  const kind = verdict !== 'failed' ? 'ending' : signature ? 'output' : 'board';
  return [{ key: hashOf(id, verdict, signature ?? JSON.stringify([turn, inputs, actual])), kind, about: title }];
}

/** Given every student's faults, gives a way to word those that two of them share. */
export function rareFaultFinder(bySlug: Map<string, Fault[]>): (a: string, b: string) => string[] {
  const holders = countBy([...bySlug.values()].flat(), ({ key }) => key);
  const most = Math.max(RARE.students, bySlug.size * RARE.shareOfClass);
  const holdersOf = ({ key }: Fault): number => holders[key] ?? 0;
  const rare = new Map([...bySlug].map(([slug, faults]) => [slug, faults.filter((one) => holdersOf(one) <= most)]));
  return (a, b) => {
    const theirs = new Set(rare.get(b)?.map(({ key }) => key));
    const shared = sortBy(rare.get(a)?.filter(({ key }) => theirs.has(key)) ?? [], [holdersOf]);
    const alike = group(shared, (one) => (one.kind === 'cause' ? one.key : `${one.kind} ${holdersOf(one)}`));
    return [...alike.values()]
      .slice(0, MOST_SENTENCES)
      .flatMap(([first, ...more]) => (first ? sentenceOn(first, more.length, holdersOf(first) - 2) : []));
  };
}

function sentenceOn({ kind, about }: Fault, moreScenarios: number, others: number): string {
  const company = others === 0 ? 'no other student' : count(others, 'other student');
  if (kind === 'cause') return `Both have this fault (${company}): ${about}`;
  const more = moreScenarios > 0 ? ` and ${count(moreScenarios, 'more scenario')}` : '';
  return `Both ${ON_SCENARIOS[kind]} on "${about}"${more} (${company}).`;
}
