// A recorded game as a series of pictures. The static page's script holds this too, so it imports little.
import type { VNode } from 'preact';
import type { Evidence } from '../../../../api/findings.ts';
import { visibleLine } from '../../../../api/visible.ts';
import { Board, Legend } from './board.tsx';
import { Pre } from './text.tsx';

export type Recording = Pick<
  Evidence,
  'frames' | 'inputs' | 'expected' | 'actual' | 'legend' | 'headings' | 'play' | 'turn'
>;

export interface Turns {
  last: number;
  /** Where the fault shows. */
  opening: number;
  /** Places worth a button, by its label. */
  jumps: Record<string, number>;
  momentAt(index: number): string;
  pictureAt(index: number): VNode;
}

export function turnsOf(recording: Recording): Turns {
  return recording.play ? screenTurns(recording.play) : frameTurns(recording);
}

/** The program's frames beside the reference's. The last is the first that is wrong. */
function frameTurns({ frames = [], inputs = [], expected, actual, legend, headings = [], turn = 0 }: Recording): Turns {
  // A program that crashed has no frame for the turn that it crashed in.
  const last = expected || actual ? frames.length : Math.max(frames.length - 1, Math.min(turn, frames.length));
  return {
    last,
    opening: last,
    jumps: last > 1 ? { First: 0, Last: last } : {},
    momentAt: (index) => (index === 0 ? 'Start' : `Turn ${index} of ${last}${after(inputs[index - 1])}`),
    pictureAt(index) {
      const seen = frames[index] ?? actual;
      // With no expected frame, nothing says that the program's own were right.
      const wanted = expected && (frames[index] ?? expected);
      const previous = !seen && frames.at(-1);
      return (
        <>
          {!seen && <p class="bad">Your program gave no frame for this turn.</p>}
          <div class="boards frames">
            {previous && <Board label="Before it" frame={previous} headings={headings[index - 1]} />}
            {wanted && <Board label="Expected" frame={wanted} against={seen} headings={headings[index]} />}
            {seen && <Board label="Yours" frame={seen} against={wanted} headings={wanted ? [] : headings[index]} />}
          </div>
          <Legend legend={legend} hasHeadings={headings.some((own) => own.length > 0)} />
        </>
      );
    },
  };
}

/** The program's own screens. The game may go on after the one where it happened. */
function screenTurns({ screens, at }: NonNullable<Recording['play']>): Turns {
  const last = screens.length - 1;
  return {
    last,
    opening: at,
    jumps: { First: 0, 'Where it happened': at, Last: last },
    momentAt: (index) => `Screen ${index + 1} of ${screens.length}${after(screens[index]?.input)}`,
    pictureAt: (index) => (
      <div class="boards">
        <figure class={index === at ? 'event' : undefined}>
          {index === at ? (
            <figcaption class="bad">✗ It happened here</figcaption>
          ) : (
            <figcaption>Your screen</figcaption>
          )}
          <Pre text={screens[index]?.text ?? ''} />
        </figure>
      </div>
    ),
  };
}

function after(input: string | undefined): string {
  return input === undefined ? '' : `, after "${visibleLine(input)}"`;
}
