import { cpSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { UsageError } from '../../../api/errors.ts';
import { visible } from '../../../api/visible.ts';
import { ASSIGNMENT_FILE } from '../../../core/assignment.ts';
import { decodeLines } from '../../../host/decode.ts';
import { findFiles, writeWhole } from '../../../host/files.ts';
import { loadAssignment } from '../../games/assignments.ts';
import { openModel, type ProgramAssignment } from '../../program/model.ts';
import { saveScenario } from '../../program/save.ts';
import { type Take, takesOf } from '../../program/takes.ts';
import { print } from '../terminal.ts';

export interface InitOptions {
  from?: string;
  tests?: string;
  compare?: string;
  sandbox: boolean;
}

export async function initProgram(folder: string, { from, tests, compare, sandbox }: InitOptions): Promise<void> {
  if (!from) throw new UsageError('name the model solution with --from');
  const modelPath = join('model', basename(resolve(from)));
  cpSync(from, join(folder, modelPath), { recursive: true });
  writeWhole(join(folder, ASSIGNMENT_FILE), stringify({ game: 'program', model: modelPath, compare }));
  const assignment = loadAssignment(resolve(folder)) as ProgramAssignment;
  const model = await openModel(assignment, { sandbox });
  const drafts = (tests ? findFiles(tests, (name) => name.endsWith('.in')) : []).map((path) => ({
    title: basename(path, '.in'),
    script: { args: [], files: {}, input: decodeLines(readFileSync(path)) },
  }));
  const takes = await takesOf(
    model,
    drafts.map(({ script }) => script),
  );
  for (const [index, draft] of drafts.entries()) {
    const { dialogue, trouble } = takes[index] as Take;
    if (dialogue) saveScenario(join(folder, 'tests', `${draft.title}.yaml`), draft, dialogue, model, assignment);
    else print(visible(`${draft.title}: the model ${trouble}`));
  }
  print(visible(`Made ${folder}.`));
}
