import { constantCase, mapValues, range, uniq } from 'es-toolkit';
import {
  type Constants,
  HANDOUT_CONSTANTS,
  type Script,
  type State,
  type World,
} from '../../../../reference/pacman/index.ts';
import type { ConstantGuide } from '../../../api/model.ts';
import type { Comparison, Trial } from '../../../api/trial.ts';
import { count } from '../../../api/words.ts';
import { changeOf } from '../../../kit/model/compare.ts';
import type { Lab } from '../lab.ts';
import type { PacmanComparison, PacmanTrial } from '../model/trace.ts';
import { statementOf } from '../rules.ts';
import { wrongGlyph } from './glyphs.ts';
import { type CatalogueEntry, mistake } from './mistake.ts';
import { scoring } from './pacman.ts';
import { withEachWinTest } from './setup.ts';

const adding =
  (what: string): ConstantGuide['says'] =>
  (found, right) =>
    `${what} adds ${found} to the score; it should add ${right}.`;

const GAUGED_MOVES = 1001;

/** Pacman eats a capsule and waits, and a ghost that cannot move shows how long his power lasts. */
const POWER_GAUGE: ConstantGuide<Script>['gauge'] = {
  script: {
    rows: 1,
    columns: 6,
    calls: [
      { name: 'AddPacman', row: 0, column: 0 },
      { name: 'AddCapsule', row: 0, column: 1 },
      { name: 'AddFood', row: 0, column: 2 },
      { name: 'AddWall', row: 0, column: 3 },
      { name: 'AddGhost', row: 0, column: 4, direction: 'left' },
      { name: 'AddWall', row: 0, column: 5 },
    ],
    turns: ['right', ...new Array(GAUGED_MOVES).fill('idle')],
  },
  read({ frames }) {
    const [live, ...looks] = frames.map(({ rows }) => rows[0]?.[4]);
    const moves = looks.indexOf(live);
    return moves > 0 ? moves : undefined;
  },
};

const HANDOUT_GUIDES: Record<keyof Constants, ConstantGuide<Script>> = {
  foodScore: { rule: 'eat-food', isAmount: true, says: adding('Food') },
  capsuleScore: { rule: 'eat-capsule', isAmount: true, says: adding('A capsule') },
  ghostScore: { rule: 'eat-ghost', isAmount: true, says: adding('A ghost') },
  turnCost: {
    rule: 'turn-cost',
    isAmount: true,
    says: (found, right) =>
      `A turn ${found < 0 ? `adds ${-found} to the score` : `costs ${found}`}; it should cost ${right}.`,
  },
  capsuleDuration: {
    rule: 'power-length',
    says: (found, right) => `Power lasts ${count(found, 'move')}; it should last ${right}.`,
    candidates: powerLengths,
    gauge: POWER_GAUGE,
  },
  maxGhosts: {
    rule: 'ghost-limit',
    says: (found, right) =>
      `${found < right ? `Only ${count(found, 'ghost')}` : `More than ${count(right, 'ghost')}`} can be added; a game takes ${right}.`,
    candidates: ghostsTaken,
  },
};

/** A constant that a rule of the course's own states is paid for by that rule, and goes by its name in the header. */
export function constantGuides(lab: Lab): Record<string, ConstantGuide<Script>> {
  const own = Object.entries(lab.constants).flatMap(([name, value]): [string, ConstantGuide<Script>][] => {
    const other = { ...lab, constants: { ...lab.constants, [name]: value + 1 } };
    const usual: ConstantGuide<Script> | undefined = HANDOUT_GUIDES[name as keyof Constants];
    const rules = lab.courseRules.filter(({ id }) => !usual || id === usual.rule);
    const rule = rules.find(({ id }) => statementOf(id, lab) !== statementOf(id, other))?.id;
    return rule ? [[name, { ...usual, rule, label: constantCase(name), says: undefined }]] : [];
  });
  return mapValues({ ...HANDOUT_GUIDES, ...Object.fromEntries(own) }, (guide, name) => ({
    ...guide,
    usual: HANDOUT_CONSTANTS[name],
  }));
}

