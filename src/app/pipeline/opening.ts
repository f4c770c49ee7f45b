import { dirname, resolve } from 'node:path';
import { UnknownVersion } from '../../api/errors.ts';
import type { SourceSubmission } from '../../api/submission.ts';
import { listed } from '../../api/words.ts';
import { type Assignment, hasOwnGame } from '../../core/assignment.ts';
import type { Settings } from '../../games/program/settings.ts';
import { isWithin } from '../../host/files.ts';
import type { OpenOptions } from '../../host/submission/open.ts';
import { languageOf } from '../../host/submission/scripts.ts';
import { mainScriptsOf } from '../../kit/runs/main-script.ts';

const SUITE_FILE = /\.(ya?ml|golden)$/i;

/** What counts as a submission for this assignment. */
export function openingFor(assignment: Assignment): OpenOptions {
  if (!assignment.game.recorded) return { findsScript: hasOwnGame(assignment) };
  const { folder } = assignment;
  const settings = assignment.settings as Settings;
  const model = settings.model === undefined ? [] : [resolve(folder, settings.model)];
  // Staff try their course on the model, or on the folder that holds it.
  const isModel = (submission: string): boolean =>
    model.some((own) => isWithin(submission, own) || (submission === dirname(own) && submission !== folder));
  return {
    takes: settings.build === undefined && settings.run === undefined ? 'scripts' : 'anything',
    isWithheld: (path, submission) =>
      (isWithin(path, folder) && !isWithin(submission, folder)) ||
      (model.some((own) => isWithin(path, own)) && !isModel(submission)) ||
      (isWithin(path, folder) && SUITE_FILE.test(path) && !model.some((own) => isWithin(submission, own))),
  };
}

/** Where the work is a script: the one that `use` names, or else each that could be the program. */
export function scriptVersions(
  submission: SourceSubmission,
  assignment: Assignment,
  use: string | undefined,
): { name: string; submission: SourceSubmission }[] {
  const likely = openingFor(assignment).takes === 'scripts' ? mainScriptsOf(submission).map(({ path }) => path) : [];
  if (likely.length === 0 || (likely.length === 1 && use === undefined)) return [];
  const named = submission.files
    .filter(languageOf)
    .flatMap(({ path }) => (`/${path}`.endsWith(`/${use}`) ? [path] : []));
  if (use !== undefined && named.length !== 1 && !named.includes(use))
    throw new UnknownVersion(
      `use "${use}" is not one script in ${submission.name}. Choose ${listed(likely, 'or')}.`,
      likely,
    );
  const entries = use === undefined ? likely : named.includes(use) ? [use] : named;
  return entries.map((entry) => ({ name: entry, submission: { ...submission, entry } }));
}
