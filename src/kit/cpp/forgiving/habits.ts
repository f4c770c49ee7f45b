// Habits from Windows that compile here too, so that only the text shows them.

import type { SubmittedFile } from '../../../api/submission.ts';
import { withoutComments } from '../source-text.ts';

const WINDOWS_COMMAND = /\bsystem\s*\(\s*"(pause|cls|color|title|mode|chcp)\b/i;
const WINDOWS_FORMAT = /"[^"\n]*(%I64[dux])/;
const PRAGMA = /^[ \t]*#[ \t]*pragma[ \t]+(warning|comment)\b/m;

/** A file that asks which system it is on has its own answer for this one. */
function unconditionalText({ bytes }: SubmittedFile): string {
  return /WIN32|WIN64|_MSC_VER|__linux/.test(bytes.toString('latin1')) ? '' : withoutComments(bytes.toString('latin1'));
}

export function callsWindowsShell(file: SubmittedFile): boolean {
  return file.bytes.includes('system') && WINDOWS_COMMAND.test(unconditionalText(file));
}

/** Without a stand-in it is an ordinary function, and only the linker misses `main`. */
export function windowsMainIn(file: SubmittedFile): string | undefined {
  return /\b(_tmain|wmain)(?=\s*\()/.exec(unconditionalText(file))?.[0];
}

export function habitNotes(files: SubmittedFile[]): string[] {
  return files.flatMap((file) => {
    const text = unconditionalText(file);
    const [command, pragma] = [WINDOWS_COMMAND.exec(text)?.[1], PRAGMA.exec(text)?.[1]];
    const format = WINDOWS_FORMAT.exec(text)?.[1];
    return [
      ...(format
        ? [
            `${file.path} has ${format}, which means something else outside Windows; write ${format.replace('I64', 'll')}.`,
          ]
        : []),
      ...(command
        ? [`${file.path} calls system("${command}"), which only Windows has; it was skipped, at no cost.`]
        : []),
      ...(pragma ? [`${file.path} has #pragma ${pragma}, which only Visual Studio reads; it was ignored.`] : []),
    ];
  });
}
