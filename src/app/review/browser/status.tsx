import type { VNode } from 'preact';
import { visible } from '../../../api/visible.ts';
import { Pre } from '../../report/html/parts/text.tsx';
import type { Progress } from '../views.ts';
import { state, update } from './state.ts';

const PROGRESS: Record<Progress['state'], string> = {
  updating: 'Saved. Totals and pages are following…',
  current: '✓ Saved, and the results are up to date',
  failed: 'Saved, but the results are behind',
  partial: 'Saved. These are partial results, which only grade class updates',
};

export function TopBar(): VNode {
  const { progress, saving, isCutOff } = state;
  const dialogs = [
    ['alike', 's', 'Similar pairs'],
    ['hand-back', 'b', 'Hand back'],
    ['help', '?', 'Keys'],
  ] as const;
  const how = isCutOff ? 'cut-off' : saving > 0 ? 'saving' : progress?.state;
  return (
    <header>
      <h1>{visible(state.class?.title ?? 'Loading…')}</h1>
      <span class="soft">{state.class && `Marking as ${visible(state.class.marker)}`}</span>
      <span
        id="progress"
        data-state={how}
        class={how === 'current' ? 'good' : how === 'failed' || isCutOff ? 'bad' : 'soft'}
      >
        {isCutOff ? 'Not connected' : saving > 0 ? 'Saving…' : progress && PROGRESS[progress.state]}
      </span>
      {dialogs.map(([dialog, key, label]) => (
        <button type="button" onClick={() => update({ dialog })}>
          <kbd>{key}</kbd> {label}
        </button>
      ))}
    </header>
  );
}

export function Alerts(): VNode {
  const { isCutOff, unsaved, trouble, progress } = state;
  const problems = [...(trouble ? [trouble] : []), ...(state.class?.problems ?? [])];
  return (
    <div id="alerts" role="alert">
      {isCutOff && (
        <p class="notice trouble">
          <b>The server has stopped.</b> All that it had saved is kept. Run grade review again, and open the address
          that it prints.
        </p>
      )}
      {unsaved.length > 0 && (
        <p class="notice trouble lines">{visible(`Not confirmed as saved:\n${unsaved.join('\n')}`)}</p>
      )}
      {problems.map((text) => (
        <p class="notice trouble lines">{visible(text)}</p>
      ))}
      {progress?.state === 'failed' && <Pre text={progress.output} />}
    </div>
  );
}

export function Notice(): VNode {
  const { notice, cutText, refused } = state;
  return (
    <div id="notice" role="status">
      {cutText !== undefined && (
        <p class="notice trouble lines">
          This student changed while you were typing{visible(cutText && ` "${cutText}"`)}. The keys are paused until you
          press Esc.
        </p>
      )}
      {refused.length > 0 && <p class="notice trouble lines">{visible([...refused, 'Esc closes this.'].join('\n'))}</p>}
      {notice && <p class={`notice lines ${notice.isTrouble ? 'trouble' : ''}`}>{visible(notice.text)}</p>}
    </div>
  );
}
