import { DIRECTIONS, STATES } from '../../../../reference/pacman/index.ts';
import { type DebugEntry, type DebugInfo, findFunction, plainTypeOf } from '../../../kit/cpp/dwarf.ts';

/** In the order of `enum grade_member` in student.h, which is also the template's. */
export const MEMBERS = ['grid', 'rows', 'columns', 'foodCount', 'score', 'state'] as const;
export type Member = (typeof MEMBERS)[number];

export interface Layout {
  offsets: Record<Member, number>;
  sizes: Record<Member, number>;
  /** The enums' values, in the order of DIRECTIONS and of STATES. */
  directions: number[];
  states: number[];
}

export const TEMPLATE: Layout = {
  offsets: { grid: 0, rows: 8, columns: 12, foodCount: 16, score: 20, state: 24 },
  sizes: { grid: 8, rows: 4, columns: 4, foodCount: 4, score: 4, state: 4 },
  directions: [...DIRECTIONS.keys()],
  states: [...STATES.keys()],
};

export function layoutText({ offsets, sizes, directions, states }: Layout): string {
  return [...MEMBERS.flatMap((member) => [offsets[member], sizes[member]]), ...directions, ...states].join(' ');
}

export function layoutFromDebugInfo(info: DebugInfo, maker: string): Layout | undefined {
  const [directions, states] = [enumValues(info, DIRECTIONS), enumValues(info, STATES)];
  if (!directions || !states) return undefined;
  const layout = { ...structuredClone(TEMPLATE), directions, states };
  for (const name of MEMBERS) {
    const member = gameMember(info, maker, name);
    const type = plainTypeOf(info, member);
    const offset = Number(member?.attributes.get('data_member_location'));
    const isGridAsGiven = type?.tag === 'pointer_type' && plainTypeOf(info, type)?.tag === 'pointer_type';
    if (Number.isNaN(offset) || (name === 'grid' && !isGridAsGiven)) return undefined;
    layout.offsets[name] = offset;
    layout.sizes[name] = Number(type?.attributes.get('byte_size') ?? TEMPLATE.sizes[name]);
  }
  return layout;
}

export function gameMember(info: DebugInfo, maker: string, name: Member): DebugEntry | undefined {
  return childNamed(plainTypeOf(info, plainTypeOf(info, findFunction(info, maker))), name);
}

/** From the enum that has all the names: another may share some of them. */
function enumValues(info: DebugInfo, names: readonly string[]): number[] | undefined {
  const type = [...info.entries.values()].find(
    (entry) => entry.tag === 'enumeration_type' && names.every((name) => childNamed(entry, name)),
  );
  return type && names.map((name) => Number(childNamed(type, name)?.attributes.get('const_value')));
}

function childNamed(entry: DebugEntry | undefined, name: string): DebugEntry | undefined {
  return entry?.children.find((child) => child.attributes.get('name') === name);
}
