import type * as z from 'zod';
import { factValue } from '../../api/transcript.ts';
import { count, findName, unknownName } from '../../api/words.ts';
import type { AnyTurnGame } from './spec.ts';

type Calls = Pick<AnyTurnGame<unknown>, 'calls' | 'newGame'>;

/** A call as the protocol writes it, from `Block 5` or `block(5)`; or what is wrong with it. */
export function readCall({ calls }: Calls, text: string, isFirst: boolean): { line: string; problem?: string } {
  const signatures: Record<string, z.ZodType[]> = { NewGame: [], ...calls };
  const [word = '', ...values] = wordsOf(text);
  const name = findName(word, Object.keys(signatures));
  const line = [name, ...values.map(factValue)].join(' ');
  if (!name) return { line, problem: unknownName('call', word, Object.keys(signatures)) };
  if ((name === 'NewGame') !== isFirst) return { line, problem: 'NewGame comes once, and first' };
  const schemas = signatures[name] ?? [];
  if (values.length !== schemas.length) return { line, problem: `${name} takes ${count(schemas.length, 'value')}` };
  const [problem] = schemas.flatMap((schema, index) => {
    const issue = schema.safeParse(factValue(values[index] ?? '')).error?.issues[0];
    return issue ? [`"${values[index]}" is wrong for ${name}: ${issue.message}`] : [];
  });
  return { line, problem };
}

/** The calls of a game, NewGame first whether or not `texts` begins with it. `index` is a problem's place in `texts`. */
export function readSetup(
  game: Calls,
  texts: string[],
): { setup: string[]; problems: { index: number; problem: string }[] } {
  const hasNewGame = wordsOf(texts[0] ?? '')[0]?.toLowerCase() === 'newgame';
  const read = texts.map((text, index) => readCall(game, text, hasNewGame && index === 0));
  return {
    setup: [...(hasNewGame ? [] : [defaultNewGame(game)]), ...read.map(({ line }) => line)],
    problems: read.flatMap(({ problem }, index) => (problem ? [{ index, problem }] : [])),
  };
}

export function defaultNewGame(game: Calls): string {
  return readCall(game, game.newGame ?? 'NewGame', true).line;
}

function wordsOf(text: string): string[] {
  return text.split(/[\s(),;]+/).filter(Boolean);
}
