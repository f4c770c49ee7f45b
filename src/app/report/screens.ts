// A failure's screens and their labels, alike in the terminal and on the page.

import type { Evidence } from '../../api/findings.ts';
import { excerpt, visibleLine } from '../../api/visible.ts';
import { count } from '../../api/words.ts';

export interface Screen {
  when: keyof NonNullable<Evidence['screens']>;
  label: string;
  text: string;
}

export const UNSHOWN =
  'Your program had also printed this. A terminal would never have shown it, because the program crashed before its output was flushed (std::endl or std::flush does that):';

const MOST_LINES_SHOWN = 30;

export function screensOf({ play, screens }: Evidence): Screen[] {
  const event = play?.screens[play.at];
  const texts = screens ?? { before: play?.screens[play.at - 1]?.text, after: event?.text };
  const input = event?.input === undefined ? undefined : `"${visibleLine(event.input)}"`;
  const labels = {
    before: `Your screen before ${input ?? 'it happened'}`,
    after: input ? `Your screen after ${input}, where it happened` : 'Your screen when it happened',
    end: 'Your last screen, where it shows',
  };
  return (['before', 'after', 'end'] as const).flatMap((when) => {
    const text = texts[when];
    return text === undefined ? [] : [{ when, label: labels[when], text: orNothing(text) }];
  });
}

/** What it takes to reach the first screen. */
export function openingOf({ seed, setup = [] }: Evidence): string {
  return [
    ...(seed === undefined ? [] : [`Seed ${seed}.`]),
    ...(setup.length > 0 ? [`Start-up answers: ${setup.map((answer) => `"${visibleLine(answer)}"`).join(', ')}.`] : []),
  ].join(' ');
}

export function orNothing(screen: string): string {
  return screen.trim() === '' ? '(nothing appeared)' : screen;
}

/** The end of a long screen, since the board and the prompt come after any rules and banners. */
export function screenExcerpt(screen: string): string {
  const lines = screen.trimEnd().split('\n');
  const shown = excerpt(lines.slice(-MOST_LINES_SHOWN).join('\n'), MOST_LINES_SHOWN);
  return lines.length > MOST_LINES_SHOWN
    ? `… after ${count(lines.length - MOST_LINES_SHOWN, 'line')}\n${shown}`
    : shown;
}
