import { join } from 'node:path';
import { unlessRefused } from '../../../api/errors.ts';
import type { Editable, Model, Player } from '../../../api/model.ts';
import type { SubmittedFile } from '../../../api/submission.ts';
import { build, buildWith } from '../../cpp/build.ts';
import { EDIT_FLAGS, runEditSearch } from '../../cpp/edits/run.ts';
import { EDIT_SEARCH_SOURCES, nativeHelper } from '../../cpp/native.ts';
import { type BuildSite, siteWithin } from '../../cpp/site.ts';
import { replyLines, requestsFor } from './wire.ts';

const DRIVER = {
  name: 'stdio-edits.o',
  sources: [...EDIT_SEARCH_SOURCES, 'src/kit/cpp/native/edit-stdio.c'],
  flags: ['-fno-builtin', '-r', '-nostdlib'],
};

/** C++ that speaks the protocol itself, for finding lines and trying edits. `own` are the student's among `files`. */
export function editableOverProtocol<Script>(
  model: Model<Script>,
  site: BuildSite,
  { files, own }: { files: SubmittedFile[]; own: SubmittedFile[] },
  playerAt: (path: string) => Player<Script>,
): Editable<Script> {
  const withChanged = (changed: SubmittedFile[]): SubmittedFile[] =>
    files.map((file) => changed.find(({ path }) => path === file.path) ?? file);
  return {
    files: own,
    entryPoints: ['main'],
    hasStatics: true,
    literals: [],
    dialogueOf: ({ script, reference }) => ({
      requests: requestsFor(model.stepsOf(model.upTo(script, reference.frames.length - 1))).map(({ line }) => line),
      replies: replyLines(reference),
    }),
    async buildForEdits(changed) {
      const copy = siteWithin(site);
      const path = join(copy.folder, 'main');
      const driver = await nativeHelper(DRIVER);
      const built = await buildWith(copy, withChanged(changed), EDIT_FLAGS, driver, path, own[0]?.path).catch(
        unlessRefused,
      );
      return built?.ok ? (input) => runEditSearch(copy, path, {}, input) : (built?.messages ?? '');
    },
    async playerWith(changed) {
      const copy = siteWithin(site);
      const path = join(copy.folder, 'main');
      return (await build(copy, withChanged(changed), path).catch(unlessRefused)) && playerAt(path);
    },
  };
}
