import { minBy, uniq } from 'es-toolkit';
import { verdictOf } from '../../../api/ending.ts';
import type { Verdict } from '../../../api/findings.ts';
import { count } from '../../../api/words.ts';
import { pathTo } from '../../../kit/console/recorder.ts';
import { isProvenFailure, type Turn } from '../model/turn.ts';
import type { Observation, Topic } from './observation.ts';

/** A rule's verdict, and the observation that shows it best. */
export interface Ruling {
  verdict: Verdict;
  message: string;
  shown?: Observation;
  /** Of an undetermined one. */
  topic?: Topic;
}

/**
 * One odd screen may have been misread, so a fault or a pass has to be seen in two games unless it is conclusive.
 * With `along`, the ruling is on the turns of one scenario, and the other games only bear it out.
 */
export function rulingOn(all: Observation[], along?: Turn[]): Ruling | undefined {
  const own = along ? all.filter(({ where }) => where && along.includes(where.event ?? where.turn)) : all;
  const ofKind = (some: Observation[], wanted: Observation['kind']): Observation[] =>
    some.filter(({ kind }) => kind === wanted);
  const isBorneOut = (kind: Observation['kind']): boolean =>
    ofKind(all, kind).some(({ isConclusive }) => isConclusive) ||
    uniq(ofKind(all, kind).map(({ where }) => where?.turn.seed)).length > 1;
  const length = ({ where }: Observation): number => (where ? pathTo(where.turn).length : 0);
  const faults = ofKind(own, 'fault');
  const conclusive = faults.filter(({ isConclusive }) => isConclusive);
  const shown =
    faults.find(({ where }) => along && where?.turn === along.at(-1)) ??
    minBy(conclusive.length > 0 ? conclusive : faults, length);
  if (shown && !isBorneOut('fault'))
    return {
      verdict: 'undetermined',
      message: `Seen in one game only, with seed ${shown.where?.turn.seed}: ${shown.message}`,
      shown,
      topic: 'once',
    };
  if (shown) {
    const ending = shown.where?.turn.ending;
    const showsInVerdict = isProvenFailure(ending) && (shown.rule === 'keeps-running' || ending.kind === 'limit');
    return { verdict: showsInVerdict ? verdictOf(ending) : 'failed', message: shown.message, shown };
  }
  const passes = ofKind(own, 'pass');
  const doubts = ofKind(own, 'unclear');
  // A doubt about the referee's own reading stands for a fault, and passes do not outweigh it.
  const grave = doubts.filter(({ topic, outweighsPasses }) => outweighsPasses || topic === 'model' || topic === 'keys');
  const doubt = minBy(grave.length > 0 ? grave : doubts, length);
  const isOutweighed = grave.length === 0 && passes.length > doubts.length;
  if (passes[0] && isBorneOut('pass') && (!doubt || isOutweighed))
    return {
      verdict: 'passed',
      message: passes[0].message || (passes[0].where ? `Held ${count(passes.length, 'time')}.` : ''),
    };
  return doubt && { verdict: 'undetermined', message: doubt.message, shown: doubt, topic: doubt.topic };
}
