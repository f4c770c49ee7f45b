// Looks for the edits that mend a program, one after another.

import { dropWhile } from 'es-toolkit';
import { Round } from './round.ts';
import type { Edit } from './rules.ts';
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

/** One round's partial edit, and the games before and after it. */
interface Link {
  mend: Mend;
  /** The best of that round that is not made up. */
  plain: Edit | undefined;
  before: Run[];
  after: Run[];
}

export async function searchForMends(screen: Screen, games: ScreenGame[]): Promise<Searched> {
  const runs = await screen.survey(games, []);
  const leads: Searched['leads'] = new Map();
  const account = { work: 0 };
  const links: Link[] = [];
  while (screen.canEdit && links.length < MOST_EDITS) {
    const kept = links.map(({ mend }) => mend.edit);
    const last = links.at(-1);
    const before = last?.after ?? runs;
    const round = new Round(screen, games, before, kept, account);
    const { full, partial, plain } = await round.bestEdits();
    for (const { target, family } of last ? [] : round.helpful)
      leads.set(target, (leads.get(target) ?? new Set()).add(family.site));
    if (full.length > 0) {
      const mends = await simplified(screen, games, [...links.map(({ mend }) => mend), mendOf(full)]);
      return { runs, leads, mends, doubted: [], isComplete: true };
    }
    if (last) last.mend.lacksCondition = await round.isHelpedBy(last.mend.edit.family.sometimes);
    if (!partial) break;
    links.push({ mend: mendOf([partial]), plain, before, after: await screen.survey(games, [...kept, partial]) });
  }
  return { runs, leads, ...(await trustedOf(screen, games, links)), isComplete: false };
}

/** An edit that was chosen while other slips still spoilt the games is looked for again with those mended. */
async function simplified(screen: Screen, games: ScreenGame[], found: Mend[]): Promise<Mend[]> {
  let mends = found;
  const account = { work: 0 };
  for (const [index, { edit }] of found.slice(0, -1).entries()) {
    if (!edit.family.isMadeUp) continue;
    const others = mends.toSpliced(index, 1).map((mend) => mend.edit);
    const { full } = await new Round(screen, games, await screen.survey(games, others), others, account).fullMends();
    if (full.length > 0) mends = mends.with(index, mendOf(full));
  }
  return mends;
}

/** Of edits that do not mend everything, those before the first doubtful one. */
async function trustedOf(
  screen: Screen,
  games: ScreenGame[],
  links: Link[],
): Promise<Pick<Searched, 'mends' | 'doubted'>> {
  const doubtful = dropWhile(links, (link) => !link.mend.edit.family.isMadeUp && !evades(link));
  const mends = links.slice(0, links.length - doubtful.length).map(({ mend }) => mend);
  const doubted = doubtful.map((link) => ({ edit: link.mend.edit, helped: new Set(helpedBy(link)) }));
  const [first] = doubtful;
  if (!first?.plain || first.plain === first.mend.edit) return { mends, doubted };
  const mend = mendOf([first.plain]);
  const after = await screen.survey(
    games,
    [...mends, mend].map(({ edit }) => edit),
  );
  return { mends: evades({ ...first, mend, after }) ? mends : [...mends, mend], doubted };
}

function helpedBy({ before, after }: Link): number[] {
  return [...after.keys()].filter((game) => (after[game]?.reach ?? 0) > (before[game]?.reach ?? 0));
}

/** Whether it gets games further only by switching code off, or by going round a crash that other games still meet. */
function evades(link: Link): boolean {
  const { mend, before, after } = link;
  const sitesIn = (runs: Run[]): Set<number> => new Set(runs.flatMap((run) => [...sitesRunIn(run)]));
  const [running, crashes] = [sitesIn(after), new Set(after.flatMap(({ crash }) => crash ?? []))];
  const isSwitchedOff = [...sitesIn(before)].some((site) => !running.has(site));
  const isAvoided = helpedBy(link).every((game) => crashes.has(before[game]?.crash ?? -1));
  return !mend.lacksCondition && (isSwitchedOff || isAvoided);
}

function mendOf(rivals: Edit[]): Mend {
  return { edit: rivals[0] as Edit, rivals };
}
