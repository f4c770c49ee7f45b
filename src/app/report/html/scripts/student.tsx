// Puts a stepper in place of each replay's still pictures, once its failure is open.
import { render } from 'preact';
import { Stepper } from '../parts/stepper.tsx';

for (const replay of document.querySelectorAll('.replay')) {
  const failure = replay.closest('details');
  const startIfOpen = (): void => {
    const recording = failure?.open && replay.querySelector('script')?.textContent;
    if (!recording) return;
    replay.replaceChildren();
    render(<Stepper recording={JSON.parse(recording)} />, replay);
  };
  failure?.addEventListener('toggle', startIfOpen);
  startIfOpen();
}
