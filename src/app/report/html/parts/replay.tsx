import { pick } from 'es-toolkit';
import type { VNode } from 'preact';
import type { Evidence } from '../../../../api/findings.ts';
import { frameLines } from '../../../../api/transcript.ts';
import { visible } from '../../../../api/visible.ts';
import { toJson } from '../../json.ts';
import { openingOf, orNothing, screensOf } from '../../screens.ts';
import { Stepper } from './stepper.tsx';
import { TextFigure } from './text.tsx';
import { type Recording, turnsOf } from './turns.tsx';

interface ReplayProps {
  evidence: Evidence;
  /** Out of sight for now, as most of a page's are. It is drawn as plain text, which costs far less. */
  isFolded?: boolean;
}

/** A failed game. In a browser it steps; as a string it is still, and carries what the page's script needs to step it. */
export function Replay({ evidence, isFolded }: ReplayProps): VNode {
  const screens = screensOf(evidence);
  const opening = screens.length > 0 && openingOf(evidence);
  return (
    <>
      {opening && <p class="soft">{visible(opening)}</p>}
      {canStep(evidence) ? (
        <div class="replay">
          <Game evidence={evidence} isFolded={isFolded} />
        </div>
      ) : (
        <Stills evidence={evidence} />
      )}
      {screens.map((screen) => screen.when === 'end' && <TextFigure {...screen} />)}
    </>
  );
}

function Game({ evidence, isFolded }: ReplayProps): VNode {
  const isLive = typeof document !== 'undefined';
  const stills = <Stills evidence={evidence} isFolded={isFolded} />;
  if (isLive && isFolded) return stills;
  const recording = recordingOf(evidence);
  const json = toJson(recording, 0).trimEnd();
  // The key starts it afresh for another game, and only then.
  if (isLive) return <Stepper key={json} recording={recording} />;
  // An attribute would need each quote escaped, which doubles a page's size and the time to render it.
  return (
    <>
      {stills}
      <script type="application/json" dangerouslySetInnerHTML={{ __html: json.replaceAll('<', '\\u003c') }} />
    </>
  );
}

export function canStep({ frames = [], expected, actual, play }: Evidence): boolean {
  return play ? play.screens.length > 0 : frames.length > 0 || Boolean(expected ?? actual);
}

function recordingOf(evidence: Evidence): Recording {
  const { play } = evidence;
  if (!play) return pick(evidence, ['frames', 'inputs', 'expected', 'actual', 'legend', 'headings', 'turn']);
  return { play: { ...play, screens: play.screens.map((screen) => ({ ...screen, text: orNothing(screen.text) })) } };
}

function Stills({ evidence, isFolded }: ReplayProps): VNode | null {
  const around = screensOf(evidence).filter(({ when }) => when !== 'end');
  if (around.length > 0)
    return (
      <div class="boards">
        {around.map((screen) => (
          <TextFigure {...screen} />
        ))}
      </div>
    );
  if (!canStep(evidence)) return null;
  if (!isFolded) {
    const { opening, pictureAt } = turnsOf(evidence);
    return pictureAt(opening);
  }
  const { frames = [], expected, actual } = evidence;
  const labelled = Object.entries(
    actual ? { Expected: expected, Yours: actual } : { 'Your last frame': frames.at(-1) },
  );
  return (
    <div class="boards">
      {labelled.map(([label, frame]) => frame && <TextFigure label={label} text={frameLines(frame).join('\n')} />)}
    </div>
  );
}
