import type { VNode } from 'preact';
import { count } from '../../../api/words.ts';
import { Pre } from '../../report/html/parts/text.tsx';
import { Dialog } from './dialog.tsx';
import { askForFeedback } from './saving.ts';
import { urlOf } from './server.ts';
import { state } from './state.ts';

export function HandBack(): VNode {
  const { files = [], output = '', state: how } = state.progress ?? {};
  const waiting = state.class?.students.filter(({ needs }) => needs.length > 0).length ?? 0;
  const isCurrent = how === 'current' && state.saving === 0;
  const onKeyDown = ({ key, repeat, ctrlKey, metaKey }: KeyboardEvent): unknown =>
    key === 'z' && !repeat && !ctrlKey && !metaKey && askForFeedback();
  return (
    <Dialog id="hand-back" title="Hand back" onKeyDown={onKeyDown}>
      <p class={waiting > 0 ? 'wait' : 'good'}>
        {waiting > 0
          ? `${count(waiting, 'student still needs', 'students still need')} a person.`
          : '✓ Every grade is final.'}
      </p>
      <p class="controls">
        {!files.includes('feedback.zip') && (
          <button type="button" onClick={askForFeedback}>
            <kbd>z</kbd> Write feedback.zip
          </button>
        )}
        {isCurrent &&
          files.map((name) => (
            <a href={urlOf(['files', name])} download>
              {name}
            </a>
          ))}
        {how === 'updating' && <span class="soft">The files are being brought up to date…</span>}
      </p>
      {isCurrent && !files.includes('gradebook.csv') && (
        <p class="soft">For a gradebook.csv, give your platform's sheet to grade class once, with --gradebook.</p>
      )}
      {output && how !== 'updating' && <Pre text={output} />}
    </Dialog>
  );
}
