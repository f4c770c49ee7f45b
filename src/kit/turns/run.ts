import { inspect } from 'node:util';
import { mapValues } from 'es-toolkit';
import * as z from 'zod';
import { GraderError } from '../../api/errors.ts';
import type { RunOptions } from '../../api/model.ts';
import type { Trace } from '../../api/trace.ts';
import { type Frame, factValue } from '../../api/transcript.ts';
import { excerpt } from '../../api/visible.ts';
import { unknownName } from '../../api/words.ts';
import type { AnyTurnGame, Reference, ReferenceClass, TurnScript } from './spec.ts';

/** Plays a script on a reference class. */
export function runReference<Constants>(
  game: AnyTurnGame<Constants>,
  Class: ReferenceClass<Constants>,
  script: TurnScript,
  constants: Constants,
  stopAt?: RunOptions['stopAt'],
): Trace {
  const trace: Trace = { results: [], frames: [], events: [[]], ended: false };
  let call: number | undefined;
  const firing =
    (passive: boolean) =>
    (rule: string, ...details: string[]): void => {
      if (!Object.hasOwn(game.rules, rule))
        throw new GraderError(`${game.name} fires an ${unknownName('rule', String(rule), Object.keys(game.rules))}`);
      trace.events.at(-1)?.push({ rule, details: details.map(String), passive, call });
    };
  const reference = new Class({ constants, fire: firing(false), firePassive: firing(true) });
  for (const [index, line] of script.setup.entries()) {
    const [name = '', ...values] = line.split(' ');
    call = index - 1;
    const result: unknown = Reflect.apply(Reflect.get(reference, name), reference, values.map(factValue));
    if (index === 0) continue;
    if (typeof result !== 'boolean')
      throw new GraderError(`${game.name}: ${name} must return true or false, not ${result}`);
    trace.results.push(result);
  }
  call = undefined;
  const show = (): void => {
    trace.frames.push(frameOf(reference, game.name));
    trace.ended = reference.isOver();
    if (typeof trace.ended !== 'boolean')
      throw new GraderError(`${game.name}: isOver must return true or false, not ${trace.ended}`);
  };
  show();
  for (const [turn, input] of script.turns.entries()) {
    if (trace.ended || stopAt?.(trace.frames[turn]?.rows ?? [], turn)) break;
    trace.events.push([]);
    reference.Turn(input);
    show();
  }
  return trace;
}

const FRAME = z.lazy(() =>
  z.object({
    rows: z
      .array(
        z
          .string()
          .regex(/^[^\p{Cc}\u2028\u2029]+$/u, 'expected one or more printable characters')
          .refine((row) => !/\||\\x/i.test(row), 'expected no | and no \\x, which the protocol uses'),
      )
      .min(1),
    facts: z.record(
      z.string().regex(/^[a-z]\w*$/i, 'expected a name of letters and digits'),
      z.union(
        [z.int(), z.string().regex(/^[^\s|]+$/, 'expected a word, without spaces or |')],
        'expected a whole number or a word',
      ),
    ),
  }),
);

/** A copy of what the reference shows. A frame that the protocol cannot carry would fail every correct program. */
function frameOf(reference: Reference, gameName: string): Frame {
  const shown = reference.Show();
  const { data, error } = FRAME.safeParse(shown);
  if (!data)
    throw new GraderError(
      `${gameName}: Show gave ${excerpt(inspect(shown, { breakLength: Infinity }), 1)}\n${z.prettifyError(error)}`,
    );
  return { rows: data.rows, facts: mapValues(data.facts, (value) => factValue(String(value))) };
}
