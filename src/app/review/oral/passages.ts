import { chunk } from 'es-toolkit';
import { isSource, type Submission, type SubmittedFile } from '../../../api/submission.ts';
import type { Assignment } from '../../../core/assignment.ts';
import { readProvided } from '../../../kit/cpp/provided.ts';
import { withCursor } from '../../../kit/cpp/source/syntax.ts';
import { sourceText } from '../../../kit/cpp/source-text.ts';
import type { Quote } from './question.ts';

/** A whole function of the student's, or a stretch of a file that has none. */
export type Passage = Omit<Quote, 'isCut'>;

interface Span {
  name: string;
  /** Indices of lines; `end` is one past the last. */
  start: number;
  end: number;
}

const SCRIPT = /\.(py|js|mjs|ts|java|kt|cs|go|rs|rb|pl|php|lua|hs|ml|swift|sh)$/i;
const [MOST_FILES, LARGEST_FILE] = [40, 200_000];
const STRETCH = 10;

/** None for an executable. What the course provides is not the student's to explain. */
export async function passagesOf(submission: Submission | undefined, assignment: Assignment): Promise<Passage[]> {
  if (submission?.kind !== 'source') return [];
  const provided = [...readProvided(assignment), ...(assignment.game.provided?.(assignment) ?? [])];
  const given = squeezed(provided.map(({ bytes }) => sourceText(bytes)).join('\n'));
  const files = submission.files.filter(isCode).slice(0, MOST_FILES);
  const passages: Passage[] = [];
  for (const { path, bytes } of files) {
    const lines = sourceText(bytes).trimEnd().split('\n');
    const spans = isSource(path) ? await cppFunctions(lines) : /\.py$/i.test(path) ? pythonFunctions(lines) : [];
    // A header without functions only declares things.
    const isWorthStretches = spans.length === 0 && !/\.h\w*$/i.test(path.replace(/\.hs$/i, ''));
    for (const { name, start, end } of isWorthStretches ? stretchesOf(lines) : spans) {
      const own = lines.slice(start, end);
      if (!given.includes(squeezed(own.join(''))))
        passages.push({ file: path, line: start + 1, lines: own, function: name });
    }
  }
  return passages;
}

function isCode({ path, bytes }: SubmittedFile): boolean {
  return (
    bytes.length <= LARGEST_FILE && (isSource(path) || SCRIPT.test(path) || bytes.toString('latin1', 0, 2) === '#!')
  );
}

function squeezed(code: string): string {
  return code.replace(/\s+/g, '');
}

/** The parser recovers from errors, so work that does not build has functions too. Where it had to, it may have their ends wrong. */
async function cppFunctions(lines: string[]): Promise<Span[]> {
  const spans = await withCursor(lines.join('\n'), (cursor) =>
    cursor.currentNode.descendantsOfType('function_definition').flatMap((node) => {
      const [declarator] = node?.childForFieldName('declarator')?.descendantsOfType('function_declarator') ?? [];
      const name = declarator?.childForFieldName('declarator')?.text ?? '';
      if (!node || !/^[\w:~]{1,60}$/.test(name)) return [];
      return { name: node.hasError ? '' : name, start: node.startPosition.row, end: node.endPosition.row + 1 };
    }),
  );
  return spans ?? [];
}

function pythonFunctions(lines: string[]): Span[] {
  return lines.flatMap((line, start) => {
    const [, margin = '', name] = /^(\s*)(?:async )?def (\w{1,60})/.exec(line) ?? [];
    if (!name) return [];
    let end = start + 1;
    for (let at = end; at < lines.length; at++) {
      const depth = lines[at]?.search(/[^\s]/) ?? -1;
      if (depth < 0 || /^\s*[#)]/.test(lines[at] ?? '')) continue;
      if (depth <= margin.length) break;
      end = at + 1;
    }
    return { name, start, end };
  });
}

function stretchesOf(lines: string[]): Span[] {
  return chunk(lines, STRETCH).map(({ length }, index) => ({
    name: '',
    start: index * STRETCH,
    end: index * STRETCH + length,
  }));
}
