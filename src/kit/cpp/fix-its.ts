import { uniqBy } from 'es-toolkit';
import type { FixIt } from '../../api/errors.ts';
import type { Fix } from '../../api/source.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { sourceText } from './source-text.ts';

export const FIX_IT_FLAG = '-fdiagnostics-parseable-fixits';

const FIX_IT = /^fix-it:"(.*)":\{(\d+):(\d+)-(\d+):(\d+)\}:"(.*)"$/;

/** Takes the fix-its out of a compiler's messages. Those for warnings are dropped: they would change what the code means. */
export function splitFixIts(printed: string): { messages: string; fixIts: FixIt[] } {
  const messages: string[] = [];
  const fixIts: FixIt[] = [];
  let isError = false;
  for (const line of printed.split('\n')) {
    const severity = /^\S.*?: (?:fatal )?(error|warning): /.exec(line)?.[1];
    if (severity) isError = severity === 'error';
    const [whole, file = '', ...rest] = FIX_IT.exec(line) ?? [];
    const [fromLine = 0, fromColumn = 0, toLine = 0, toColumn = 0] = rest.map(Number);
    if (!whole) messages.push(line);
    else if (isError)
      fixIts.push({
        file: Buffer.from(unescaped(file), 'latin1').toString(),
        from: { line: fromLine, column: fromColumn },
        to: { line: toLine, column: toColumn },
        text: unescaped(rest[4] ?? ''),
      });
  }
  return { messages: messages.join('\n'), fixIts: uniqBy(fixIts, (fixIt) => JSON.stringify(fixIt)) };
}

function unescaped(text: string): string {
  return text.replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : ({ n: '\n', t: '\t' }[code] ?? code),
  );
}

/** The files with the fix-its made, and each line that changed. */
export function withFixIts(files: SubmittedFile[], fixIts: FixIt[]): { files: SubmittedFile[]; fixes: Fix[] } {
  const fixes: Fix[] = [];
  const mended = files.map((file) => {
    const lines = file.bytes.toString('latin1').split('\n');
    const own = fixIts.filter(
      ({ file: path, from, to }) => path === file.path && from.line === to.line && from.line <= lines.length,
    );
    for (const line of new Set(own.map(({ from }) => from.line))) {
      const was = lines[line - 1] ?? '';
      let [now, limit] = [was, Number.POSITIVE_INFINITY];
      for (const { from, to, text } of own
        .filter((one) => one.from.line === line)
        .sort((a, b) => b.from.column - a.from.column)) {
        if (to.column > limit) continue;
        now = now.slice(0, from.column - 1) + text + now.slice(to.column - 1);
        limit = from.column;
      }
      lines[line - 1] = now;
      fixes.push({ file: file.path, line, was: readable(was), now: readable(now) });
    }
    return { ...file, bytes: Buffer.from(lines.join('\n'), 'latin1') };
  });
  return { files: mended, fixes };
}

function readable(line: string): string {
  return sourceText(Buffer.from(line, 'latin1'))
    .trim()
    .replace(/\s*\n\s*/g, ' ⏎ ');
}
