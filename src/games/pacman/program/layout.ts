import { maxBy, sum, uniq } from 'es-toolkit';
import { DIRECTIONS, STATES } from '../../../../reference/pacman/index.ts';
import { UnreadableProgram } from '../../../api/errors.ts';
import { type DebugInfo, findFunction, plainTypeOf } from '../../../kit/cpp/dwarf.ts';
import type { Endpoint } from '../../../kit/model/protocol/endpoint.ts';
import { unescapeText } from '../../../kit/model/protocol/wire.ts';

/** In the order of `enum grade_member` in student.h, which is also the template's. */
const MEMBERS = ['grid', 'rows', 'columns', 'foodCount', 'score', 'state'] as const;
type Member = (typeof MEMBERS)[number];
type NumberMember = Exclude<Member, 'grid'>;

export interface Layout {
  offsets: Record<Member, number>;
  sizes: Record<Member, number>;
  /** The values of the directions, then of the states. */
  enums: number[];
}

const TEMPLATE: Layout = {
  offsets: { grid: 0, rows: 8, columns: 12, foodCount: 16, score: 20, state: 24 },
  sizes: { grid: 8, rows: 4, columns: 4, foodCount: 4, score: 4, state: 4 },
  enums: [...DIRECTIONS.keys(), ...STATES.keys()],
};

export function layoutText({ offsets, sizes, enums }: Layout): string {
  return [...MEMBERS.flatMap((member) => [offsets[member], sizes[member]]), ...enums].join(' ');
}

export function layoutFromDebugInfo(info: DebugInfo): Layout | undefined {
  const struct = plainTypeOf(info, plainTypeOf(info, findFunction(info, 'NewGame')));
  const layout = structuredClone(TEMPLATE);
  for (const name of MEMBERS) {
    const member = struct?.children.find((child) => child.attributes.get('name') === name);
    const type = plainTypeOf(info, member);
    const offset = Number(member?.attributes.get('data_member_location'));
    const isGridAsGiven = type?.tag === 'pointer_type' && plainTypeOf(info, type)?.tag === 'pointer_type';
    if (Number.isNaN(offset) || (name === 'grid' && !isGridAsGiven)) return undefined;
    layout.offsets[name] = offset;
    layout.sizes[name] = Number(type?.attributes.get('byte_size') ?? TEMPLATE.sizes[name]);
  }
  const enumerators = [...info.entries.values()].filter(({ tag }) => tag === 'enumerator');
  layout.enums = [...DIRECTIONS, ...STATES].map((name, index) => {
    const value = enumerators.find(({ attributes }) => attributes.get('name') === name)?.attributes.get('const_value');
    return Number(value ?? TEMPLATE.enums[index]);
  });
  return layout;
}

/** A request, and what a correct game holds after it: food count, score, state, and the cells that are not empty. */
type ProbeStep = [request: string, foodCount: number, score: number, state: number, cells: Record<number, string>];

const [LOSING, ON_GOING, WINNING] = [0, 1, 2];

// Coordinates are above 2 and moves go right (3), so that no position or heading passes for a state.
const PROBES: { rows: number; columns: number; steps: ProbeStep[] }[] = [
  {
    rows: 7,
    columns: 13,
    steps: [
      ['NewGame 7 13', 0, 0, ON_GOING, {}],
      ['AddFood 4 6', 1, 0, ON_GOING, { 58: '.' }],
      ['AddFood 4 8', 2, 0, ON_GOING, { 58: '.', 60: '.' }],
      ['AddFood 4 9', 3, 0, ON_GOING, { 61: '.' }],
      ['AddWall 3 3', 3, 0, ON_GOING, { 42: '#' }],
      ['AddPacman 4 5', 3, 0, ON_GOING, { 57: 'C' }],
      ['MovePacman right', 2, 9, ON_GOING, { 57: ' ', 58: 'C' }],
      ['MovePacman right', 2, 8, ON_GOING, { 59: 'C' }],
      ['MovePacman right', 1, 17, ON_GOING, { 60: 'C' }],
      ['MovePacman right', 0, 26, WINNING, { 61: 'C' }],
    ],
  },
  {
    rows: 11,
    columns: 9,
    steps: [
      ['NewGame 11 9', 0, 0, ON_GOING, {}],
      ['AddFood 5 5', 1, 0, ON_GOING, { 50: '.' }],
      ['AddCapsule 6 6', 2, 0, ON_GOING, { 60: 'o' }],
      ['AddPacman 5 4', 2, 0, ON_GOING, { 49: 'C' }],
      ['AddGhost 5 5 right', 2, 0, ON_GOING, { 50: '@' }],
      ['MovePacman right', 2, -1, LOSING, {}],
    ],
  },
];

