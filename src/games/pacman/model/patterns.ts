import { DIRECTIONS, type RuleEvent, type Script } from '../../../../reference/pacman/index.ts';
import type { Charge, Symptom, Trial } from '../../../api/trial.ts';
import { OLD_GLYPH } from '../mistakes/glyphs.ts';

const THINGS: Record<string, string> = {
  wall: 'a wall',
  ghost: 'a ghost',
  food: 'food',
  capsule: 'a capsule',
  pacman: 'Pacman',
  boundary: 'the edge of the board',
};

export const OFF_BOARD = 'accepts-boundary';

/** Each completes "only when …". */
export function conditionsOf({ rule, details, powered }: RuleEvent, turn: RuleEvent[]): string[] {
  const direction = (words: string[] = []): string | undefined => DIRECTIONS.find((one) => words.includes(one));
  const things = details.flatMap((detail) => THINGS[detail] ?? []);
  if (rule.startsWith('add-'))
    return details[0] === 'boundary' ? ['the cell is off the board'] : things.map((thing) => `the cell holds ${thing}`);
  const isGhosts = /^(ghost-|scared-(pace|ghost))/.test(rule);
  const move = direction(isGhosts ? details : turn.find((event) => event.rule.startsWith('move-'))?.details);
  const moving = isGhosts ? `a ghost is heading ${move}` : move === 'idle' ? 'standing still' : `moving ${move}`;
  const isBlocked = /bounce|boxed|blocked/.test(rule);
  return [
    ...(move ? [moving] : []),
    ...things.map((thing) => (isBlocked ? `${thing} is in the way` : `there is ${thing} on the cell`)),
    ...(powered && rule !== 'eat-capsule' ? ['Pacman has power'] : []),
  ];
}

/** The Add functions are written alike, as is eating food and capsules. What one lacks, the others often lack too. */
export function omissionOf({ mistake, isStub, shownBy }: Charge<Script>): string | undefined {
  if ([...shownBy].every(([trial, symptom]) => isOffBoard(trial, symptom))) return OFF_BOARD;
  const [rule = '', name] = mistake?.split('/') ?? [];
  if (name?.startsWith(OLD_GLYPH)) return OLD_GLYPH;
  return (rule.startsWith('add-') || name?.startsWith('count-')) && !isStub ? name : undefined;
}

/** Whether a game goes wrong in a call for a cell off the board. */
export function isOffBoard({ script }: Trial<Script>, symptom: Symptom): boolean {
  if (symptom.kind === 'leak') return false;
  const index = symptom.kind === 'fault' ? symptom.observation.results.length : symptom.comparison.first?.call;
  const call = script.calls[index ?? -1];
  if (!call || (symptom.kind === 'fault' && symptom.fault.inside !== call.name)) return false;
  return call.row < 0 || call.column < 0 || call.row >= script.rows || call.column >= script.columns;
}
