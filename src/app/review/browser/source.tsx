import { group } from 'd3-array';
import { clamp, sortBy } from 'es-toolkit';
import type { ComponentChild, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { visible } from '../../../api/visible.ts';
import type { SourceView, StudentView } from '../views.ts';
import { type Annotation, annotationsOf, quoted } from './annotations.ts';
import { Field } from './field.tsx';
import { highlightedLines } from './highlight.tsx';
import { focus } from './keys.ts';
import { save } from './saving.ts';
import { update } from './state.ts';

interface Place {
  path: string;
  line: number;
}

const PAGE_LINES = 20;
const MOVES: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -PAGE_LINES,
  PageDown: PAGE_LINES,
  Home: -Infinity,
  End: Infinity,
};

/** It opens on the likeliest suspect line. */
export function Source({ student, source: { files, notes } }: { student: StudentView; source: SourceView }): VNode {
  const annotations = useMemo(() => annotationsOf(student, files), [student, files]);
  // Refs, since keys come faster than state is drawn.
  const cursor = useRef<Place>(annotations[0] ?? { path: files[0]?.path ?? '', line: 1 });
  const edited = useRef<Place>();
  const { path, line } = cursor.current;
  const text = files.find((file) => file.path === path)?.text ?? '';
  const lines = useMemo(() => highlightedLines(path, text), [path, text]);
  const byLine = useMemo(
    () =>
      group(
        annotations.filter((own) => own.path === path),
        (own) => own.line,
      ),
    [annotations, path],
  );
  useLayoutEffect(() => document.querySelector('#code .cursor')?.scrollIntoView({ block: 'center' }), [path]);

  const goTo = (place: Place | undefined, block: ScrollLogicalPosition = 'nearest'): void => {
    cursor.current = place ?? cursor.current;
    update();
    document.querySelector('#code .cursor')?.scrollIntoView({ block });
  };
  const comment = (at: number): void => {
    edited.current = { path, line: at };
    goTo(edited.current);
    focus('#line-comment');
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const by = MOVES[key];
    if (by) goTo({ path, line: clamp(line + by, 1, lines.length) });
    else if (key === 'Enter' && files.length > 0) comment(line);
    else if (key === '[' || key === ']')
      goTo({
        path: neighbour(
          files.map((file) => file.path),
          path,
          key === ']' ? 1 : -1,
        ),
        line: 1,
      });
    else if (key === ',' || key === '.') goTo(nextMarked(annotations, cursor.current, key === '.' ? 1 : -1), 'center');
    else return;
    event.preventDefault();
  };
  const editor = (place: Place): VNode => {
    const own = byLine.get(place.line)?.find((annotation) => annotation.comment?.isMine)?.comment;
    const on = own ?? { file: path, line: place.line, code: quoted(text.split('\n')[place.line - 1] ?? '') };
    const close = (): void => {
      if (edited.current === place) edited.current = undefined;
      update();
    };
    return (
      <Field
        key={`${path}:${place.line}`}
        id="line-comment"
        label={`Comment on line ${place.line}`}
        placeholder="The student sees this. Enter saves; an empty comment is removed."
        value={own?.text ?? ''}
        hasLines
        returnsTo="#code"
        onSave={(written, over) =>
          save(student, { kind: 'line', file: on.file, line: on.line, code: on.code, text: written, over })
        }
        onDone={close}
      />
    );
  };

  return (
    <section id="source" aria-label="Source">
      <nav class="tabs">
        {files.map((file) => (
          <button
            type="button"
            tabIndex={-1}
            aria-pressed={file.path === path}
            onClick={() => goTo({ path: file.path, line: 1 })}
          >
            {visible(file.path)}
            {annotations.some((own) => own.path === file.path) && (
              <span class="wait" title="Has marked lines">
                {' '}
                ●
              </span>
            )}
          </button>
        ))}
        <span class="soft hint" title="Then ↑ and ↓ choose a line, and Enter comments on it">
          <kbd>l</kbd> lines
        </span>
      </nav>
      {notes.map((note) => (
        <p class="soft">{visible(note)}</p>
      ))}
      <div
        id="code"
        class="code"
        role="application"
        aria-label={`${visible(path)}, line ${line}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys, as an editor does
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        {files.length > 0 &&
          lines.map((pieces, index) => (
            <SourceLine
              pieces={pieces}
              number={index + 1}
              isCursor={index + 1 === line}
              annotations={byLine.get(index + 1)}
              editor={
                edited.current?.path === path && edited.current.line === index + 1 ? editor(edited.current) : undefined
              }
              onComment={comment}
            />
          ))}
      </div>
    </section>
  );
}

interface LineProps {
  pieces: ComponentChild[];
  number: number;
  isCursor: boolean;
  annotations: Annotation[] | undefined;
  editor: VNode | undefined;
  onComment(line: number): void;
}

function SourceLine({ pieces, number, isCursor, annotations, editor, onComment }: LineProps): VNode {
  // Drawn anew only when it changes: a file has thousands. `onComment` is the same for as long as `pieces` are.
  return useMemo(
    () => (
      <div class={`line ${isCursor ? 'cursor' : ''} ${annotations ? `has-${annotations[0]?.kind}` : ''}`}>
        <button
          type="button"
          class="gutter"
          tabIndex={-1}
          title="Comment on this line"
          onClick={() => onComment(number)}
        >
          {number}
        </button>
        <code>{pieces}</code>
        {annotations
          ?.filter(({ comment }) => !(editor && comment?.isMine))
          .map(({ kind, label, text }) => (
            <p class={`annotation is-${kind}`}>
              <b>{visible(label)}</b> {kind === 'fix' ? <code>{visible(text)}</code> : visible(text)}
            </p>
          ))}
        {editor}
      </div>
    ),
    [pieces, isCursor, annotations, editor],
  );
}

function neighbour(paths: string[], path: string, by: number): string {
  return paths.at((paths.indexOf(path) + by) % paths.length) ?? path;
}

function nextMarked(annotations: Annotation[], from: Place, by: number): Place | undefined {
  const others = annotations.filter(({ path, line }) => path !== from.path || line !== from.line);
  const places = sortBy<Place>([...others, from], ['path', 'line']);
  return places.at((places.indexOf(from) + by) % places.length);
}
