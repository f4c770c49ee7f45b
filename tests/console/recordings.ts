import { readFileSync } from 'node:fs';
import { screenReader } from '../../src/kit/console/screen/layout.ts';
import { rivalLayouts } from '../../src/kit/console/screen/learn-layout.ts';

/**
 * What a real program printed, from `screens/<name>.txt`. Three files are named after their program in examples/maze,
 * and the others come from `STYLES` in tests/maze/variants.ts.
 *
 * A line `=== seed 1` heads the opening of a game, and `=== seed 1, input 2: down` the answer to a game's second input.
 * Escapes and carriage returns are stored as ␛ and ␍, so that the files can be read and survive a checkout.
 */
export function recording(name) {
  const stored = readFileSync(new URL(`screens/${name}.txt`, import.meta.url), 'utf8');
  const text = stored.replaceAll('␛', '\u001b').replaceAll('␍', '\r');
  const sections = text
    .split(/^=== /m)
    .map((section) => /^(?<heading>.*)\n(?<output>[\s\S]*)\n$/.exec(section)?.groups);
  const outputsUnder = (heading) => sections.flatMap((one) => (one && heading.test(one.heading) ? [one.output] : []));
  const openings = outputsUnder(/^seed \d+$/);
  const replies = outputsUnder(/, input /);
  const [layout] = rivalLayouts(openings);
  return {
    openings,
    layout,
    opening: (seed) => openings[seed - 1],
    afterInput: (number) => replies[number - 1],
    read: (output) => screenReader(layout)(output),
  };
}
