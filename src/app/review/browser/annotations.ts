import { minBy } from 'es-toolkit';
import { visible } from '../../../api/visible.ts';
import { fixesOf } from '../../report/lines.ts';
import type { LineCommentView, SourceView, StudentView } from '../views.ts';

/** Something to show under a line of the source. */
export interface Annotation {
  path: string;
  line: number;
  kind: 'suspect' | 'fix' | 'warning' | 'comment';
  label: string;
  text: string;
  comment?: LineCommentView;
}

type Files = SourceView['files'];

/** In the order in which a marker wants them. */
export function annotationsOf({ report, lineComments }: StudentView, files: Files): Annotation[] {
  const at = (file: string, line: number, rest: Omit<Annotation, 'path' | 'line'>): Annotation[] => {
    const path = pathOf(file, files);
    return path === undefined ? [] : [{ path, line, ...rest }];
  };
  const suspects = report.causes.flatMap(({ rule, explanation, lines = [], check }) => {
    const [, file = '', line] =
      /^(.*):(\d+)$/.exec(report.checks.find(({ id }) => id === check)?.evidence.location ?? '') ?? [];
    const isListed = lines.some((own) => own.file === file && own.line === Number(line));
    return [...lines, ...(line && !isListed ? [{ file, line: Number(line) }] : [])].flatMap((place, rank) =>
      at(place.file, place.line, {
        kind: 'suspect',
        label: rank === 0 ? rule : `${rule}, less likely`,
        text: rank === 0 ? explanation : '',
      }),
    );
  });
  const fixes = [...report.causes.flatMap(fixesOf), ...(report.ifMended?.fixes ?? [])];
  const errors = [...(report.problem ?? '').matchAll(/^(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)/gm)];
  return [
    ...errors.flatMap(([, file = '', line, text = '']) =>
      at(file, Number(line), { kind: 'suspect', label: 'error', text }),
    ),
    ...suspects,
    ...fixes.flatMap(({ file, line, now }) =>
      at(file, line, { kind: 'fix', label: 'mended by', text: now || '(taking the line out)' }),
    ),
    ...(report.warnings ?? []).flatMap(({ file, line, text }) =>
      at(file, line, { kind: 'warning', label: 'warning', text }),
    ),
    ...lineComments.flatMap((comment) => {
      const line = lineOf(comment, files);
      return line ? at(comment.file, line, { kind: 'comment', label: comment.by, text: comment.text, comment }) : [];
    }),
  ];
}

/** Where a comment's line is now. After a new hand-in it may have moved, or be gone. */
export function lineOf({ file, line, code }: LineCommentView, files: Files): number | undefined {
  const lines = files.find(({ path }) => path === pathOf(file, files))?.text.split('\n') ?? [];
  if (!code) return line <= lines.length ? line : undefined;
  const alike = lines.flatMap((text, index) => (quoted(text) === code ? index + 1 : []));
  return minBy(alike, (other) => Math.abs(other - line));
}

const LONGEST_QUOTE = 300;

/** A line as a comment keeps it. */
export function quoted(line: string): string {
  return visible(
    line
      .replace(/[\u200b\ufeff]/g, '')
      .trim()
      .slice(0, LONGEST_QUOTE),
  ).trim();
}

/** A report may name a file from within the folder of the version that was graded. */
function pathOf(file: string, files: Files): string | undefined {
  const paths = files.map(({ path }) => path);
  const within = paths.filter((path) => path.endsWith(`/${file}`));
  return paths.includes(file) ? file : within.length === 1 ? within[0] : undefined;
}
