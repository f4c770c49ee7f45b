import { uniq } from 'es-toolkit';
import type { Constants, Script, State, World } from '../../../../reference/pacman/index.ts';
import type { ConstantGuide } from '../../../api/model.ts';
import { count } from '../../../api/words.ts';
import { changeOf } from '../../../kit/model/compare.ts';
import type { Lab } from '../lab.ts';
import type { PacmanComparison, PacmanTrial } from '../model/trace.ts';
import { wrongGlyph } from './glyphs.ts';
import { type CatalogueEntry, mistake } from './mistake.ts';
import { scoring } from './pacman.ts';
import { powerLasting } from './power.ts';
import { ghostLimitOf, withEachWinTest } from './setup.ts';

const adding =
  (what: string): ConstantGuide['says'] =>
  (found, right) =>
    `${what} adds ${found} to the score; it should add ${right}.`;

const GAUGED_MOVES = 5000;

/** Pacman eats a capsule and waits, and a ghost that cannot move shows how long his power lasts. */
const POWER_GAUGE: ConstantGuide<Script>['gauge'] = {
  script: {
    rows: 1,
    columns: 5,
    calls: [
      { name: 'AddPacman', row: 0, column: 0 },
      { name: 'AddCapsule', row: 0, column: 1 },
      { name: 'AddFood', row: 0, column: 2 },
      { name: 'AddWall', row: 0, column: 3 },
      { name: 'AddGhost', row: 0, column: 4, direction: 'left' },
    ],
    turns: ['right', ...new Array(GAUGED_MOVES).fill('idle')],
  },
  read({ frames }) {
    const [live, ...looks] = frames.map(({ rows }) => rows[0]?.at(-1));
    const moves = looks.findIndex((look) => look === live);
    return moves > 0 ? moves : undefined;
  },
};

export const CONSTANT_GUIDES: Record<keyof Constants, ConstantGuide<Script>> = {
  foodScore: { rules: ['eat-food'], says: adding('Food') },
  capsuleScore: { rules: ['eat-capsule'], says: adding('A capsule') },
  ghostScore: { rules: ['eat-ghost', 'scared-ghost-arrives'], says: adding('A ghost') },
  turnCost: {
    rules: ['turn-cost'],
    says: (found, right) =>
      `A turn ${found < 0 ? `adds ${-found} to the score` : `costs ${found}`}; it should cost ${right}.`,
  },
  capsuleDuration: {
    rules: ['power-length'],
    says: (found, right) => `Power lasts ${count(found, 'move')}; it should last ${right}.`,
    gauge: POWER_GAUGE,
  },
  maxGhosts: {
    rules: ['ghost-limit'],
    says: (found, right) => `Only ${count(found, 'ghost')} can be added; a game takes ${right}.`,
  },
};

/** Mistakes that differ only in a number or a character, which is read off the first difference. */
export function fittedMistakes(
  { script, observation }: PacmanTrial,
  { first, expected }: PacmanComparison,
  lab: Lab,
): CatalogueEntry[] {
  if (!first || first.kind === 'fault') return [];
  if (first.call !== undefined) {
    const added = script.calls.filter(
      ({ name }, index) => name === 'AddGhost' && index < (first.call ?? 0) && observation.results[index],
    ).length;
    return added > 0
      ? [
          ghostLimitOf(
            `only-${added}`,
            () => added,
            (c) => `Only ${added} ghosts can be added; a game takes ${c.maxGhosts}.`,
          ),
        ]
      : [];
  }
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
  const lastCapsule = expected.events
    .slice(0, turn + 1)
    .findLastIndex((events) => events.some(({ rule }) => rule === 'eat-capsule'));
  const lengths =
    lastCapsule > 0 && lastCapsule < turn
      ? uniq([turn - lastCapsule, ...LONGER.map((more) => lab.constants.capsuleDuration + more)])
      : [];
  return [
    ...fitted,
    ...(extra === 0 ? [] : wrongAmounts(extra)),
    ...lengths.map((moves) =>
      powerLasting(
        `${moves}-moves`,
        () => moves,
        (c) => `Power lasts ${moves} moves; it should last ${c.capsuleDuration}.`,
      ),
    ),
  ];
}

const LONGER = [2, 5, 10];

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
  const adds = (what: string, amount: keyof Constants) => (c: Constants) =>
    `${what} adds ${c[amount] + extra} to the score; it should add ${c[amount]}.`;
  const more = (): number => extra;
  return [
    mistake(
      'turn-cost',
      name,
      (c) => `A turn changes the score by ${extra - c.turnCost}; it should cost ${c.turnCost}.`,
      scoring('chargeTurn', more),
    ),
    mistake('eat-food', name, adds('Food', 'foodScore'), scoring('eatFood', more)),
    mistake('eat-capsule', name, adds('A capsule', 'capsuleScore'), scoring('eatCapsule', more)),
    mistake('eat-ghost', `either-way-${name}`, adds('A ghost', 'ghostScore'), (base) => ({
      ...scoring('eatGhost', more)(base),
      ...scoring('eatArrivingGhost', more)(base),
    })),
    mistake('eat-ghost', name, adds('Eating a ghost', 'ghostScore'), scoring('eatGhost', more)),
    mistake(
      'scared-ghost-arrives',
      name,
      adds('A scared ghost that steps on Pacman', 'ghostScore'),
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