/** Mistakes that differ only in a number or a character, which is read off the first difference. */
export function fittedMistakes(
  { observation }: PacmanTrial,
  { first, expected }: PacmanComparison,
  lab: Lab,
): CatalogueEntry[] {
  if (first?.kind !== 'frame') return [];
  const { turn } = first;
  const [wanted, seen] = [expected.frames[turn], observation.frames[turn]];
  if (!wanted || !seen) return [];
  const glyphPairs = uniq(
    first.cells.map(({ row, column }) => `${wanted.rows[row]?.[column]}${seen.rows[row]?.[column] ?? ''}`),
  );
  const fitted = glyphPairs.flatMap(([right = '', wrong]) => (wrong ? wrongGlyph(right, wrong, lab) : []));
  if (turn === 0) {
    if (first.facts.includes('score')) fitted.push(wrongStart('score', Number(seen.facts.score)));
    if (first.facts.includes('food'))
      fitted.push(...withEachWinTest(wrongStart('foodCount', Number(seen.facts.food) - Number(wanted.facts.food))));
    if (/^-?\d+$/.test(String(seen.facts.state))) fitted.push(wrongStart('state', Number(seen.facts.state)));
    return fitted;
  }
  const extra = changeOf(observation.frames, turn, 'score') - changeOf(expected.frames, turn, 'score');
  return [...fitted, ...(extra === 0 ? [] : wrongAmounts(extra))];
}

/** Power that ended in this turn, or that goes on for as long as some later turn shows. */
function powerLengths({ observation }: Trial<Script>, { first, expected }: Comparison, right: number): number[] {
  const turn = first?.turn ?? 0;
  const capsuleTurn = expected.events
    .slice(0, turn)
    .findLastIndex((events) => events.some(({ rule }) => rule === 'eat-capsule'));
  if (capsuleTurn <= 0) return [];
  const moves = turn - capsuleTurn;
  return moves < right ? [moves] : range(moves, Math.min(observation.frames.length - capsuleTurn, 3 * right) + 1);
}

function ghostsTaken({ script: { calls }, observation: { results } }: Trial<Script>, { first }: Comparison): number[] {
  if (calls[first?.call ?? -1]?.name !== 'AddGhost') return [];
  const taken = calls.filter(({ name }, index) => name === 'AddGhost' && results[index]).length;
  return taken > 0 ? [taken] : [];
}

function wrongStart(member: 'score' | 'foodCount' | 'state', value: number): CatalogueEntry {
  return mistake(
    'new-game',
    `${member}-starts-at-${value}`,
    `A new game starts with ${member} ${value}; it should be ${member === 'state' ? 'onGoing' : 0}.`,
    (base) => ({
      newGame: (world: World) => {
        base.newGame(world);
        if (member === 'state') world.state = String(value) as State;
        else world[member] = value;
      },
    }),
  );
}

function wrongAmounts(extra: number): CatalogueEntry[] {
  const name = `off-by-${extra}`;
  const adds =
    (what: string) =>
    (c: Constants, { variants }: Lab) =>
      `${what} adds ${Math.abs(extra)} too ${extra > 0 ? 'much' : 'little'} to the score; ${variants.doublingGhostScore ? 'the first after a capsule' : 'it'} should add ${c.ghostScore}.`;
  const more = (): number => extra;
  return [
    mistake('eat-ghost', name, adds('Eating a ghost'), scoring('eatGhost', more)),
    mistake(
      'scared-ghost-arrives',
      name,
      adds('A scared ghost that steps on Pacman'),
      scoring('eatArrivingGhost', more),
    ),
    mistake(
      'pacman-meets-ghost',
      name,
      `Dying on a ghost changes the score by ${extra}; only the turn's cost should apply.`,
      scoring('dieOnGhost', more),
    ),
    mistake(
      'ghost-catches-pacman',
      name,
      `Being caught changes the score by ${extra}; it should not.`,
      scoring('catchPacman', more),
    ),
  ];
}
