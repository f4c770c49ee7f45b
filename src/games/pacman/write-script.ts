import type { AddCall, Script } from '../../../reference/pacman/index.ts';
import { writeBoard } from '../../kit/board.ts';
import { boardCalls, GHOST_HEADINGS, ITEM_CALLS } from './read-script.ts';
import { callText, KEYS } from './script.ts';

/** Draws as many of the first calls as a board gives back in the same order; the rest go under `setup`. */
export function writeScript(script: Script): Record<string, unknown> {
  const texts = script.calls.map(callText);
  let drawn = script.calls.length;
  const drawsBack = (): boolean =>
    boardCalls(drawCalls(script, script.calls.slice(0, drawn)))
      .map(callText)
      .join() === texts.slice(0, drawn).join();
  while (drawn > 0 && !drawsBack()) drawn--;
  return {
    board: writeBoard(drawCalls(script, script.calls.slice(0, drawn))),
    ...(drawn < texts.length ? { setup: texts.slice(drawn) } : {}),
    ...(script.turns.length > 0 ? { input: script.turns.map((direction) => KEYS[direction]).join('') } : {}),
  };
}

/** The same game with its calls in a board's order, which reads better but may play differently. */
export function inBoardOrder(script: Script): Script {
  const drawn = boardCalls(drawCalls(script, script.calls));
  const rest = [...script.calls];
  for (const call of drawn)
    rest.splice(
      rest.findIndex((other) => callText(other) === callText(call)),
      1,
    );
  return { ...script, calls: [...drawn, ...rest] };
}

function drawCalls({ rows, columns }: Script, calls: AddCall[]): string[] {
  const cells = Array.from({ length: rows }, () => new Array<string>(columns).fill(' '));
  let hasPacman = false;
  for (const call of calls) {
    const [table, meaning] = call.name === 'AddGhost' ? [GHOST_HEADINGS, call.direction] : [ITEM_CALLS, call.name];
    const glyph = Object.entries(table).find(([, value]) => value === meaning)?.[0];
    const row = cells[call.row];
    if (!glyph || row?.[call.column] !== ' ' || (glyph === 'C' && hasPacman)) continue;
    row[call.column] = glyph;
    hasPacman ||= glyph === 'C';
  }
  return cells.map((row) => row.join(''));
}
