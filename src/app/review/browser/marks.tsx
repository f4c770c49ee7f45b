import type { VNode } from 'preact';
import { visible } from '../../../api/visible.ts';
import { count } from '../../../api/words.ts';
import type { Report } from '../../../core/marking/report-fields.ts';
import { signed } from '../../report/html/parts/points.ts';
import type { ItemView, StudentView } from '../views.ts';
import { Field } from './field.tsx';
import { ItemForm } from './item-form.tsx';
import { focus, ITEM_KEYS } from './keys.ts';
import { save } from './saving.ts';
import { state, update } from './state.ts';

export function Marks({ student }: { student: StudentView }): VNode | null {
  const { manual } = student.report;
  if (manual.length === 0) return null;
  return (
    <>
      {manual.map((mark) => (
        <Mark key={mark.id} student={student} mark={mark} />
      ))}
      {state.editedItem && state.editedItem.id === undefined ? (
        <ItemForm key={state.editedItem} student={student} />
      ) : (
        <button type="button" onClick={() => editItem()}>
          <kbd>i</kbd> New item
        </button>
      )}
    </>
  );
}

function editItem(id?: string): void {
  update({ editedItem: { id } });
  focus('#item-form input');
}

function Mark({ student, mark }: { student: StudentView; mark: Report['manual'][number] }): VNode {
  const { id, points, maxPoints, isExtra, suggested, evidence } = mark;
  const { start = '', items: given = [] } = student.marks[id] ?? {};
  const items = state.class?.items ?? [];
  const give = (value: string): Promise<boolean> => save(student, { kind: 'start', mark: id, start: value });
  const label = given.length > 0 ? 'Start from' : 'Mark';
  return (
    <section class={`mark ${points === null && !isExtra ? 'lacking' : ''}`} aria-label={id}>
      <h2>
        {id} {isExtra && <small class="soft">extra credit</small>}
        <span class={`number ${points === null && !isExtra ? 'wait' : ''}`}>
          {points ?? '–'} / {maxPoints}
        </span>
      </h2>
      <div class="controls">
        <span class="soft">{label}</span>
        <Field label={`${label} for ${id}`} value={start} onSave={give} />
        {points === null && suggested !== null && (
          <button type="button" onClick={() => give(String(suggested))}>
            <kbd>a</kbd> Accept {suggested}
          </button>
        )}
        {points === null && !isExtra && (
          <button type="button" onClick={() => give(String(maxPoints))}>
            <kbd>g</kbd> Give {maxPoints}
          </button>
        )}
      </div>
      {items.map(
        (item, at) =>
          item.mark === id &&
          (state.editedItem?.id === item.id ? (
            <ItemForm key={state.editedItem} student={student} item={item} />
          ) : (
            <Item
              key={item.id}
              student={student}
              item={item}
              keyName={ITEM_KEYS[at]}
              isGiven={given.includes(item.id)}
            />
          )),
      )}
      {evidence.map((text) => (
        <p class="soft advice lines">{visible(text)}</p>
      ))}
    </section>
  );
}

interface ItemProps {
  student: StudentView;
  item: ItemView;
  keyName: string | undefined;
  isGiven: boolean;
}

function Item({ student, item, keyName, isGiven }: ItemProps): VNode {
  return (
    <div class="item">
      <button type="button" aria-pressed={isGiven} onClick={() => save(student, { kind: 'toggle', item: item.id })}>
        <kbd>{keyName ?? '·'}</kbd>
        <span>
          {isGiven && '✓ '}
          {visible(item.text)} {item.problem && <span class="bad">{visible(item.problem)}</span>}
        </span>
        <b class="number">{signed(item.points)}</b>
      </button>
      <button
        type="button"
        class="edit-item"
        aria-label={`Change "${visible(item.text)}" for everyone`}
        title={`${count(item.uses, 'student has', 'students have')} it`}
        onClick={() => editItem(item.id)}
      >
        Edit
      </button>
    </div>
  );
}
