import { attribute, type DebugEntry, type DebugInfo, findFunction, plainTypeOf } from './dwarf.ts';

/** Where a member lies in any heap block that holds its struct, or an array of them. */
export interface HeapMember {
  /** For any struct but the game's own, with its name in front: `Ghost::next`. */
  name: string;
  period: number;
  offset: number;
  size: number;
}

const STRUCTS = ['structure_type', 'class_type'];
const MOST_MEMBERS = 60;

/** The members of the struct that `maker` returns a pointer to, and of those that it points to in turn. */
export function heapMembers(info: DebugInfo, maker: string): HeapMember[] {
  const game = plainTypeOf(info, plainTypeOf(info, findFunction(info, maker)));
  const structs = new Set(game ? [game] : []);
  const members: HeapMember[] = [];
  for (const struct of structs) {
    const period = Number(attribute(info, struct, 'byte_size'));
    const own = struct.children.filter((one) => one.tag === 'member' && one.attributes.has('data_member_location'));
    const offsets = own.map((member) => Number(member.attributes.get('data_member_location')));
    for (const [index, member] of own.entries()) {
      const [offset = 0, next = period] = offsets.slice(index);
      const owner = struct === game ? '' : `${attribute(info, struct, 'name') ?? 'struct'}::`;
      members.push({ name: owner + member.attributes.get('name'), period, offset, size: next - offset });
      const pointed = pointee(info, plainTypeOf(info, member));
      if (pointed) structs.add(pointed);
    }
  }
  return members.filter(({ size, period }) => size > 0 && period > 0).slice(0, MOST_MEMBERS);
}

function pointee(info: DebugInfo, type: DebugEntry | undefined): DebugEntry | undefined {
  const inner = type && ['pointer_type', 'array_type'].includes(type.tag) ? plainTypeOf(info, type) : undefined;
  return type?.tag === 'pointer_type' && inner && STRUCTS.includes(inner.tag) ? inner : inner && pointee(info, inner);
}
