import { isEqual } from 'es-toolkit';
import { DIRECTIONS, STATES } from '../../../../../reference/pacman/index.ts';
import { UnreadableProgram } from '../../../../api/errors.ts';
import type { DebugInfo } from '../../../../kit/cpp/dwarf.ts';
import { makerOf } from '../api.ts';
import { fixedGridNotes } from '../fixed-grid.ts';
import { type Layout, layoutFromDebugInfo, TEMPLATE } from '../layout.ts';
import { findDirections } from './directions.ts';
import { findStates } from './states.ts';
import type { Executable } from './survey.ts';

const SWAP_UNSEEN =
  ' That was inferred from its play, in which two swapped names would look the same; the source would tell.';

/** An executable's members and enums: from its debug information, or else from how it plays. */
export async function findLayout(
  executable: Executable,
  debugInfo: DebugInfo | undefined,
): Promise<{ layout: Layout; notes: string[] }> {
  const maker = makerOf(executable.bindings);
  const [fixedGrid] = fixedGridNotes(debugInfo, maker);
  if (fixedGrid)
    throw new UnreadableProgram(`${fixedGrid} But such a grid cannot be read in an executable. Hand in the source.`);
  const declared = debugInfo && layoutFromDebugInfo(debugInfo, maker);
  const layout = declared ?? (await probeLayout(executable));
  const notes = [
    ...enumNotes('Direction', DIRECTIONS, layout.directions, TEMPLATE.directions),
    ...enumNotes('GameState', STATES, layout.states, TEMPLATE.states),
  ];
  return { layout, notes: declared ? notes : notes.map((note) => note + SWAP_UNSEEN) };
}

async function probeLayout(executable: Executable): Promise<Layout> {
  const survey = await findDirections(executable);
  if (!survey) throw unknownEnum('Direction');
  const states = findStates(survey.samples, survey.layout.offsets.state);
  if (!states) throw unknownEnum('GameState');
  return { ...survey.layout, states };
}

function unknownEnum(type: string): UnreadableProgram {
  return new UnreadableProgram(
    `The executable does not seem to keep the template's values for ${type}, and its play does not show which it has. Hand in the source, or build with -g.`,
  );
}

function enumNotes(type: string, names: readonly string[], values: number[], given: number[]): string[] {
  if (isEqual(values, given)) return [];
  const found = names.map((name, index) => `${name} = ${values[index]}`).join(', ');
  return [`The executable's ${type} is not in the template's order; it was played with ${found}.`];
}
