import type { Colors } from 'picocolors/types.js';
import type { Check } from '../../api/findings.ts';
import { visible, visibleLine } from '../../api/visible.ts';
import { indent } from '../../api/words.ts';
import { drawPanels, type Panel } from './frames.ts';
import { drawRun } from './run-evidence.ts';
import { openingOf, screenExcerpt, screensOf, UNSHOWN } from './screens.ts';

const MOST_CALLS_SHOWN = 8;
const MOST_INPUTS_SHOWN = 40;

/** When in its game a check failed, such as `turn 1, after "d"`. */
export function momentOf({ evidence: { turn, call, inputs = [] } }: Check): string {
  if (turn === undefined) return call ? `in ${call}` : '';
  if (turn === 0) return call ? `in ${call}` : 'before the first turn';
  const shown = inputs.slice(-MOST_INPUTS_SHOWN);
  const keys = shown.join(
    shown.every((input) => input.length === 1) ? '' : shown.some((input) => input.includes(' ')) ? ', ' : ' ',
  );
  return `turn ${turn}, after "${shown.length < inputs.length ? '…' : ''}${keys}"${call ? `, in ${call}` : ''}`;
}

/** Empty where it only repeats the name, as an imported test's does. */
export function ownTitleOf({ id, title }: Check): string {
  return id.endsWith(`/${title}`) ? '' : title;
}

function panelsOf({ evidence: { before, expected, actual } }: Check): Panel[] {
  return [
    ...(before ? [{ label: 'before', frame: before }] : []),
    ...(expected ? [{ label: 'expected', frame: expected, against: actual }] : []),
    ...(actual ? [{ label: 'yours', frame: actual, against: expected }] : []),
  ];
}

function drawScreens({ evidence }: Check): string[] {
  const screens = screensOf(evidence).map(({ label, text }) => `${label}:\n${indent(screenExcerpt(text), 2)}`);
  return screens.length > 0 ? [[openingOf(evidence), ...screens].filter(Boolean).join('\n\n')] : [];
}

/** One failure in full: where, the frames, what is wrong, and the next command. */
export function renderFailure(check: Check, explanation: string, colours: Colors): string {
  const { setup = [], turn, location, output, unshown, replay, actual, given } = check.evidence;
  const heading =
    `${colours.red('✗')} ${colours.bold(visibleLine(check.id))}   ${visibleLine(given ? ownTitleOf(check) : momentOf(check))}`.trimEnd();
  const picture = [...drawPanels(panelsOf(check)), ...drawScreens(check), ...drawRun(check.evidence)];
  const calls = [...(setup.length > MOST_CALLS_SHOWN ? ['…'] : []), ...setup.slice(-MOST_CALLS_SHOWN)];
  const isSetupNeeded = calls.length > 0 && (picture.length === 0 || (turn === 0 && actual));
  const words = [
    isSetupNeeded && `Calls: ${calls.join('; ')}`,
    !explanation.startsWith(check.message) && check.message,
    explanation,
    location && `Your line: ${location}`,
    unshown && `${UNSHOWN}\n${indent(screenExcerpt(unshown), 2)}`,
    output && indent(output, 2),
    replay && `See it: ${replay}`,
  ].filter(Boolean);
  return [
    heading,
    ...(picture.length > 0 ? ['', indent(picture.join('\n'), 4), ''] : []),
    indent(visible(words.join('\n')), 2),
  ].join('\n');
}
