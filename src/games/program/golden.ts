// A golden reads like a terminal. `|` begins a line that the program printed, and `>` one that ends with a line of input.
import type { Recorded } from '../../api/game.ts';
import type { Transcript } from '../../api/transcript.ts';
import { type Dialogue, dialogueOf, screenLines, toTranscript } from './dialogue.ts';
import { linesOf, type Script, withoutLineEnd } from './script.ts';

const NO_LINE_END = '\\ no line end';
const NAMED: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\r': '\\r' };
const UNNAMED: Record<string, string> = { '\\': '\\', t: '\t', r: '\r' };

export const GOLDEN_FORMAT: Recorded = { goldenLines, readGolden };

export function goldenLines(transcript: Transcript): string[] {
  const dialogue = dialogueOf(transcript);
  const lines = screenLines(dialogue).flatMap(({ printed, typed, isOpen }) =>
    typed === undefined ? [marked('|', printed), ...(isOpen ? [NO_LINE_END] : [])] : marked('>', printed + typed),
  );
  return [...lines, `exit ${dialogue.exitStatus}`];
}

export function readGolden(
  lines: string[],
  script: Script,
  fail: (index: number, message: string) => never,
): Transcript {
  const unread = linesOf(script.input).values();
  let last: Dialogue['exchanges'][number] = { output: '' };
  const exchanges = [last];
  let exitStatus: number | undefined;
  // No line is written with a blank at its end, so any there is an editor's.
  for (const [index, line] of lines.map((saved) => saved.trimEnd()).entries()) {
    if (line === '') continue;
    const text = unescaped(line.slice(2));
    if (exitStatus !== undefined) fail(index, 'nothing may follow the exit status');
    else if (/^exit \d+$/.test(line)) exitStatus = Number(line.slice('exit '.length));
    else if (line === NO_LINE_END) last.output = withoutLineEnd(last.output);
    else if (/^\|( |$)/.test(line)) last.output += `${text}\n`;
    else if (/^>( |$)/.test(line)) {
      const input: string = unread.next().value ?? fail(index, 'the scenario has no more input');
      const typed = withoutLineEnd(input);
      if (!text.endsWith(typed)) fail(index, "this line does not end with the scenario's next line of input");
      last.output += text.slice(0, text.length - typed.length);
      last = { input, output: '' };
      exchanges.push(last);
    } else fail(index, 'expected a line that begins with "| " or "> ", or the exit status');
  }
  return toTranscript({ exchanges, exitStatus: exitStatus ?? fail(lines.length - 1, 'expected "exit 0" at the end') });
}

/** Escapes what an editor would hide, strip or change. */
function marked(mark: string, text: string): string {
  const escaped = text.replace(
    /[\\\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]|\s$/gu,
    (character) => NAMED[character] ?? `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
  return `${mark} ${escaped}`.trimEnd();
}

function unescaped(text: string): string {
  return text.replace(/\\(?:([\\tr])|u\{([0-9a-f]{1,5})\})/g, (_, name: string | undefined, code: string) =>
    name ? (UNNAMED[name] as string) : String.fromCodePoint(Number.parseInt(code, 16)),
  );
}
