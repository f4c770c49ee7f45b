import { type DebugInfo, plainTypeOf } from '../../../kit/cpp/dwarf.ts';
import { gameMember } from './layout.ts';

/** An array inside a library type, such as `vector<array<char, 50>>`, shows only in that type's name. */
const FIXED_IN_NAME = /\barray<|\[\d+\]/;

/** A note if `grid` has a size that is set when the program is compiled. */
export function fixedGridNotes(info: DebugInfo | undefined, maker: string): string[] {
  if (!info) return [];
  const outer = plainTypeOf(info, gameMember(info, maker, 'grid'));
  const isFixed = [outer, plainTypeOf(info, outer)].some(
    (type) => type?.tag === 'array_type' || FIXED_IN_NAME.test(type?.attributes.get('name') ?? ''),
  );
  return isFixed
    ? [
        'The grid has a fixed size, in one dimension or both; the handout asks for a dynamically allocated array of the given size. This is not charged.',
      ]
    : [];
}
