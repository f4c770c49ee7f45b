import type { Scenario } from '../../../api/scenario.ts';
import { visible } from '../../../api/visible.ts';
import { recordedGolden } from '../../../core/scenario/recorded-golden.ts';
import { goldenLines, readGolden } from '../../../games/program/golden.ts';
import type { ProgramAssignment } from '../../program/model.ts';
import { print } from '../terminal.ts';

export function showProgram(scenario: Scenario, assignment: ProgramAssignment): void {
  const { transcript } = recordedGolden(scenario, { goldenLines, readGolden }, assignment);
  print(visible([scenario.title, '', ...goldenLines(transcript)].join('\n')));
}