interface Dump {
  size: number;
  words: Map<number, number>;
  /** The cells behind each pointer into the heap; empty where it is no grid. */
  grids: Map<number, string>;
}

interface Sample {
  dump: Dump;
  /** The sample before it in the same game. */
  previous: Sample | undefined;
  expected: Record<NumberMember, number>;
  cells: Record<number, string>;
}

/**
 * Finds the members by playing two short games and watching the struct. The game under test may be wrong, so each
 * member is the word that behaves most like it, and the template's order breaks ties.
 */
export async function probeLayout(endpointWith: (layout: Layout) => Endpoint): Promise<Layout> {
  const samples = await takeSamples(endpointWith(TEMPLATE));
  const [first] = samples;
  if (!first) return TEMPLATE;
  const layout = structuredClone(TEMPLATE);
  const grids = uniq(
    samples.flatMap(({ dump }) => [...dump.grids].flatMap(([offset, cells]) => (cells ? [offset] : []))),
  );
  const grid = maxBy(grids, (offset) => gridLikeness(samples, offset));
  // A char** that is not where the template has it, and never shows a ghost, may be only a layer under the real grid.
  const isSurelyGrid = grid === 0 || samples.some(({ dump }) => dump.grids.get(grid ?? -1)?.includes('@'));
  if (!isSurelyGrid && showsCellsElsewhere(samples)) {
    throw new UnreadableProgram(
      'The executable\'s grid is not the "char** grid" that the lab gives, so it cannot be read. Hand in the source.',
    );
  }
  layout.offsets.grid = grid ?? 0;

  const pointers = samples.flatMap(({ dump }) => [...dump.grids.keys()]);
  const taken = new Set([layout.offsets.grid, ...pointers].flatMap((offset) => [offset, offset + 4]));
  const words = Array.from({ length: Math.floor(first.dump.size / 4) }, (_, index) => index * 4);
  let next = layout.offsets.grid + 8;
  for (const member of MEMBERS.slice(1) as NumberMember[]) {
    const free = words.filter((offset) => !taken.has(offset));
    const offset = maxBy(free, (offset) => likeness(samples, member, offset) + (offset === next ? 0.05 : 0)) ?? next;
    layout.offsets[member] = offset;
    taken.add(offset);
    next = Math.max(offset + 4, member === 'columns' ? layout.offsets.rows + 4 : 0);
  }
  return layout;
}

async function takeSamples(endpoint: Endpoint): Promise<Sample[]> {
  const exchanges = await endpoint.converse(
    PROBES.map(({ steps }) => steps.flatMap(([request]) => [request, 'Dump']).map((line) => ({ line, expects: 'ok' }))),
  );
  return PROBES.flatMap(({ rows, columns, steps }, game) => {
    const dumps = exchanges[game]?.replies.filter((reply) => reply.startsWith('dump ')).map(parseDump) ?? [];
    let previous: Sample | undefined;
    return dumps.map((dump, index) => {
      const [, foodCount = 0, score = 0, state = 0, cells = {}] = steps[index] ?? [];
      previous = { dump, previous, expected: { rows, columns, foodCount, score, state }, cells };
      return previous;
    });
  });
}

