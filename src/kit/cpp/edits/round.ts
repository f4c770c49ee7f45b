// Tries edits, the simplest kinds first and the most suspect sites first.

import { at, clamp, partition, uniq, uniqBy } from 'es-toolkit';
import { always, assignmentsAt, type Decision, decisionsAt, flips, statementsAt } from './additions.ts';
import { changesAt } from './changes.ts';
import { conditionally, withSeveralClauses } from './conditions.ts';
import { LABELS } from './instrument.ts';
import { lengthOf, likeliestFirst } from './likeliest.ts';
import { overlaps } from './patch.ts';
import { type Edit, type Family, familyOf, narrowedTo, replacementsOf, sitesOf, sizeOf, UNUSED } from './rules.ts';
import {
  type Attempt,
  MOST_WORK_PER_STEP,
  type Result,
  type Run,
  type Screen,
  type ScreenGame,
  type Search,
} from './screen.ts';
import type { Site } from './sites.ts';
import { sitesOfFailure, sitesRunIn, suspicionOf } from './suspicion.ts';

/** In statements of the student's that are run, so that the search ends alike on any machine. */
const BUDGETS = { eachKind: 30e6, rivals: 12e6, inAll: 320e6 };
/** A program that redraws its board at every call needs more statements to try as many edits, and is given them. */
const STRETCH = { usualGame: 800, most: 4 };
const MOST_TARGETS = 3;
const MOST_RIVALS = 16;
const MOST_FINALISTS = 4;
const SAMPLE_STRIDE = 5;

/** The search for one more edit. */
export class Round {
  /** The families with an edit that gets a target further. */
  readonly helpful: Attempt[] = [];
  readonly #screen: Screen;
  readonly #games: ScreenGame[];
  readonly #runs: Run[];
  readonly #kept: Edit[];
  readonly #account: { work: number };
  readonly #failing: Run[];
  readonly #targets: number[];
  readonly #stretch: number;
  /** The longer conditions, while the shorter ones are on trial. */
  #untried: Family[] = [];

