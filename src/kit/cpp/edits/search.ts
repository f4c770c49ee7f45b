// Looks for the edits that mend a program, one after another.

import { partition, sum } from 'es-toolkit';
import { neighboursOf } from './additions.ts';
import { Round } from './round.ts';
import { type Edit, replacementsOf } from './rules.ts';
import type { Run, Screen, ScreenGame } from './screen.ts';
import type { Site } from './sites.ts';
import { sitesRunIn } from './suspicion.ts';

/** An edit that gets some failing games further and no game less far. */
export interface Mend {
  edit: Edit;
  /** It, and the others that would do as well. */
  rivals: Edit[];
  /** What still fails would pass if this edit held only some of the time, so it is the same cause. */
  lacksCondition?: boolean;
}

export interface Searched {
  /** The games with no edit. */
  runs: Run[];
  mends: Mend[];
  /** Whether they leave no game failing. */
  isComplete: boolean;
  /** Edits that get some games further, but prove nothing. They still say where to look. */
  doubted: { edit: Edit; helped: Set<number> }[];
  /** By game: the sites at which some edit gets it further. */
  leads: Map<number, Set<Site>>;
}

const MOST_EDITS = 6;

export async function searchForMends(screen: Screen, games: ScreenGame[]): Promise<Searched> {
  const runs = await screen.survey(games, []);
  const leads: Searched['leads'] = new Map();
  const account = { work: 0 };
  const mends: Mend[] = [];
  /** The mends to keep if no chain mends everything. It is set at the first doubtful edit. */
  let trusted: Mend[] | undefined;
  const doubted: Searched['doubted'] = [];
  let before = runs;
  while (screen.canEdit && mends.length < MOST_EDITS) {
    const kept = mends.map(({ edit }) => edit);
    const round = new Round(screen, games, before, kept, account);
    const { full, partial, plain } = await round.bestEdits();
    if (kept.length === 0)
      for (const { target, family } of round.helpful)
        leads.set(target, (leads.get(target) ?? new Set()).add(family.site));
    if (full.length > 0)
      return { runs, leads, mends: [...mends, mendOf(likeliestFirst(full))], doubted: [], isComplete: true };
    if (!partial) {
      for (const mend of trusted ? [] : mends) mend.lacksCondition = await round.isHelpedBy(mend.edit.family.sometimes);
      break;
    }
    const after = await screen.survey(games, [...kept, partial]);
    if (!trusted && (partial !== plain || silences(before, after))) {
      const isSound = plain && plain !== partial && !silences(before, await screen.survey(games, [...kept, plain]));
      trusted = isSound ? [...mends, mendOf([plain])] : [...mends];
    }
    const helped = [...after.keys()].filter((game) => (after[game]?.reach ?? 0) > (before[game]?.reach ?? 0));
    if (trusted) doubted.push({ edit: partial, helped: new Set(helped) });
    mends.push(mendOf([partial]));
    before = after;
  }
  return { runs, leads, mends: trusted ?? mends, doubted, isComplete: false };
}

function mendOf(rivals: Edit[]): Mend {
  return { edit: rivals[0] as Edit, rivals };
}

/** Code that no longer runs cannot crash, so switching it off gets games further without mending anything. */
function silences(before: Run[], after: Run[]): boolean {
  const sitesIn = (runs: Run[]): Set<number> => new Set(runs.flatMap((run) => [...sitesRunIn(run)]));
  const left = sitesIn(after);
  return [...sitesIn(before)].some((site) => !left.has(site));
}

/** A missing statement could go in many places. It most likely stood beside others like it. */
function likeliestFirst(rivals: Edit[]): Edit[] {
  const textOfEdit = (edit: Edit): string =>
    replacementsOf(edit)
      .map(({ text }) => text)
      .join('')
      .trim();
  const likeness = (edit: Edit): number =>
    sum(neighboursOf(edit.family.site).map((code) => sharedStart(code, textOfEdit(edit))));
  const [first] = rivals;
  const [same, others] = partition(rivals, (edit) => first !== undefined && textOfEdit(edit) === textOfEdit(first));
  return [...same.toSorted((a, b) => likeness(b) - likeness(a)), ...others];
}

function sharedStart(a: string, b: string): number {
  const length = [...a].findIndex((character, index) => character !== b[index]);
  return length < 0 ? a.length : length;
}
