import type { VNode } from 'preact';
import { visible } from '../../../api/visible.ts';
import type { SourceView, StudentView } from '../views.ts';
import { lineOf } from './annotations.ts';
import { Field } from './field.tsx';
import { save } from './saving.ts';

/** The comments on the whole work, and any whose line is gone. */
export function Remarks({ student, source }: { student: StudentView; source: SourceView | undefined }): VNode {
  const others = student.entries.filter(
    ({ column, isMine, overruledBy }) => column === 'comment' && !isMine && !overruledBy,
  );
  const stranded = student.lineComments.filter((comment) => source && !lineOf(comment, source.files));
  return (
    <section aria-label="Comments">
      <h2>
        Comment{' '}
        <small class="soft">
          <kbd>c</kbd>
        </small>
      </h2>
      {others.map(({ by, text }) => (
        <p class="comment written">
          <b>{visible(by)}</b> {visible(text)}
        </p>
      ))}
      <Field
        id="comment"
        label="Comment on the whole"
        placeholder="The student sees this. Enter saves; Shift+Enter starts a line."
        value={student.own.comment ?? ''}
        hasLines
        onSave={(comment, over) =>
          save(student, { kind: 'cells', cells: { comment }, over: over === undefined ? {} : { comment: over } })
        }
      />
      {stranded.map(({ file, line, code, text, by, isMine }) => (
        <p class="comment written">
          <b>{visible(by)}</b>{' '}
          <span class="soft">{visible(`on ${file}:${line}, a line that this work no longer has:`)}</span>{' '}
          {visible(text)}{' '}
          {isMine && (
            <button type="button" onClick={() => save(student, { kind: 'line', file, line, code, text: '' })}>
              Remove
            </button>
          )}
        </p>
      ))}
    </section>
  );
}
