import type { Scenario } from '../../../api/scenario.ts';
import { visible, visibleLine } from '../../../api/visible.ts';
import { count, shellWord } from '../../../api/words.ts';
import { recordedGolden } from '../../../core/scenario/recorded-golden.ts';
import { dialogueOf, screenLines } from '../../../games/program/dialogue.ts';
import { GOLDEN_FORMAT } from '../../../games/program/golden.ts';
import { linesOf, type Script, withoutLineEnd } from '../../../games/program/script.ts';
import type { ProgramAssignment } from '../../program/model.ts';
import { coloursFor, print } from '../terminal.ts';

export function showProgram(scenario: Scenario, assignment: ProgramAssignment): void {
  const dialogue = dialogueOf(recordedGolden(scenario, GOLDEN_FORMAT, assignment).transcript);
  const { args, files, input } = scenario.script as Script;
  const { bold } = coloursFor();
  const screen = screenLines(dialogue);
  const blocks = [
    [
      `${visible(scenario.title)} (${scenario.scored ? count(scenario.points ?? 0, 'point') : 'not scored'})`,
      ...(args.length > 0 ? [`Arguments: ${visibleLine(args.map(shellWord).join(' '))}`] : []),
    ],
    ...Object.entries(files).map(([name, content]) => textBlock(`File ${visibleLine(name)}`, content)),
    textBlock('Input', input),
    [
      `On a terminal${dialogue.exchanges.length > 1 ? ', where a line marked > ends with what is typed' : ''}:`,
      ...screen.map(({ printed, typed }) =>
        typed === undefined ? `  | ${visible(printed)}` : `  > ${visible(printed)}${bold(visible(typed))}`,
      ),
      ...(screen.at(-1)?.isOpen ? ['The last line has no line end.'] : []),
      `Exit status ${dialogue.exitStatus}`,
    ],
  ];
  print(blocks.map((lines) => lines.join('\n')).join('\n\n'));
}

function textBlock(heading: string, content: string): string[] {
  if (content === '') return [`${heading}: empty`];
  return [
    `${heading}${content.endsWith('\n') ? '' : ', whose last line has no line end'}:`,
    ...linesOf(content).map((line) => `    ${visible(withoutLineEnd(line))}`),
  ];
}