function parseDump(reply: string): Dump {
  const [heading = '', ...items] = reply.split('|');
  const dump: Dump = { size: Number(heading.slice('dump '.length)), words: new Map(), grids: new Map() };
  for (const item of items) {
    const [, offset, kind, value = ''] = /^(\d+)([=:])(.*)$/.exec(item) ?? [];
    if (kind === '=') dump.words.set(Number(offset), Number(value));
    else dump.grids.set(Number(offset), unescapeText(value));
  }
  return dump;
}

/** A second array, of what lies under the ghosts, looks much like the grid but shows less. */
function gridLikeness(samples: Sample[], offset: number): number {
  return sum(
    samples.map(({ dump, cells }) => {
      const shown = dump.grids.get(offset) ?? '';
      return (
        Number(shown[0] === ' ') +
        Object.entries(cells).filter(([index, glyph]) => shown[Number(index)] === glyph).length
      );
    }),
  );
}

/** Whether the cells are kept in some other way, such as a vector or a fixed array, and not simply missing. */
function showsCellsElsewhere(samples: Sample[]): boolean {
  const SPACES = 0x20202020;
  // A vector is a pointer into the heap followed by a pointer to the end of the same block.
  const isVector = (dump: Dump, offset: number): boolean => {
    const length = (dump.words.get(offset + 8) ?? 0) - (dump.words.get(offset) ?? 0);
    return (
      length > 0 && length % (PROBES[0]?.rows ?? 1) === 0 && dump.words.get(offset + 12) === dump.words.get(offset + 4)
    );
  };
  return samples.some(
    ({ dump }) =>
      [...dump.grids.keys()].some((offset) => isVector(dump, offset)) || [...dump.words.values()].includes(SPACES),
  );
}

/** From 0 to about 1. */
function likeness(samples: Sample[], member: NumberMember, offset: number): number {
  const valueIn = ({ dump }: Sample): number => dump.words.get(offset) ?? 0;
  const share = (group: Sample[], credit: (sample: Sample) => number): number =>
    sum(group.map(credit)) / Math.max(1, group.length);
  const isRight = (sample: Sample): number => Number(valueIn(sample) === sample.expected[member]);
  if (member === 'rows' || member === 'columns') return share(samples, isRight);
  if (member === 'state') {
    const byState = [LOSING, ON_GOING, WINNING].map((state) =>
      share(
        samples.filter(({ expected }) => expected.state === state),
        isRight,
      ),
    );
    const isInRange = samples.every((sample) => valueIn(sample) >= LOSING && valueIn(sample) <= WINNING);
    // Any word that stays 0 is right about losing, so that counts only after it has been something else.
    const wasSet = samples.some((sample) => valueIn(sample) !== 0);
    return (sum(byState) - (wasSet ? 0 : 0.5)) / 3 - (isInRange ? 0 : 0.3);
  }
  // Counters are compared by how they change, so that one wrong amount does not spoil every later sample.
  const changes = samples.flatMap((sample) =>
    sample.previous
      ? [
          {
            seen: valueIn(sample) - valueIn(sample.previous),
            wanted: sample.expected[member] - sample.previous.expected[member],
          },
        ]
      : [],
  );
  const closeness = changes.map(({ seen, wanted }) => {
    if (wanted === 0) return seen === 0 ? 0 : -1;
    return Math.sign(seen) === Math.sign(wanted)
      ? 0.5 + Math.min(seen / wanted, wanted / seen) / 2
      : seen === 0
        ? 0
        : -0.5;
  });
  return (
    sum(closeness) / Math.max(1, changes.filter(({ wanted }) => wanted !== 0).length) +
    share(
      samples.filter(({ previous }) => !previous),
      isRight,
    ) /
      10
  );
}
