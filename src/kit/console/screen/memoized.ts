const MOST_CACHED = 20_000;

/** Caches a function of a line or a screen, since a game repeats most of them. The cache is emptied when full. */
export function memoized<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    const cached = known.get(key);
    if (cached !== undefined) return cached;
    const value = compute(key);
    if (known.size > MOST_CACHED) known.clear();
    known.set(key, value);
    return value;
  };
}
