import { pickBy } from 'es-toolkit';
import type { TargetedEvent, VNode } from 'preact';
import type { StudentView } from '../views.ts';
import { UNSAVED } from './field.tsx';
import { returnTo } from './keys.ts';
import { save } from './saving.ts';

const FIELDS = {
  adjust: ['Adjust the total by', '+3 or -5'],
  reason: ['Reason, which the student sees', ''],
  override: ["In place of the machine's score", ''],
  submitted: ['Handed in at', '2024-12-10 00:05'],
  extension: ['Extension', 'days, or a new deadline'],
  use: ['Grade this version or copy', 'hand-in 1, or a full path'],
};

/** One form, since an adjustment or an override is only whole with its reason. */
export function Decisions({ student }: { student: StudentView }): VNode {
  const { own, choices } = student;
  const onSubmit = async (event: TargetedEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = event.currentTarget;
    const typed = Object.fromEntries(
      Object.keys(FIELDS).map((column) => [column, String(new FormData(form).get(column))]),
    );
    const cells = pickBy(typed, (text, column) => text !== (own[column] ?? '')) as Record<string, string>;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (await save(student, { kind: 'cells', cells })) form.removeAttribute(UNSAVED);
    else returnTo(form.querySelector('input'));
  };
  return (
    <details id="decisions">
      <summary>
        <kbd>d</kbd> Adjust, override, lateness
      </summary>
      <form
        key={JSON.stringify(Object.keys(FIELDS).map((column) => own[column]))}
        onSubmit={onSubmit}
        onInput={({ currentTarget }) => currentTarget.setAttribute(UNSAVED, '')}
      >
        {Object.entries(FIELDS).map(([column, [label, example]]) => (
          <label class="wide">
            {label}
            <input
              type="text"
              name={column}
              placeholder={example}
              autocomplete="off"
              defaultValue={own[column]}
              list={column === 'use' ? 'choices' : undefined}
            />
          </label>
        ))}
        <datalist id="choices">
          {choices.map((choice) => (
            <option value={choice} />
          ))}
        </datalist>
        <button type="submit">
          <kbd>Enter</kbd> Save
        </button>
      </form>
    </details>
  );
}
