// The model is run again from the start for each line, so it plays in the sandbox and under the limits of grading.
import { basename, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { UsageError } from '../../../api/errors.ts';
import type { Scenario } from '../../../api/scenario.ts';
import { visible } from '../../../api/visible.ts';
import { shellWord } from '../../../api/words.ts';
import { converse } from '../../../games/program/converse.ts';
import { screenLines } from '../../../games/program/dialogue.ts';
import type { Work } from '../../../games/program/running/prepare.ts';
import type { Runnable } from '../../../games/program/running/runnable.ts';
import { linesOf, type Script } from '../../../games/program/script.ts';
import { isWithin } from '../../../host/files.ts';
import { folderArgument } from '../../games/assignments.ts';
import { openModel, type ProgramAssignment, withModel } from '../../program/model.ts';
import { saveScenario, scenarioText } from '../../program/save.ts';
import { FAULT_ADVICE, type Take, takesWith } from '../../program/takes.ts';
import { print, warn } from '../terminal.ts';

export interface ProgramPlay {
  /** Its arguments and files are kept, and with `resume` its input. */
  scenario?: Scenario;
  resume?: boolean;
  arg?: string[];
  /** Where to save it. Nothing is there yet. */
  path?: string;
  title?: string;
  sandbox: boolean;
}

export async function playProgram(course: ProgramAssignment, options: ProgramPlay): Promise<void> {
  const { path, sandbox } = options;
  const { args = [], files = {}, input = '' } = (options.scenario?.script ?? {}) as Partial<Script>;
  const opening = { args: options.arg ?? args, files, input: options.resume ? input.replace(/[^\n]$/, '$&\n') : '' };
  const model = await openModel(course, { sandbox });
  const { script, take } = await withModel(model, async (runnable) => {
    const script = process.stdin.isTTY
      ? await typedTo(model, runnable, opening)
      : { ...opening, input: opening.input + (await text(process.stdin)) };
    return { script, take: (await takesWith(model, runnable, [script]))[0] as Take };
  });
  const draft = { title: options.title || basename(path ?? 'Played').replace(/\.ya?ml$/i, ''), script };
  if (take.fault) warn(`the model ${take.fault}. ${FAULT_ADVICE}`);
  if (take.kind === 'trouble')
    throw new UsageError(
      `with this input and then its end, the model ${take.trouble}. Nothing was saved. The scenario was:\n${scenarioText(draft)}`,
    );
  const screen = screenLines(take.dialogue).map(({ printed, typed = '' }) => printed + typed);
  if (!process.stdin.isTTY) print(visible(screen.join('\n')));
  if (!path) return;
  saveScenario(path, draft, take.dialogue, model, course);
  const outside = `It lies outside the course, so it counts only with --cases ${shellWord(path)}.`;
  const next = isWithin(resolve(path), course.folder)
    ? 'It is worth 1 point; "points:" in the file changes that.'
    : outside;
  const show = `grade show ${shellWord(path)} --assignment ${shellWord(folderArgument(course.folder))}`;
  print(visible(`\nSaved ${path} and its golden. ${next}\nSee it: ${show}`));
}

/** Shows the model's side and takes a line each time it waits, until it ends or the input does. */
async function typedTo(model: Work, runnable: Runnable, opening: Script): Promise<Script> {
  const script = { ...opening };
  print('(This is the model. Use it as a student would; Ctrl-D ends the input.)');
  // The terminal's own line editing leaves a prompt where the model put it.
  const reader = createInterface({ input: process.stdin, terminal: false });
  const typed = reader[Symbol.asyncIterator]();
  const resumed = linesOf(opening.input);
  let shown = 0;
  try {
    for (;;) {
      const heard = await converse(model, runnable, script);
      if (!heard) {
        warn('the model could not be followed a line at a time. Type the rest of the input, then Ctrl-D.');
        for await (const line of typed) script.input += `${line}\n`;
        return script;
      }
      const said = heard.prompts.map((prompt, index) => prompt + (resumed[index] ?? '')).slice(shown);
      process.stdout.write(visible(said.join('') + heard.farewell));
      shown = heard.prompts.length;
      if (shown <= linesOf(script.input).length) return script;
      const { value, done } = await typed.next();
      if (done) break;
      script.input += `${value}\n`;
    }
  } finally {
    reader.close();
  }
  return script;
}
