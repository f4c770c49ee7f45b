import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { followArrowKeys } from './arrow-keys.ts';
import { type Recording, turnsOf } from './turns.tsx';

/** A recorded game with its controls. It needs a browser. */
export function Stepper({ recording }: { recording: Recording }): VNode {
  const { last, opening, jumps, momentAt, pictureAt } = turnsOf(recording);
  const [shown, show] = useState(opening);
  const element = useRef<HTMLDivElement>(null);
  const step = (by: number): void => show((index) => Math.max(0, Math.min(last, index + by)));
  useLayoutEffect(() => (element.current && last > 0 ? followArrowKeys(element.current, step) : undefined), [last]);
  return (
    <div ref={element}>
      <div class="controls">
        {last > 0 && (
          <>
            <button type="button" onClick={() => step(-1)}>
              ← Back
            </button>
            <button type="button" onClick={() => step(1)}>
              Next →
            </button>
            {Object.entries(jumps).map(([label, index]) => (
              <button type="button" onClick={() => show(index)}>
                {label}
              </button>
            ))}
          </>
        )}
        <span class="moment" aria-live="polite">
          {momentAt(shown)}
        </span>
        {last > 0 && <span class="soft keys">The ← and → keys step too.</span>}
      </div>
      {pictureAt(shown)}
    </div>
  );
}
