import { EXIT } from '../../../api/errors.ts';
import { visible } from '../../../api/visible.ts';
import { goldenPathOf } from '../../../core/scenario/golden.ts';
import type { LoadedScenario } from '../../../core/scenario/suite.ts';
import type { Script } from '../../../games/program/script.ts';
import { readIfThere, writeWhole } from '../../../host/files.ts';
import { openModel, type ProgramAssignment } from '../../program/model.ts';
import { goldenText } from '../../program/save.ts';
import { type Take, takesOf } from '../../program/takes.ts';
import { print } from '../terminal.ts';

interface RecordOptions {
  update?: boolean;
  check?: boolean;
  from?: string;
  sandbox: boolean;
}

export async function recordProgram(_paths: string[], loaded: LoadedScenario[], options: RecordOptions): Promise<void> {
  const model = await openModel(loaded[0]?.assignment as ProgramAssignment, { sandbox: options.sandbox }, options.from);
  const takes = await takesOf(
    model,
    loaded.map(({ scenario }) => scenario.script as Script),
  );
  for (const [index, { scenario }] of loaded.entries()) {
    const { dialogue, trouble } = takes[index] as Take;
    const path = goldenPathOf(scenario.path);
    const [stored, text] = [readIfThere(path)?.toString(), dialogue && goldenText(scenario.hash, dialogue, model)];
    if (text && stored === text) continue;
    const isWritten = text && !options.check && (stored === undefined || options.update);
    if (isWritten) writeWhole(path, text);
    else process.exitCode = EXIT.fellShort;
    print(visible(trouble ? `${scenario.path}: the model ${trouble}` : `${isWritten ? 'wrote' : 'differs'} ${path}`));
  }
}
