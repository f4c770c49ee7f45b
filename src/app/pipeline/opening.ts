import { resolve } from 'node:path';
import { type Assignment, hasOwnGame } from '../../core/assignment.ts';
import type { Settings } from '../../games/program/settings.ts';
import { isWithin } from '../../host/files.ts';
import type { OpenOptions } from '../../host/submission/open.ts';

const SUITE_FILE = /\.(ya?ml|golden)$/i;

/** What counts as a submission for this assignment. */
export function openingFor(assignment: Assignment): OpenOptions {
  if (!assignment.game.recorded) return { findsScript: hasOwnGame(assignment) };
  const { folder } = assignment;
  const settings = assignment.settings as Settings;
  const model = settings.model === undefined ? [] : [resolve(folder, settings.model)];
  return {
    takes: settings.build === undefined && settings.run === undefined ? 'scripts' : 'anything',
    isWithheld: (path, submission) =>
      [folder, ...model].some((secret) => isWithin(path, secret) && !isWithin(submission, secret)) ||
      (isWithin(path, folder) && SUITE_FILE.test(path) && !model.some((own) => isWithin(submission, own))),
  };
}
