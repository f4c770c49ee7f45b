import type { TargetedEvent, VNode } from 'preact';
import { count } from '../../../api/words.ts';
import type { ItemView, StudentView } from '../views.ts';
import { returnTo } from './keys.ts';
import { saveItem } from './saving.ts';
import { state, update } from './state.ts';

/** Without `item`, for a new one. */
export function ItemForm({ student, item }: { student: StudentView; item?: ItemView }): VNode {
  const marks = student.report.manual.map(({ id }) => id);
  const send = async (form: HTMLFormElement, isRemoved: boolean): Promise<void> => {
    const [text = '', points = '', mark] = ['text', 'points', 'mark'].map((name) =>
      new FormData(form).get(name)?.toString(),
    );
    // The next keys are the page's again, without waiting for the server.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const change = { id: item?.id, text, points, mark: mark ?? item?.mark ?? marks[0] ?? '', isRemoved };
    const opening = state.editedItem;
    const isSaved = await saveItem(change, student);
    if (!isSaved) returnTo(form.querySelector('input'));
    else if (state.editedItem === opening) update({ editedItem: undefined });
  };
  const onSubmit = (event: TargetedEvent<HTMLFormElement>): void => {
    event.preventDefault();
    send(event.currentTarget, false);
  };
  return (
    <form id="item-form" onSubmit={onSubmit}>
      <label class="wide">
        Item, as the student reads it
        <input
          type="text"
          name="text"
          required
          autocomplete="off"
          placeholder="No file comment"
          defaultValue={item?.text}
        />
      </label>
      <label>
        Points; minus takes off
        <input
          type="text"
          name="points"
          required
          autocomplete="off"
          placeholder="-2"
          defaultValue={item && String(item.points)}
        />
      </label>
      {!item && marks.length > 1 && (
        <label>
          Part of
          <select name="mark">
            {marks.map((mark) => (
              <option>{mark}</option>
            ))}
          </select>
        </label>
      )}
      <div class="controls wide">
        <button type="submit">{item ? `Change for ${count(item.uses, 'student')}` : 'Make and give'}</button>
        {item?.uses === 0 && (
          <button type="button" onClick={({ currentTarget: { form } }) => form && send(form, true)}>
            Remove
          </button>
        )}
        <button type="button" onClick={() => update({ editedItem: undefined })}>
          <kbd>Esc</kbd> Cancel
        </button>
      </div>
    </form>
  );
}
