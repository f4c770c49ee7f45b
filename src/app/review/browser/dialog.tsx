import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { update } from './state.ts';

interface DialogProps {
  id: string;
  title: string;
  children: ComponentChildren;
  onKeyDown?(event: KeyboardEvent): void;
}

export function Dialog({ id, title, children, onKeyDown }: DialogProps): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  const close = (): void => update({ dialog: undefined });
  return (
    <dialog id={id} ref={element} aria-label={title} onCancel={close} onClose={close} onKeyDown={onKeyDown}>
      <h2>
        {title}
        <button type="button" class="close" onClick={close}>
          <kbd>Esc</kbd> Close
        </button>
      </h2>
      {children}
    </dialog>
  );
}
