import { generatedScenario } from '../../src/api/scenario.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { boardCalls } from '../../src/games/pacman/drawing.ts';
import { PROTOCOL } from '../../src/games/pacman/program/program.ts';
import { directionOf } from '../../src/games/pacman/read-script.ts';
import { parseFrame } from '../../src/kit/model/protocol/wire.ts';
import { trialOf } from '../../src/kit/model/trial.ts';

export const assignment = loadAssignment('pacman');
export const model = assignment.game.model(assignment.settings);

export const mistakeCalled = (id) => model.mistakes.find((mistake) => mistake.id === id);

/** A script from a board with / between its rows, and a key a turn. */
export function scriptOf(board, keys = '') {
  const rows = board.split('/');
  return { rows: rows.length, columns: rows[0].length, calls: boardCalls(rows), turns: [...keys].map(directionOf) };
}

/** A trial in which the program gave these frames, each written as in the protocol. */
export function trialWith(script, frames, more = {}) {
  const observation = {
    results: script.calls.map(() => true),
    frames: frames.map((text) => parseFrame(`frame ${text}`, PROTOCOL)),
    stderr: '',
    ...more,
  };
  return trialOf(model, generatedScenario(script, 'case'), observation);
}
