import { uniq } from 'es-toolkit';
import { type Replacement, type Script, sameCell } from '../../../../reference/pacman/index.ts';
import type { Readings } from '../../../api/model.ts';
import type { Cell } from '../../../api/trial.ts';
import type { Lab } from '../lab.ts';
import type { KnownMistake } from '../mistakes/mistake.ts';
import { openPoints } from '../script.ts';
import { type PacmanTrace, type PacmanTrial, traceOf } from './trace.ts';

const STILL_AFTER_KILL: Replacement = () => ({ ghostsMoveAfterKill: () => false });

/** What the handout leaves open; docs/pacman.md lists it. */
export function readingsOf(lab: Lab): Readings<Script, PacmanTrace, KnownMistake> {
  return {
    allowsCell,
    isOpenFrom,
    alternative({ script, observation }, { expected, lastDifferingTurn }, mistakes) {
      const lastTurn = expected.frames.length - 1;
      const differsAtDeath = lastDifferingTurn === lastTurn && expected.frames[lastTurn]?.facts.state === 'losing';
      return differsAtDeath ? traceOf(script, lab, { mistakes, observation }, STILL_AFTER_KILL) : undefined;
    },
    isFair: (script, played) =>
      openPoints(script, { ...played, food: Number(played.frames[0]?.facts.food) }).length === 0,
  };
}

/** For each cell of a game's last frame, the glyphs that a correct program may draw there. */
export function lastGlyphs(script: Script, lab: Lab, played: PacmanTrace): string[][][] {
  const figures = [lab.glyphs.pacman, lab.glyphs.ghost, lab.glyphs.scaredGhost];
  const last = played.frames.length - 1;
  const isDeath = played.frames[last]?.facts.state === 'losing';
  const other = isDeath ? traceOf(script, lab, {}, STILL_AFTER_KILL) : played;
  return (played.frames[last]?.rows ?? []).map((text, row) =>
    [...text].map((glyph, column) => {
      const allowed = played.ended ? figures.filter((one) => allowsCell(played, last, { row, column }, one)) : [];
      return uniq([glyph, other.frames[last]?.rows[row]?.[column] ?? glyph, ...allowed]);
    }),
  );
}

/** In the last frame, winning ghosts may look scared or not, and a dead Pacman may be drawn over his killer. */
function allowsCell({ frames, ended, pacman, glyphs }: PacmanTrace, turn: number, cell: Cell, found: string): boolean {
  const isGhost = (glyph: string | undefined): boolean => glyph === glyphs.ghost || glyph === glyphs.scaredGhost;
  if (!ended || turn !== frames.length - 1 || !isGhost(frames[turn]?.rows[cell.row]?.[cell.column])) return false;
  return frames[turn]?.facts.state === 'winning' ? isGhost(found) : sameCell(pacman, cell) && found === glyphs.pacman;
}

/** Where a mistake keeps a won game going, the rules do not say what else happens in that turn. */
function isOpenFrom({ reference, observation }: PacmanTrial, expected: PacmanTrace, turn: number): boolean {
  if (expected.ended || !reference.ended || turn !== reference.frames.length - 1) return false;
  const [seen, wanted] = [observation.frames[turn]?.facts, expected.frames[turn]?.facts];
  return (
    reference.frames[turn]?.facts.state === 'winning' &&
    seen !== undefined &&
    (seen.state === wanted?.state || seen.state === 'losing') &&
    seen.food === wanted?.food
  );
}
