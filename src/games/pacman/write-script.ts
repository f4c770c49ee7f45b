import type { Script } from '../../../reference/pacman/index.ts';
import { writeBoard } from '../../kit/board.ts';
import { boardCalls, drawCalls, handoutLegend } from './drawing.ts';
import { type Lab, labOf } from './lab.ts';
import { callText, KEYS } from './script.ts';
import type { Settings } from './settings.ts';

/**
 * Draws as many of the first calls as a board gives back in the same order; the rest go under `setup`. The board is in
 * the handout's characters, which will mean the same whatever glyphs a later year chooses.
 */
export function writeScript(script: Script, settings: Settings): Record<string, unknown> {
  const legend = handoutLegend(labOf(settings));
  const texts = script.calls.map(callText);
  let drawn = script.calls.length;
  const board = (): string[] => drawCalls(script, script.calls.slice(0, drawn), legend);
  const drawsBack = (): boolean => boardCalls(board(), legend).map(callText).join() === texts.slice(0, drawn).join();
  while (drawn > 0 && !drawsBack()) drawn--;
  return {
    board: writeBoard(board()),
    ...(drawn < texts.length ? { setup: texts.slice(drawn) } : {}),
    ...(script.turns.length > 0 ? { input: script.turns.map((direction) => KEYS[direction]).join('') } : {}),
  };
}

/** The same game with its calls in a board's order, which reads better but may play differently. */
export function inBoardOrder(script: Script, lab: Lab): Script {
  const legend = handoutLegend(lab);
  const drawn = boardCalls(drawCalls(script, script.calls, legend), legend);
  const rest = [...script.calls];
  for (const call of drawn)
    rest.splice(
      rest.findIndex((other) => callText(other) === callText(call)),
      1,
    );
  return { ...script, calls: [...drawn, ...rest] };
}
