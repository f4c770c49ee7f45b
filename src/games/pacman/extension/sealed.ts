import { unknownName } from '../../../api/words.ts';

/** For a course's code, in which a misspelt name or an assignment would otherwise leave a rule doing nothing. */
export function sealed<Values extends object>(values: Values, kind: string): Values {
  const get = (_: Values, name: string | symbol): unknown =>
    typeof name === 'symbol' || name in values || name === 'toJSON'
      ? Reflect.get(values, name)
      : fail(unknownName(kind, name, Object.keys(values)), get);
  const set = (_: Values, name: string | symbol): never =>
    fail(`${String(name)} cannot be set; a hook changes the game by what it returns`, set);
  return new Proxy(values, { get, set });
}

/** The stack begins in the course's code, whose line the message will give. */
function fail(message: string, trap: (...given: never[]) => unknown): never {
  const error = new Error(message);
  Error.captureStackTrace(error, trap);
  throw error;
}
