import type { VNode } from 'preact';
import { Dialog } from './dialog.tsx';
import { ITEM_KEYS, KEYS } from './keys.ts';

export function Help(): VNode {
  return (
    <Dialog id="help" title="Keys">
      <div class="columns">
        {Object.entries(KEYS).map(([title, own]) => (
          <section>
            <h3>{title}</h3>
            <dl>
              {own.map(({ keys, does }) => (
                <>
                  <dt>
                    {(keys === ITEM_KEYS ? [`${keys[0]}–${keys.at(-1)}`] : keys).map((key) => (
                      <kbd>{key}</kbd>
                    ))}
                  </dt>
                  <dd>{does}</dd>
                </>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <p class="soft">In a field, Enter saves and Esc leaves. Tab reaches everything else.</p>
    </Dialog>
  );
}
