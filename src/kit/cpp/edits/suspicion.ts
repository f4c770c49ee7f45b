import { memoize } from 'es-toolkit';
import type { Run } from './screen.ts';

/** How well an event goes with failure: 1 if it happens in every failure and nowhere else. This is the Ochiai measure. */
export function ochiai(inFailures: number, elsewhere: number, failures: number): number {
  return inFailures === 0 ? 0 : inFailures / Math.sqrt(failures * (inFailures + elsewhere));
}

const GAMES = new WeakMap<Run, Set<number>>();

export function sitesRunIn(run: Run): Set<number> {
  const known = GAMES.get(run);
  if (known) return known;
  const sites = new Set<number>();
  for (const step of new Set(run.steps)) for (const site of step.sites) sites.add(site);
  GAMES.set(run, sites);
  return sites;
}

/**
 * From 0 to 1 for each site: the mean of how it goes with the failing games, which finds a slip that shows later, and
 * with the steps in which they fail, which finds one in code that every game runs.
 */
export function suspicionOf(failing: Run[], all: Run[]): (site: number) => number {
  const passing = all.filter(({ isRight }) => isRight);
  const rightSteps = tally(all.flatMap(({ steps, reach }) => steps.slice(0, reach)));
  const counts = {
    failingGames: tallySites(failing.map((run) => [sitesRunIn(run), 1])),
    passingGames: tallySites(passing.map((run) => [sitesRunIn(run), 1])),
    failingSteps: tallySites(failing.map((run) => [sitesOfFailure(run), 1])),
    passingSteps: tallySites([...rightSteps].map(([{ sites }, times]) => [sites, times])),
  };
  return memoize((site: number) => {
    const count = (name: keyof typeof counts): number => counts[name][site] ?? 0;
    const byGame = ochiai(count('failingGames'), count('passingGames'), failing.length);
    return (byGame + ochiai(count('failingSteps'), count('passingSteps'), failing.length)) / 2;
  });
}

/** A step that runs none of the student's code only shows what the steps before it did. */
export function sitesOfFailure(run: Run): Iterable<number> {
  const last = run.steps.at(-1)?.sites ?? [];
  return last.length > 0 ? last : sitesRunIn(run);
}

function tally<Item>(items: Item[]): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

function tallySites(lists: [sites: Iterable<number>, times: number][]): number[] {
  const counts: number[] = [];
  for (const [sites, times] of lists) for (const site of sites) counts[site] = (counts[site] ?? 0) + times;
  return counts;
}
