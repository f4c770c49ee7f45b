// Boards in scenario files. The handout's characters always serve, so a suite outlives any change of glyphs.
import { difference } from 'es-toolkit';
import { type AddCall, type Glyphs, HANDOUT_GLYPHS, type Script } from '../../../reference/pacman/index.ts';
import type { Lab } from './lab.ts';

type ItemCall = Exclude<AddCall['name'], 'AddGhost'>;

/** The call that each character stands for, ghosts aside. */
export type Legend = ReadonlyMap<string, ItemCall>;

const GHOST_HEADINGS = { '^': 'up', v: 'down', '<': 'left', '>': 'right' } as const;

function legendOf({ glyphs, addedItems }: Pick<Lab, 'glyphs' | 'addedItems'>): Legend {
  const entries: [string, ItemCall][] = [
    [glyphs.wall, 'AddWall'],
    [glyphs.food, 'AddFood'],
    [glyphs.capsule, 'AddCapsule'],
    [glyphs.pacman, 'AddPacman'],
    ...addedItems.map(({ glyph, call }): [string, ItemCall] => [glyph, call]),
  ];
  return new Map(entries.filter(([glyph]) => !(glyph in GHOST_HEADINGS)));
}

/** With the added items, which have no other characters. */
export function handoutLegend({ addedItems }: Pick<Lab, 'addedItems'>): Legend {
  return legendOf({ glyphs: HANDOUT_GLYPHS, addedItems });
}

export function boardGlyphs(lab: Lab): string {
  return [...new Set([...handoutLegend(lab).keys(), ...legendOf(lab).keys(), ...Object.keys(GHOST_HEADINGS)])].join('');
}

/** A character with two meanings has the course's only in a board that uses some glyph which is the course's alone. */
export function legendFor(rows: string[], lab: Lab): Legend {
  const [handouts, own] = [handoutLegend(lab), legendOf(lab)];
  const isOwn = [...rows.join('')].some((glyph) => own.has(glyph) && !handouts.has(glyph));
  return isOwn ? new Map([...handouts, ...own]) : handouts;
}

export function boardCalls(rows: string[], legend = handoutLegend({ addedItems: [] })): AddCall[] {
  const cells = rows.flatMap((text, row) => [...text].map((glyph, column) => ({ glyph, row, column })));
  return [
    ...cells.flatMap(({ glyph, row, column }) => {
      const name = legend.get(glyph);
      return name ? [{ name, row, column }] : [];
    }),
    ...cells.flatMap(({ glyph, row, column }) =>
      glyph in GHOST_HEADINGS
        ? [{ name: 'AddGhost' as const, row, column, direction: GHOST_HEADINGS[glyph as keyof typeof GHOST_HEADINGS] }]
        : [],
    ),
  ];
}

/** As many of the calls as a board can hold: the first for each cell, and one Pacman. */
export function drawCalls({ rows, columns }: Script, calls: AddCall[], legend: Legend): string[] {
  const cells = Array.from({ length: rows }, () => new Array<string>(columns).fill(' '));
  let hasPacman = false;
  for (const call of calls) {
    const [glyph] =
      (call.name === 'AddGhost'
        ? Object.entries(GHOST_HEADINGS).find(([, heading]) => heading === call.direction)
        : [...legend].find(([, name]) => name === call.name)) ?? [];
    const row = cells[call.row];
    const isPacman = call.name === 'AddPacman';
    if (!glyph || row?.[call.column] !== ' ' || (isPacman && hasPacman)) continue;
    row[call.column] = glyph;
    hasPacman ||= isPacman;
  }
  return cells.map((row) => row.join(''));
}

/** Whether an `expect.board` is this frame, in the course's glyphs or in the handout's. */
export function showsFrame(drawn: string[], frame: string[], { glyphs }: Lab): boolean {
  const things = Object.keys(HANDOUT_GLYPHS) as (keyof Glyphs)[];
  const readWith = (...tables: Glyphs[]): string =>
    drawn.join('\n').replace(/\S/g, (glyph) => {
      const [thing] = tables.flatMap((table) => things.filter((one) => table[one] === glyph));
      return thing ? glyphs[thing] : glyph;
    });
  const isOwn = difference(Object.values(glyphs), Object.values(HANDOUT_GLYPHS)).some((glyph) =>
    drawn.join('').includes(glyph),
  );
  const readings = [readWith(glyphs, HANDOUT_GLYPHS), ...(isOwn ? [] : [readWith(HANDOUT_GLYPHS, glyphs)])];
  return readings.includes(frame.join('\n'));
}
