import type { Evidence, OutputDifference, OutputPlace } from '../../../api/findings.ts';
import { type Markup, markup } from '../markup.ts';
import {
  type Block,
  contextLines,
  type DrawnLine,
  drawnLine,
  givenBlocks,
  headingOf,
  legendOf,
  nextLines,
  printedBlocks,
} from '../run-evidence.ts';

/** A plain program's run. Nothing for a game. */
export function runFigures(evidence: Evidence): Markup {
  const { difference } = evidence;
  return markup`${givenBlocks(evidence).map(block)}${difference && compared(difference)}${printedBlocks(evidence).map(block)}`;
}

export function markedLine([before, differing, after]: DrawnLine): Markup {
  return markup`${before}<mark class="differs">${differing}</mark>${after}`;
}

/** A parser drops one newline after `<pre>`, so a text that begins with a blank line needs another. */
function block({ label, text }: Block): Markup {
  return markup`<figure><figcaption>${label}</figcaption><pre>\n${text}</pre></figure>`;
}

function compared(difference: OutputDifference): Markup {
  const side = (label: string, place: OutputPlace): Markup =>
    markup`<figure><figcaption>${label}</figcaption><pre>${contextLines(difference).map((line) => markup`<span class="soft">${line}</span>\n`)}${markedLine(drawnLine(place))}${nextLines(place).map((line) => `\n${line}`)}</pre></figure>`;
  const legend = legendOf(difference);
  return markup`<p>${headingOf(difference)}${legend && markup` <span class="soft">(${legend})</span>`}:</p>
<div class="boards">${side('Expected', difference.expected)}${side('Yours', difference.actual)}</div>`;
}
