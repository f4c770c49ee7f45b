import type { VNode } from 'preact';
import type { Evidence, OutputDifference, OutputPlace } from '../../../../api/findings.ts';
import { visible } from '../../../../api/visible.ts';
import {
  contextLines,
  type DrawnLine,
  drawnLine,
  givenBlocks,
  headingOf,
  legendOf,
  nextLines,
  printedBlocks,
} from '../../run-evidence.ts';
import { TextFigure } from './text.tsx';

/** A plain program's run. Nothing for a game. */
export function RunFigures({ evidence }: { evidence: Evidence }): VNode {
  return (
    <>
      {givenBlocks(evidence).map((block) => (
        <TextFigure {...block} />
      ))}
      {evidence.difference && <Compared difference={evidence.difference} />}
      {printedBlocks(evidence).map((block) => (
        <TextFigure {...block} />
      ))}
    </>
  );
}

export function MarkedLine({ line: [before, differing, after] }: { line: DrawnLine }): VNode {
  return (
    <>
      {visible(before)}
      <mark class="differs">{visible(differing)}</mark>
      {visible(after)}
    </>
  );
}

function Compared({ difference }: { difference: OutputDifference }): VNode {
  const side = (label: string, place: OutputPlace): VNode => (
    <figure>
      <figcaption>{label}</figcaption>
      <pre>
        {contextLines(difference).map((line) => (
          <span class="soft">{`${line}\n`}</span>
        ))}
        <MarkedLine line={drawnLine(place)} />
        {nextLines(place).map((line) => `\n${visible(line)}`)}
      </pre>
    </figure>
  );
  const legend = legendOf(difference);
  return (
    <>
      <p>
        {headingOf(difference)}
        {legend && <span class="soft"> ({legend})</span>}:
      </p>
      <div class="boards">
        {side('Expected', difference.expected)}
        {side('Yours', difference.actual)}
      </div>
    </>
  );
}
