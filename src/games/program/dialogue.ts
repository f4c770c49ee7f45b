import type { Transcript } from '../../api/transcript.ts';
import { withoutLineEnd } from './script.ts';

/** What is graded of a run. */
export interface Outcome {
  output: string;
  exitStatus: number;
}

/** A run as a terminal shows it. The first exchange has no input; each later one has the next line that was read. */
export interface Dialogue {
  exchanges: { input?: string; output: string }[];
  exitStatus: number;
}

export function toTranscript({ exchanges, exitStatus }: Dialogue): Transcript {
  const turns = exchanges.map(({ input, output }, index) => {
    const facts: Record<string, number> = index === exchanges.length - 1 ? { exit: exitStatus } : {};
    return { ...(input !== undefined && { input }), frame: { rows: output.split('\n'), facts } };
  });
  return { setup: [], turns };
}

export function dialogueOf({ turns }: Transcript): Dialogue {
  return {
    exchanges: turns.map(({ input, frame }) => ({ input, output: frame.rows.join('\n') })),
    exitStatus: Number(turns.at(-1)?.frame.facts.exit),
  };
}

export function outcomeOf(transcript: Transcript): Outcome {
  const { exchanges, exitStatus } = dialogueOf(transcript);
  return { output: exchanges.map(({ output }) => output).join(''), exitStatus };
}

/** A line on a terminal. Only the last can be open, which is to have no line end. */
interface ScreenLine {
  printed: string;
  typed?: string;
  isOpen?: boolean;
}

export function screenLines({ exchanges }: Dialogue): ScreenLine[] {
  const lines: ScreenLine[] = [];
  let open = '';
  for (const { input, output } of exchanges) {
    if (input !== undefined) lines.push({ printed: open, typed: withoutLineEnd(input) });
    const whole = output.split('\n');
    open = whole.pop() ?? '';
    for (const printed of whole) lines.push({ printed });
  }
  return open === '' ? lines : [...lines, { printed: open, isOpen: true }];
}