  constructor(screen: Screen, games: ScreenGame[], runs: Run[], kept: Edit[], account: { work: number }) {
    [this.#screen, this.#games, this.#runs, this.#kept, this.#account] = [screen, games, runs, kept, account];
    this.#failing = runs.filter(({ isRight, steps }) => !isRight && steps.length > 0);
    this.#targets = targetsAmong(this.#failing).map((run) => runs.indexOf(run));
    const work = runs[this.#targets[0] ?? 0]?.work ?? 0;
    this.#stretch = work < MOST_WORK_PER_STEP ? clamp(work / STRETCH.usualGame, 1, STRETCH.most) : 1;
  }

  /** The edits that mend every game, the likeliest first; or else the families that help some. */
  async fullMends(): Promise<{ full: Edit[]; helping: Attempt[] }> {
    const helping: Attempt[] = [];
    for await (const families of this.#kinds()) {
      const results = await this.#tryAll(families);
      const full = results.filter(({ loss }) => loss === 0);
      if (full.length > 0)
        return { full: likeliestFirst(await this.#withRivals(full), this.#screen.palette.plan.source), helping };
      helping.push(...results.filter(({ family }) => !family.isFarFetched));
    }
    return { full: [], helping };
  }

  /** Those that mend every game or, failing that, the one that mends most and the best that is not made up. */
  async bestEdits(): Promise<{ full: Edit[]; partial?: Edit; plain?: Edit }> {
    const { full, helping } = await this.fullMends();
    if (full.length > 0) return { full };
    const [madeUp, simple] = partition(
      uniqBy(helping, ({ family }) => family),
      ({ family }) => family.isMadeUp === true,
    );
    const [plain, short] = [await this.#bestOf(simple), await this.#bestOf(madeUp)];
    const long = await this.#withMoreClauses(short ?? plain);
    if (long?.loss === 0) return { full: [long] };
    const composed = long && long.loss < (short?.loss ?? 0) ? long : short;
    const gainOf = (result: Result | undefined): number => (result ? lossOf(this.#runs) - result.loss : 0);
    return { full: [], plain, partial: gainOf(composed) > 2 * gainOf(plain) ? composed : plain };
  }

  /** Conditions of several clauses are too many to try everywhere. They are tried where one clause did best. */
  async #withMoreClauses(best: Edit | undefined): Promise<Result | undefined> {
    const { palette } = this.#screen;
    const isAlike = ({ use, jump, extra = 0 }: Decision): boolean =>
      use === best?.family.use && jump === best.family.jump && extra === (best.family.extra ?? 0);
    const decision = best && decisionsAt(best.family.site, palette).find(isAlike);
    const results = await this.#tryAll(decision ? withSeveralClauses(decision, palette) : []);
    return results.find(({ loss }) => loss === 0) ?? this.#bestOf(results);
  }

  /** Edits are ranked on a sample of the games, and only the best few meet them all. */
  async #bestOf(attempts: Attempt[]): Promise<Result | undefined> {
    const sample = uniq([...this.#targets, ...[...this.#games.keys()].filter((index) => index % SAMPLE_STRIDE === 0)]);
    const inSample = attempts.map(({ family, target }) => ({ family, target: sample.indexOf(target) }));
    const ranked = await this.#search({ attempts: inSample, bestLoss: lossOf(at(this.#runs, sample)) }, sample);
    const finalists = ranked
      .filter(({ loss }) => loss >= 0)
      .slice(-MOST_FINALISTS)
      .reverse();
    const final = finalists.map((result) => ({ family: familyOf(result), target: sample[result.target] ?? 0 }));
    return (await this.#search({ attempts: final, bestLoss: lossOf(this.#runs) })).findLast(({ loss }) => loss >= 0);
  }

  /** The first edit found may only make up for the slip. This looks for others near it that are more like one. */
  async #withRivals(found: Edit[]): Promise<Edit[]> {
    const { palette } = this.#screen;
    const first = familyOf(found[0] as Edit);
    const near = palette.plan.sites.filter((site) => site.function === first.site.function);
    const mending = async (families: Family[]): Promise<Edit[]> =>
      (await this.#tryAll(families, BUDGETS.rivals)).filter(({ loss }) => loss === 0);
    // An assignment that needs another target may be needless, and the true one simply missing.
    if (first.use === 'store' && first.as[0]?.kind === 'place')
      return [...(await mending(near.flatMap((site) => assignmentsAt(site, palette, 1)))), ...found];
    if (!first.isMadeUp) return found;
    if (first.use === 'assign' || first.use === 'evaluate') {
      const gaps = near.filter((site) => !found.some(({ family }) => family.site === site)).reverse();
      const made = gaps.flatMap((site) => [...statementsAt(site, palette), ...assignmentsAt(site, palette, 1)]);
      return [...found, ...(await mending(made.map((family) => narrowedTo(first, family))))];
    }
    const longer = await mending(this.#untried);
    return [...found, ...longer].sort((a, b) => lengthOf(a) - lengthOf(b));
  }

  #tryAll(families: Family[], budget = BUDGETS.eachKind): Promise<Result[]> {
    return this.#search({
      attempts: families.flatMap((family) => this.#attempt(family, this.#targets)),
      bestLoss: 1,
      budget,
    });
  }

  async isHelpedBy(probe: Family | undefined): Promise<boolean> {
    const attempts = probe ? this.#targets.map((target) => ({ family: probe, target })) : [];
    const search = { attempts, budget: BUDGETS.eachKind, isProbe: true, bestLoss: 0, mostFullMends: 1 };
    return (
      2 * (await this.#screen.search(this.#games, this.#runs, this.#kept, search)).results.length > attempts.length
    );
  }

  async *#kinds(): AsyncGenerator<Family[]> {
    const { palette } = this.#screen;
    const suspicion = suspicionOf(this.#failing, this.#runs);
    const sites = palette.plan.sites
      .filter(
        (site) => palette.isIncluded(LABELS.site(site)) && this.#targets.some((target) => this.#isRunIn(target, site)),
      )
      .sort((a, b) => suspicion(b.witness) - suspicion(a.witness) || isOperation(b) - isOperation(a));
    const decisions = sites.flatMap((site) => decisionsAt(site, palette));
    const [farFetched, changes] = partition(
      sites.flatMap((site) => changesAt(site, palette)),
      (one) => one.isFarFetched === true,
    );
    yield [...changes, ...sites.flatMap((site) => statementsAt(site, palette)), ...decisions.map(always)];
    yield sites.flatMap((site) => assignmentsAt(site, palette, 1));
    const promising = await this.#promising(decisions);
    this.#untried = promising.flatMap((decision) => conditionally(decision, palette, 2));
    // A yes or no is the likeliest condition and the cheapest to try, so those come first at all the decisions.
    const tests = promising.flatMap((decision) => conditionally(decision, palette, 1));
    yield partition(tests, ({ bs }) => bs === UNUSED).flat();
    yield this.#untried.splice(0);
    yield [...farFetched, ...sites.flatMap((site) => assignmentsAt(site, palette, 2))];
  }

  #isRunIn(target: number, { witness }: Site): boolean {
    return sitesRunIn(this.#runs[target] as Run).has(witness);
  }

  /** On the first of the targets that runs its site. A site can hold one edit at a time. */
  #attempt(family: Family, targets: number[]): Attempt[] {
    const target = targets.find((index) => this.#isRunIn(index, family.site));
    const isTaken = this.#kept.some((edit) => sitesOf(edit.family).some((site) => sitesOf(family).includes(site)));
    return target === undefined || isTaken || sizeOf(family) === 0 ? [] : [{ family, target }];
  }

  /** The decisions that, made just once, get a target further. A condition is looked for at those alone. */
  async #promising(decisions: Decision[]): Promise<Decision[]> {
    const probes = new Map(decisions.map((decision) => [flips(decision), decision]));
    const attempts = this.#targets.flatMap((target) =>
      [...probes.keys()].flatMap((family) => this.#attempt(family, [target])),
    );
    const results = await this.#search({ attempts, bestLoss: 0, isProbe: true });
    const helped = (family: Family): number => results.filter((result) => result.family === family).length;
    return [...probes]
      .filter(([family]) => helped(family) > 0)
      .sort(([a], [b]) => helped(b) - helped(a))
      .map(([, decision]) => decision);
  }

  async #search(
    search: Pick<Search, 'attempts' | 'bestLoss' | 'isProbe'> & { budget?: number },
    sample = [...this.#games.keys()],
  ): Promise<Result[]> {
    const budget = Math.min(search.budget ?? BUDGETS.eachKind, BUDGETS.inAll - this.#account.work);
    if (budget <= 0) return [];
    const { results, work } = await this.#screen.search(at(this.#games, sample), at(this.#runs, sample), this.#kept, {
      ...search,
      budget: Math.ceil(budget * this.#stretch),
      mostFullMends: MOST_RIVALS,
    });
    this.#account.work += work / this.#stretch;
    this.helpful.push(...results.map(({ family, target }) => ({ family, target: sample[target] ?? 0 })));
    const written = this.#kept.flatMap(replacementsOf);
    const isInTheWay = (result: Result): boolean =>
      replacementsOf(result).some((one) => written.some((other) => overlaps(one, other)));
    return results.filter((result) => result.loss < 0 || !isInTheWay(result));
  }
}

/** Another operator is a likelier slip than an operand that is off by one, so of two such it is tried first. */
function isOperation({ node }: Site): number {
  return Number(node.type === 'binary_expression');
}

function lossOf(runs: Run[]): number {
  return 2 * runs.filter(({ isRight }) => !isRight).length;
}

/** The cheapest failing games that fail in unlike code, since each slip may show in one kind only. */
function targetsAmong(failing: Run[]): Run[] {
  const cheapest = failing.toSorted((a, b) => a.work - b.work);
  return uniqBy(cheapest, (run) => [...sitesOfFailure(run)].join()).slice(0, MOST_TARGETS);
}
