import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { visible } from '../../../api/visible.ts';
import { questionsOf } from '../../../core/marking/report.ts';
import type { StudentView } from '../views.ts';
import { UNSAVED } from './field.tsx';
import { returnTo } from './keys.ts';
import { save } from './saving.ts';
import { update } from './state.ts';

/** Saved only on request, since half-written hints would be refused, and whole ones start a regrade. */
export function Hints({ student }: { student: StudentView }): VNode {
  const { hints, report } = student;
  const field = useRef<HTMLTextAreaElement>(null);
  const text = hints ?? (report.hintDraft ? `${report.hintDraft}\n` : '');
  const regrade = async (): Promise<void> => {
    const input = field.current;
    input?.blur();
    if (!input || !(await save(student, { kind: 'hints', text: input.value }))) return returnTo(input);
    input.removeAttribute(UNSAVED);
    update({ tab: 'findings' });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    regrade();
  };
  return (
    <div class="beside">
      <div>
        <textarea
          key={text}
          id="hints"
          ref={field}
          class="code"
          aria-label="Hints"
          spellcheck={false}
          rows={10}
          defaultValue={text}
          placeholder="feature: traps"
          onKeyDown={onKeyDown}
          onInput={({ currentTarget }) => currentTarget.setAttribute(UNSAVED, '')}
        />
        <button type="button" onClick={regrade}>
          <kbd>Ctrl+Enter</kbd> Save and regrade
        </button>
      </div>
      <div>
        {questionsOf(report).map((question) => question.rules && <p>{visible(question.text)}</p>)}
        <p class="soft">
          {hints === undefined
            ? 'This is what the referee learnt.'
            : "This is the student's hint file; saving it empty removes it."}{' '}
          A line that begins with # is an example: take the # away, and put in what this game does.
        </p>
      </div>
    </div>
  );
}
