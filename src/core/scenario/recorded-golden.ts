// Goldens of a game that has no reference. They are all that says what is right, so each scenario must have one.
import { UsageError } from '../../api/errors.ts';
import type { Recorded } from '../../api/game.ts';
import type { Golden, Scenario } from '../../api/scenario.ts';
import { shellWord } from '../../api/words.ts';
import type { Assignment } from '../assignment.ts';
import { goldenPathOf, headingLines, openGolden } from './golden.ts';

export function formatRecorded(golden: Golden, recorded: Recorded): string {
  return `${[...headingLines(golden), '', ...recorded.goldenLines(golden.transcript)].join('\n')}\n`;
}

export function recordedGolden(scenario: Scenario, recorded: Recorded, { folder }: Assignment): Golden {
  const path = goldenPathOf(scenario.path);
  try {
    const file = openGolden(path);
    if (!file) throw new UsageError(`${scenario.path}:1:1: it has no golden yet`);
    const { origin, scenarioHash, lines, fail } = file;
    if (scenarioHash !== scenario.hash) throw new UsageError(`${path}:3: stale golden: its scenario has changed`);
    return { origin, scenarioHash, transcript: recorded.readGolden(lines, scenario.script, fail) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const command = `grade record --update ${shellWord(scenario.path)} --assignment ${shellWord(folder)}`;
    throw new UsageError(`${error.message}. Run: ${command}`);
  }
}
