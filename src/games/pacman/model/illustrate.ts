import { isEqual } from 'es-toolkit';
import type { Evidence } from '../../../api/findings.ts';
import type { Frame, Heading, LegendEntry } from '../../../api/transcript.ts';
import { applyCall, createWorld, frameOf, playTurn, type Script, type World } from '../engine.ts';
import { engineOptionsOf, guardedIn, type Lab } from '../lab.ts';

/** What a replay of this game needs beside its frames. */
export function illustrate(script: Script, lab: Lab, shown: Frame[]): Pick<Evidence, 'legend' | 'headings'> {
  const hasGhosts = script.calls.some(({ name }) => name === 'AddGhost');
  return {
    legend: legendOf(lab),
    ...(hasGhosts && { headings: guardedIn(lab, () => headingsIn(script, lab, shown)) }),
  };
}

function legendOf({ glyphs, addedItems }: Lab): LegendEntry[] {
  return [
    { glyph: glyphs.pacman, meaning: 'Pacman' },
    { glyph: glyphs.wall, meaning: 'wall' },
    { glyph: glyphs.food, meaning: 'food' },
    { glyph: glyphs.capsule, meaning: 'capsule' },
    { glyph: glyphs.ghost, meaning: 'ghost' },
    { glyph: glyphs.scaredGhost, meaning: 'scared ghost' },
    ...addedItems.map(({ glyph, name }) => ({ glyph, meaning: name })),
  ];
}

/** Played afresh, so that the many traces of a diagnosis need not carry them. None for a board that is not the reference's. */
function headingsIn(script: Script, lab: Lab, shown: Frame[]): Heading[][] {
  const world = createWorld(script.rows, script.columns, engineOptionsOf(lab));
  for (const call of script.calls) applyCall(world, call);
  const headings: Heading[][] = [];
  let goesOn = true;
  for (const [turn, { rows }] of shown.entries()) {
    const direction = script.turns[turn - 1];
    if (direction && goesOn) goesOn = playTurn(world, direction);
    headings.push(isEqual(frameOf(world).rows, rows) ? headingsOf(world) : []);
  }
  return headings;
}

function headingsOf({ ghosts }: World): Heading[] {
  return ghosts.flatMap(({ at: { row, column }, heading }) =>
    heading === 'idle' ? [] : [{ row, column, direction: heading }],
  );
}
