import { uniqBy } from 'es-toolkit';
import type { SourceLine } from '../../api/source.ts';
import type { Charge, Trial } from '../../api/trial.ts';
import { isBeside, type Listing, MOST_LINES, type Place, placeOfSite, spread } from '../cpp/edits/lines.ts';
import { JUMPS } from '../cpp/edits/rules.ts';
import type { Run } from '../cpp/edits/screen.ts';
import type { Mend } from '../cpp/edits/search.ts';
import type { Site } from '../cpp/edits/sites.ts';
import { suspicionOf } from '../cpp/edits/suspicion.ts';
import type { Survey } from './study.ts';
import { keyOf } from './trial.ts';

/** A site at which some edit gets a failing game further counts this much more. */
const LEAD_BONUS = 0.25;

/** What a mend says of its cause. */
export function provedBy({ edit, rivals }: Mend, listing: Listing): Pick<Charge, 'proof' | 'lines'> {
  const { site, jump } = edit.family;
  const lacksReturn =
    site.kind === 'after' && site.node === site.function.body && jump === JUMPS.return && site.function.type !== 'void';
  const places = [edit, ...rivals].map((one) => listing.spotOf(one));
  return {
    proof: { fixes: listing.fixOf(edit), isWhole: true, lacksReturn },
    lines: spread(places).map((place) => listing.lineAt(place)),
  };
}

/** With no proof: the lines that run when a charge shows and seldom otherwise. */
export function suspectLines(
  { shownBy, isStub, inside }: Charge,
  survey: Survey,
  mendedRuns: Run[],
  listing: Listing,
): SourceLine[] {
  const keys = new Set([...shownBy.keys()].map(keyOf));
  const isOwn = (index: number): boolean => keys.has(keyOf(survey.trials[index] as Trial));
  const failingIn = (runs: Run[]): Run[] => runs.filter((run, index) => isOwn(index) && !run.isRight);
  const runs = failingIn(mendedRuns).length > 0 ? mendedRuns : survey.runs;
  // The search allows a little more than the judge does, so a game that it passed is cut where the judge failed it.
  const cut = (): Run[] =>
    [...shownBy].flatMap(([trial, symptom]) => {
      const run = runs[survey.trials.findIndex((other) => keyOf(other) === keyOf(trial))];
      return run && symptom.kind === 'play' ? { ...run, steps: run.steps.slice(0, symptom.comparison.reach + 2) } : [];
    });
  const failing = failingIn(runs).length > 0 ? failingIn(runs) : cut();
  if (isStub || failing.length === 0) return [];
  const suspicion = suspicionOf(failing, runs);
  const leads = new Set(
    [...survey.leads].flatMap(([index, sites]) => (isOwn(index) ? [...sites].map(({ witness }) => witness) : [])),
  );
  const merit = ({ id }: Site): number => suspicion(id) * (leads.has(id) ? 1 + LEAD_BONUS : 1);
  const isBlock = ({ node }: Site): number => Number(node.type === 'compound_statement');
  const isNamed = (site: Site): number => Number(site.function.name === inside);
  const ranked = survey.screen.palette.plan.sites
    .filter(({ id }) => suspicion(id) > 0)
    .sort((a, b) => isNamed(b) - isNamed(a) || merit(b) - merit(a) || isBlock(a) - isBlock(b));
  const owned = [...survey.trials.keys()].filter((index) => isOwn(index) && !survey.runs[index]?.isRight);
  const doubted = survey.doubted.flatMap(({ edit, helped }) =>
    2 * owned.filter((index) => helped.has(index)).length > owned.length ? spread([listing.spotOf(edit)]) : [],
  );
  return apart([...doubted.slice(0, 1), ...ranked.map(placeOfSite)]).map((place) => listing.lineAt(place));
}

/** The lines that a cause shows. A sanitizer's is always among them, after the place of a proof. */
export function shownLines(charge: Charge, listing: Listing, location: string | undefined): SourceLine[] {
  const [, file, line] = /^(.*):(\d+)$/.exec(location ?? '') ?? [];
  const own: Place[] = charge.isStub ? listing.definitionsOf(charge.inside) : (charge.lines ?? []);
  const sure = [...own.slice(0, charge.proof ? 1 : 0), ...(file ? [{ file, line: Number(line) }] : [])];
  const distinct = (places: Place[]): Place[] => uniqBy(places, (place) => `${place.file}:${place.line}`);
  const places = charge.proof?.isWhole ? distinct([...sure, ...own]).slice(0, MOST_LINES) : apart(own, distinct(sure));
  return places.map((place) => listing.lineAt(place));
}

/** A reader sees the lines beside one that is shown, so those need not be shown too. */
function apart(ranked: Place[], sure: Place[] = []): Place[] {
  const places = [...sure];
  for (const place of ranked)
    if (places.length < MOST_LINES && !places.some((other) => isBeside(place, other))) places.push(place);
  return places;
}
