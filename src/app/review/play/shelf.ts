/** Makes a thing, calls `use` with it, and then clears it away. */
export type Scope<Thing> = (use: (thing: Thing) => Promise<void>) => Promise<void>;

interface Kept<Thing> {
  thing: Promise<Thing>;
  loans: Set<Promise<unknown>>;
  release(): void;
}

/** Keeps the few things that were last used, by holding their scopes open. One that could not be made is not kept. */
export class Shelf<Thing> {
  readonly #room: number;
  /** The least recently used first. */
  readonly #kept = new Map<string, Kept<Thing>>();
  readonly #scopes = new Set<Promise<void>>();

  constructor(room: number) {
    this.#room = room;
  }

  /** The thing stays until `use` is done, even if it loses its place meanwhile. */
  lend<Result>(key: string, scope: Scope<Thing>, use: (thing: Thing) => Promise<Result>): Promise<Result> {
    const kept = this.#kept.get(key) ?? this.#open(key, scope);
    this.#kept.delete(key);
    this.#kept.set(key, kept);
    const loan = kept.thing.then(use).finally(() => kept.loans.delete(loan));
    kept.loans.add(loan);
    for (const old of [...this.#kept.keys()].slice(0, -this.#room)) this.#drop(old);
    return loan;
  }

  async clear(): Promise<void> {
    for (const key of [...this.#kept.keys()]) this.#drop(key);
    await Promise.all(this.#scopes);
  }

  #open(key: string, scope: Scope<Thing>): Kept<Thing> {
    let release = (): void => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const thing = new Promise<Thing>((resolve, reject) => {
      const held = scope((made) => {
        resolve(made);
        return released;
      })
        .catch((error) => {
          if (this.#kept.get(key)?.thing === thing) this.#kept.delete(key);
          reject(error);
        })
        .finally(() => this.#scopes.delete(held));
      this.#scopes.add(held);
    });
    return { thing, loans: new Set(), release };
  }

  #drop(key: string): void {
    const kept = this.#kept.get(key);
    this.#kept.delete(key);
    if (kept) void Promise.allSettled(kept.loans).then(kept.release);
  }
}
