import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { AssignmentView } from '../../api/assignment.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { PROVIDED_FOLDER } from '../../core/assignment.ts';
import { readIfThere } from '../../host/files.ts';
import { packagePath } from '../../host/package.ts';

/** The files that a submission may lack: the course's own, then those of the built-in assignment for the same game. */
export function readProvided({ folder, gameName, withheld = [] }: AssignmentView): SubmittedFile[] {
  return [folder, packagePath('cases', gameName)]
    .map((course) => join(course, PROVIDED_FOLDER))
    .filter(existsSync)
    .flatMap((provided) =>
      readdirSync(provided).flatMap((name) => {
        const bytes = withheld.includes(join(provided, name)) ? undefined : readIfThere(join(provided, name));
        return bytes ? [{ path: name, bytes }] : [];
      }),
    );
}
