import { maxBy, sum, uniq } from 'es-toolkit';
import { UnreadableProgram } from '../../../../api/errors.ts';
import { type Layout, MEMBERS, TEMPLATE } from '../layout.ts';
import type { Dump } from './dump.ts';
import type { NumberMember, Sample } from './samples.ts';
import { stateLikeness } from './states.ts';

/**
 * Finds the members from how the struct changed in two short games. The game under test may be wrong, so each
 * member is the word that behaves most like it, and the template's order breaks ties.
 */
export function findMembers(samples: Sample[]): Layout['offsets'] {
  const [first] = samples;
  if (!first) return TEMPLATE.offsets;
  const offsets = { ...TEMPLATE.offsets };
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
  offsets.grid = grid ?? 0;

  const pointers = samples.flatMap(({ dump }) => [...dump.grids.keys()]);
  const taken = new Set([offsets.grid, ...pointers].flatMap((offset) => [offset, offset + 4]));
  const words = Array.from({ length: Math.floor(first.dump.size / 4) }, (_, index) => index * 4);
  let next = offsets.grid + 8;
  for (const member of MEMBERS.slice(1) as NumberMember[]) {
    const free = words.filter((offset) => !taken.has(offset));
    const offset = maxBy(free, (offset) => likeness(samples, member, offset) + (offset === next ? 0.05 : 0)) ?? next;
    offsets[member] = offset;
    taken.add(offset);
    next = Math.max(offset + 4, member === 'columns' ? offsets.rows + 4 : 0);
  }
  return offsets;
}

/** How well the likeliest grid shows what was put on the board. */
export function drawingLikeness(samples: Sample[]): number {
  const offsets = uniq(samples.flatMap(({ dump }) => [...dump.grids.keys()]));
  return Math.max(0, ...offsets.map((offset) => gridLikeness(samples, offset)));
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
      length > 0 &&
      length % (samples[0]?.expected.rows ?? 1) === 0 &&
      dump.words.get(offset + 12) === dump.words.get(offset + 4)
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
  if (member === 'state') return stateLikeness(samples, offset);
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
