// Events only say when to look; the stamps say what changed. So a lost event costs time, and never a save.

import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { attempt, delay, uniq } from 'es-toolkit';
import { changedPaths, covers, OUR_OUTPUT, type Place, type Stamps, stampsOf } from './places.ts';

/** The steps of one save, and the files of a "save all", come closer together than this. */
const SETTLE_MS = 20;
/** A file that is written without pause must not keep the others waiting. */
const LONGEST_SETTLING_MS = 1000;
/** Some disks send no events: Windows's under WSL, network ones, a container's mounts. */
const POLL_MS = 500;
/** Polling a large folder takes at most this share of the time. */
const POLLING_SHARE = 1 / 50;

export class Saves {
  readonly #places: () => Place[];
  readonly #ignored: string | undefined;
  #listening: { key: string; watcher: FSWatcher } | undefined;
  #endWait = (): void => {};
  readonly #wakeUp = (): void => this.#endWait();

  /** `ignored` is a file that the watch itself writes. */
  constructor(places: () => Place[], ignored?: string) {
    this.#places = places;
    this.#ignored = ignored;
  }

  look(): Stamps {
    const stamps = stampsOf(this.#places());
    if (this.#ignored) stamps.set(this.#ignored, OUR_OUTPUT);
    return stamps;
  }

  /** The stamps once they differ from these and have come to rest, or nothing if they are the same when the wait ends. */
  async after(known: Stamps, waitMs: number, signal?: AbortSignal): Promise<Stamps | undefined> {
    signal?.addEventListener('abort', this.#wakeUp);
    const end = performance.now() + waitMs;
    for (;;) {
      const started = performance.now();
      const stamps = this.look();
      if (changedPaths(known, stamps).length > 0) return this.#settled(stamps);
      const now = performance.now();
      if (now >= end || signal?.aborted) return undefined;
      await this.#eventOrTimeout(Math.min(end - now, Math.max(POLL_MS, (now - started) / POLLING_SHARE)));
    }
  }

  async close(): Promise<void> {
    await this.#listening?.watcher.close();
  }

  async #settled(first: Stamps): Promise<Stamps> {
    const end = performance.now() + LONGEST_SETTLING_MS;
    for (let stamps = first; ; ) {
      await delay(SETTLE_MS);
      const later = this.look();
      if (changedPaths(stamps, later).length === 0 || performance.now() > end) return later;
      stamps = later;
    }
  }

  #eventOrTimeout(ms: number): Promise<void> {
    this.#listen();
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#endWait = () => {
        clearTimeout(timer);
        // A burst of events is then one look.
        setImmediate(resolve);
      };
    });
  }

  /** A file is watched through its folder, since editors replace it. A folder that was replaced needs a new watcher. */
  #listen(): void {
    const places = this.#places();
    const folders = uniq(places.map(({ path }) => (folderIdOf(path) ? path : dirname(path)))).filter(folderIdOf);
    const key = JSON.stringify([places, folders.map(folderIdOf)]);
    if (key === this.#listening?.key) return;
    void this.close();
    const watcher = watch(folders, {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      ignored: (path, facts) =>
        !folders.includes(path) &&
        !places.some((place) => place.path === path || (!facts?.isSymbolicLink() && covers(place, path))),
    });
    // Chokidar's own events wait for a listing, and drop a second save that follows closely. The raw ones do neither.
    watcher.on('raw', this.#wakeUp).on('all', this.#wakeUp).on('ready', this.#wakeUp);
    // Such as the system's limit on watches. Polling goes on.
    watcher.on('error', () => {});
    this.#listening = { key, watcher };
  }
}

function folderIdOf(path: string): string | undefined {
  const [, facts] = attempt(() => statSync(path));
  return facts?.isDirectory() ? `${facts.ino} ${facts.birthtimeMs}` : undefined;
}
