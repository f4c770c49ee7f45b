import { afterAll } from 'vitest';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { gradeSubmission } from '../../src/app/library.ts';
import { openingFor } from '../../src/app/pipeline/opening.ts';
import { Player } from '../../src/app/review/play/player.ts';
import { openSubmission } from '../../src/host/submission/open.ts';

export const player = new Player({ sandbox: true });
afterAll(() => player.close());

export function workAt(path, assignment, report = { provenance: {}, checks: [] }) {
  return { key: path, report, open: () => openSubmission(path, assignment.limits.unpack, openingFor(assignment)) };
}

/** A function from a request, or just its lines, to what is played. */
export function seatAt(path, course, report) {
  const assignment = loadAssignment(course);
  const work = workAt(path, assignment, report);
  return (request = []) =>
    player.play(work, assignment, { seed: 1, lines: [], ...(Array.isArray(request) ? { lines: request } : request) });
}

export async function gradedSeatAt(path, course, options = {}) {
  const report = await gradeSubmission(path, { assignment: course, ...options });
  return { report, play: seatAt(path, course, report) };
}

export const texts = ({ screens, problem }) => problem ?? screens.map(({ text }) => text);
