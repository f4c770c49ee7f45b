import type { TargetedEvent, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface FieldProps {
  id?: string;
  label: string;
  placeholder?: string;
  /** What is saved. */
  value: string;
  /** Shift+Enter starts a new line. */
  hasLines?: boolean;
  /** Says whether it was saved. If not, the text stays in the field, and the next try replaces whatever is there. */
  onSave(text: string, over: string | undefined): Promise<boolean>;
  /** The field was left, and nothing in it is unsaved. */
  onDone?(): void;
  /** A selector for what gets the focus after Enter or Escape. */
  returnsTo?: string;
}

/** On a field whose text the server does not have. */
export const UNSAVED = 'data-unsaved';

type Input = HTMLInputElement | HTMLTextAreaElement;

/** Saves when it is left, by whatever means. News from the server never replaces what is being typed. */
export function Field({ id, label, placeholder, value, hasLines, onSave, onDone, returnsTo }: FieldProps): VNode {
  const element = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const typedOver = useRef<string>();
  useLayoutEffect(() => {
    const input = element.current;
    if (!input || input.hasAttribute(UNSAVED)) return;
    typedOver.current = value;
    if (input.value !== value) input.value = value;
  });
  const leave = async ({ currentTarget: input }: TargetedEvent<Input>): Promise<void> => {
    const text = input.value;
    const over = typedOver.current;
    typedOver.current = text;
    if (input.hasAttribute(UNSAVED) && !(await onSave(text, over))) {
      typedOver.current = undefined;
      return;
    }
    if (input.value === text) input.removeAttribute(UNSAVED);
    // Turning to another window is not the end of a comment.
    if (document.hasFocus() && document.activeElement !== input) onDone?.();
  };
  const onKeyDown = (event: KeyboardEvent & TargetedEvent<Input>): void => {
    const isEnd = event.key === 'Escape' || (event.key === 'Enter' && !(hasLines && event.shiftKey));
    if (!isEnd || event.isComposing) return;
    event.preventDefault();
    event.currentTarget.blur();
    if (returnsTo) document.querySelector<HTMLElement>(returnsTo)?.focus({ preventScroll: true });
  };
  const onInput = ({ currentTarget }: TargetedEvent<Input>): void => currentTarget.setAttribute(UNSAVED, '');
  const shared = { id, placeholder, onKeyDown, onInput, onBlur: leave, ref: element, 'aria-label': label };
  return hasLines ? <textarea rows={2} {...shared} /> : <input type="text" autocomplete="off" {...shared} />;
}
