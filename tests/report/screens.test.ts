import { expect, test } from 'vitest';
import { RENDERERS } from '../../src/app/report/index.ts';
import { NO_COLOURS } from '../../src/app/report/test-cases.ts';
import { redact } from '../../src/core/marking/redact.ts';
import { failureWith, PLAYED, reportOf } from '../support/findings.ts';

const render = (report, format = 'text') => RENDERERS[format](report, { colours: NO_COLOURS });

test('a failure gives the seed, the start-up answers, its screens in order, and what was never shown', () => {
  const { end, after, before } = PLAYED.screens;
  const text = render(reportOf(failureWith({ ...PLAYED, screens: { end, after, before } })));
  expect(text).toContain(String.raw`
    Seed 7. Start-up answers: "2", "Ada L".

    Your screen before "d":
      H$_

    Your screen after "d", where it happened:
      _H_ </pre><img src=x>\x1b[2J\x9b

    Your last screen, where it shows:
      Gold: 0
`);
  expect(text).toMatch(/A terminal would never have shown it, because .* flushed.*\n {4}Bye <img src=y>\\x07/);
  expect(text).not.toContain('Calls:');
});

test.for(['html', 'junit', 'tap', 'gradescope'])('%s has them too, as text', (format) => {
  const output = render(reportOf(failureWith(PLAYED)), format);
  for (const words of ['Seed 7', 'Ada L', 'H$_', 'Gold: 0', 'never have shown', 'Bye']) expect(output).toContain(words);
  expect(output.replace(/[\n\t]/g, '')).not.toMatch(/\p{Cc}/u);
});

test('the screens come from the play when none are picked, and a long one keeps its end', () => {
  const screens = [{ text: `${'rules\n'.repeat(40)}H$_` }, { input: 'd', text: '' }];
  expect(render(reportOf(failureWith({ play: { screens, at: 1 } })))).toMatch(
    /… after 11 lines\n( +rules\n){29} +H\$_\n\n.*where it happened:\n +\(nothing appeared\)/,
  );
});

test('a hidden failure keeps none of them', () => {
  const report = redact(reportOf(failureWith(PLAYED, { hidden: true })), { showLines: true });
  expect(render(report, 'json')).not.toMatch(/H\$_|Ada L|Bye/);
});
