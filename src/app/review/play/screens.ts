import type { Exchange } from '../../../api/game.ts';
import type { Played } from '../../../api/played.ts';
import { visibleLine } from '../../../api/visible.ts';
import { Terminal } from '../../../kit/console/terminal/terminal.ts';

/** In characters. */
export const MOST_SHOWN = { screen: 20_000, game: 2_000_000 };
/** Of a flood, only the end is drawn. */
const MOST_DRAWN = 200_000;
const CUT = '…';

/** What a terminal shows after each input. Where there is too much, the oldest goes. */
export function screensOf(exchanges: Exchange[]): Played['screens'] {
  const terminal = new Terminal();
  const screens = exchanges.map(({ input, output }) => {
    if (input !== undefined) terminal.enter(input);
    return {
      ...(input !== undefined && { input }),
      text: endOf(terminal.show(output.slice(-MOST_DRAWN)).map(visibleLine).join('\n')),
    };
  });
  let room = MOST_SHOWN.game;
  for (const screen of screens.toReversed()) {
    room -= screen.text.length;
    if (room < 0) screen.text = CUT;
  }
  return screens;
}

function endOf(text: string): string {
  if (text.length <= MOST_SHOWN.screen) return text;
  return CUT + text.slice(text.indexOf('\n', text.length - MOST_SHOWN.screen + CUT.length));
}
