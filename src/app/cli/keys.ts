import { on } from 'node:events';
import { createInterface, emitKeypressEvents, type Key } from 'node:readline';
import { text } from 'node:stream/consumers';

/** Keys as they are pressed, an arrow as its word. From a pipe: each word that `isWord` accepts, else its letters. */
export async function* readKeys(isWord: (word: string) => boolean): AsyncGenerator<string> {
  const { stdin } = process;
  if (!stdin.isTTY) {
    for (const word of (await text(stdin)).split(/[\s,]+/).filter(Boolean)) yield* isWord(word) ? [word] : word;
    return;
  }
  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  try {
    for await (const [character, key] of on(stdin, 'keypress') as AsyncIterable<[string | undefined, Key]>) {
      if (key.ctrl && key.name === 'd') return;
      if (key.ctrl && key.name === 'c') process.kill(process.pid, 'SIGINT');
      else yield key.name ?? character ?? '';
    }
  } finally {
    stdin.setRawMode(false);
    stdin.pause();
  }
}

/** Each line that `isInput` accepts, else its words. */
export async function* readLines(isInput: (line: string) => boolean): AsyncGenerator<string> {
  const lines = createInterface({ input: process.stdin });
  try {
    for await (const line of lines) yield* isInput(line.trim()) ? [line.trim()] : line.split(/[\s,]+/).filter(Boolean);
  } finally {
    lines.close();
  }
}
