const MOST_CACHED = 20_000;

/** Caches a function of a line, since screens repeat most of theirs. The cache is emptied when full. */
export function memoized<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (known.size > MOST_CACHED) known.clear();
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}
