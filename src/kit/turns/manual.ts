import type { Frame } from '../../api/transcript.ts';
import { listed } from '../../api/words.ts';
import { REPLY_PREFIX } from '../model/protocol/wire.ts';
import { defaultNewGame } from './calls.ts';
import type { AnyTurnGame } from './spec.ts';

const MOST_INPUTS_LISTED = 30;

/** The protocol as this game's students have to speak it, for the kit's README. */
export function manualOf<Constants>(game: AnyTurnGame<Constants>, opening: Frame): string {
  const code = (text: string): string => `\`${text}\``;
  const reply = (text: string): string => code(REPLY_PREFIX + text);
  const calls = Object.entries(game.calls ?? {}).flatMap(([name, values]) =>
    name === 'NewGame'
      ? []
      : [`- ${code(name + ' <value>'.repeat(values.length))}: ${reply('true')} or ${reply('false')}.`],
  );
  const inputs = game.inputs.slice(0, MOST_INPUTS_LISTED).map(code);
  const facts = Object.keys(opening.facts).map((fact) => `<${fact}> `);
  const example = [...Object.values(opening.facts), `|${opening.rows.join('|')}|`].join(' ');
  return [
    'Hand in C++ source, or one script that begins with a line such as `#!/usr/bin/env python3`. Your program first prints',
    `${reply(`hello 1 ${game.name}`)}. It then reads a request a line, and answers each with one line, which it flushes.`,
    'Many games follow one another, so `NewGame` has to reset everything.',
    '',
    `- ${code(defaultNewGame(game))} and \`EndGame\`: ${reply('ok')}.`,
    ...calls,
    `- \`Show\` and \`Turn <input>\`: ${reply(`frame ${facts.join('')}|<row>|<row>|…|`)}, such as ${reply(`frame ${example}`)}.`,
    '',
    `An input is ${listed(game.inputs.length > inputs.length ? [...inputs, 'the like'] : inputs, 'or')}.`,
  ].join('\n');
}
