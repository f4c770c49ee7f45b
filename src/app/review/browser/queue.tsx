import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { visible } from '../../../api/visible.ts';
import type { QueueRow } from '../views.ts';
import { turnTo } from './loading.ts';
import { listedRows, state, update } from './state.ts';

export function Queue(): VNode {
  const rows = listedRows();
  const all = state.class?.students ?? [];
  const waiting = all.filter(({ needs }) => needs.length > 0).length;
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }): void => {
    if (event.key === 'Escape') update({ search: '' });
    if (event.key !== 'Enter' || event.isComposing) return;
    const [first] = listedRows();
    event.currentTarget.blur();
    if (first && state.search) turnTo(first.slug);
  };
  return (
    <nav id="queue" aria-label="Students">
      <p id="waiting">
        <b>{waiting}</b> of {all.length} {waiting === 1 ? 'needs' : 'need'} a person
      </p>
      <progress value={all.length - waiting} max={all.length} aria-label="Final grades" />
      <input
        id="search"
        type="search"
        aria-label="Search by name, need or @marker"
        placeholder="/ Search"
        value={state.search}
        autocomplete="off"
        onInput={({ currentTarget }) => update({ search: currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      <ol tabIndex={-1}>
        {rows.map((row) => (
          <Entry key={row.slug} row={row} isShown={row.slug === state.slug} />
        ))}
      </ol>
      {rows.length === 0 && <p class="soft">Nobody fits that.</p>}
    </nav>
  );
}

function Entry({
  row: { slug, name: own, fullName: name = own, total, needs, markers },
  isShown,
}: {
  row: QueueRow;
  isShown: boolean;
}): VNode {
  const words = needs.length > 0 ? needs.join(', ') : '✓ final';
  const by = markers.map((marker) => ` @${marker}`).join('');
  return useMemo(
    () => (
      <li aria-current={isShown || undefined}>
        <button type="button" tabIndex={-1} onClick={() => turnTo(slug)}>
          <span class="name">{visible(name)}</span>
          <span class="number">{total}</span>
          <small>
            <span class={needs.length > 0 ? 'wait' : 'good'}>{words}</span>
            <span class="soft">{visible(by)}</span>
          </small>
        </button>
      </li>
    ),
    [name, total, words, by, isShown],
  );
}
