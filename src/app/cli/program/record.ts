import { UsageError } from '../../../api/errors.ts';
import type { LoadedScenario } from '../../../core/scenario/suite.ts';

interface RecordOptions {
  update?: boolean;
  check?: boolean;
  from?: string;
  sandbox: boolean;
}

export async function recordProgram(
  _paths: string[],
  _loaded: LoadedScenario[],
  _options: RecordOptions,
): Promise<void> {
  throw new UsageError('a plain program cannot be recorded yet');
}
