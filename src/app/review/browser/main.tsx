import { render } from 'preact';
import { App } from './app.tsx';
import { UNSAVED } from './field.tsx';
import { onKey, sparingTyping } from './keys.ts';
import { keepPolling } from './loading.ts';
import { drawWith, state, update } from './state.ts';

drawWith(() => sparingTyping(() => render(<App />, document.body)));
document.addEventListener('keydown', onKey);
addEventListener('beforeunload', (event) => {
  if (state.saving > 0 || document.querySelector(`[${UNSAVED}]`)) event.preventDefault();
});
update();
keepPolling();
