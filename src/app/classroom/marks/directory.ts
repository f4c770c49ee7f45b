import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import { visibleLine } from '../../../api/visible.ts';
import { editDistance, listed } from '../../../api/words.ts';
import { type Arrivals, ownName } from '../ledger/record.ts';
import type { Authors } from '../match-roster.ts';
import type { Person } from '../roster.ts';
import { foldId, roundedFrom } from '../same-id.ts';
import { lettersOf, resembles } from '../same-name.ts';

/** Someone that a row of marks could be about. */
interface Known {
  name: string;
  names: string[];
  ids: string[];
  /** Missing for one who has handed nothing in. */
  slug?: string;
  /** For a member of a team: its name. */
  team?: string;
}

/** `couldBe` is missing where it could be anyone. */
export type Finding = { slug: string; name: string } | { why: string; couldBe?: string[] };

const MOST_NAMED = 4;

/** The one name that no two records share. */
export function pageOf(slug: string): string {
  return `${slug}.html`;
}

/** Finds the student that a name and an id stand for, and never guesses. */
export class Directory {
  readonly slugs: string[];
  readonly #known: Known[];
  readonly #index: Map<string, { known: Known; spelling: string }[]>;
  readonly #byLetters: Map<string, { known: Known }[]>;

  constructor(records: Arrivals[], authors = new Map<string, Authors>(), people: Person[] = []) {
    const matched = new Set([...authors.values()].flatMap((own) => [...own.people, ...own.doubtful]));
    this.slugs = records.map(({ slug }) => slug);
    this.#known = [
      ...records.flatMap((record) => knownBy(record, authors.get(record.slug))),
      ...people.filter((person) => !matched.has(person)).map(knownOf),
    ];
    const spellings = this.#known.flatMap((known) =>
      uniq([...known.names, ...known.ids]).flatMap((spelling) => (spelling ? [{ known, spelling }] : [])),
    );
    this.#index = group(spellings, ({ spelling }) => foldId(spelling));
    this.#byLetters = group(spellings, ({ spelling }) => sortedLetters(spelling));
  }

  /** `keepsZeros`: the sheet has ids that begin with 0, so no spreadsheet has stripped those. */
  find(name: string, id: string, keepsZeros = false): Finding {
    const [byName, byId] = [this.#fitting(name, keepsZeros), this.#fitting(id, keepsZeros)];
    if (name && id) return this.#byBoth(name, byName, id, byId);
    const [text, found] = name ? [name, byName] : [id, byId];
    if (!text) return { why: 'this row names no student' };
    if (found.length > 0 && roundedFrom(text))
      return {
        why: `"${text}" is a number that a spreadsheet has rounded; type it again, as text`,
        couldBe: slugsOf(found),
      };
    return found.length > 0 ? onlyOne(text, found) : this.#nobody(`"${text}"`, [text]);
  }

  #byBoth(name: string, byName: Known[], id: string, byId: Known[]): Finding {
    const label = `"${name}" with the id ${id}`;
    if (byName.length + byId.length === 0) return this.#nobody(label, [name, id]);
    const agreeing =
      byName.length === 0
        ? this.#bearingOut(name, byId)
        : byName.filter((known) => byId.includes(known) || (byId.length === 0 && known.ids.length === 0));
    const couldBe = slugsOf([...byName, ...byId]);
    if (agreeing.length > 0 && roundedFrom(name) && roundedFrom(id))
      return { why: `${label} are numbers that a spreadsheet has rounded; type them again, as text`, couldBe };
    if (agreeing.length > 0) return onlyOne(name, agreeing);
    const whose = byId.length > 0 ? `is that of ${namesOf(byId, 'or')}` : 'is not theirs';
    const near = byName.length === 0 ? slugsOf(this.#near([name])) : [];
    return { why: `the name is "${name}", but the id ${id} ${whose}`, couldBe: uniq([...couldBe, ...near]) };
  }

  /** Those with the id whom the name resembles, unless it has just a classmate's letters: `Wei Li` is not `liuwei`. */
  #bearingOut(name: string, byId: Known[]): Known[] {
    const alike = byId.filter(({ names }) => names.some((own) => resembles(name, own)));
    const spelt = this.#byLetters.get(sortedLetters(name))?.map(({ known }) => known) ?? [];
    return spelt.length > 0 ? alike.filter((known) => spelt.includes(known)) : alike;
  }

  #fitting(text: string, keepsZeros: boolean): Known[] {
    const couldBe = roundedFrom(text);
    if (couldBe) {
      const exact = this.#index.get(foldId(text))?.map(({ known }) => known) ?? [];
      return uniq([...exact, ...this.#known.filter(({ names, ids }) => [...names, ...ids].some(couldBe))]);
    }
    const alike = this.#index.get(foldId(text)) ?? this.#index.get(foldId(text.replace(/^'/, ''))) ?? [];
    const exact = alike.filter(({ spelling }) => spelling === text);
    const isExactEnough = exact.length > 0 && (keepsZeros || !/^\d+$/.test(text));
    return uniq((isExactEnough ? exact : alike).map(({ known }) => known));
  }

  #nobody(label: string, texts: string[]): Finding {
    const near = this.#near(texts);
    if (near.length === 0) return { why: `${label} is not in this class` };
    return { why: `${label} is not in this class; did you mean ${namesOf(near, 'or')}?`, couldBe: slugsOf(near) };
  }

  #near(texts: string[]): Known[] {
    const typed = texts.map((text) => ({ text, letters: lettersOf(text) }));
    const isNear = (own: string): boolean =>
      typed.some(
        ({ text, letters }) =>
          editDistance(letters, lettersOf(own)) <= Math.max(1, letters.length / 4) || resembles(text, own),
      );
    return this.#known.filter(({ names, ids }) =>
      [...names, ...ids].some((own) => !own.endsWith('.html') && isNear(own)),
    );
  }
}

function onlyOne(text: string, found: Known[]): Finding {
  const [{ name, slug, team }, ...others] = found as [Known, ...Known[]];
  if (others.length > 0) {
    const pages = listed(slugsOf(found).slice(0, MOST_NAMED).map(pageOf), 'or');
    const advice = `give the id${pages && `, or the name of the page: ${pages}`}`;
    return { why: `"${text}" could be ${namesOf(found, 'or')}; ${advice}`, couldBe: slugsOf(found) };
  }
  if (slug === undefined) return { why: `${name} has handed nothing in`, couldBe: [] };
  if (team) return { why: `${name} is in a team, which is marked as one; write "${team}"`, couldBe: [slug] };
  return { slug, name };
}

function knownBy(record: Arrivals, authors: Authors | undefined): Known[] {
  const { name, id, slug, members = [], formerNames = [] } = record;
  const own: Known = {
    name,
    slug,
    names: [name, ownName(record), visibleLine(name), pageOf(slug), ...formerNames],
    ids: id ? [id] : [],
  };
  const inDownload = members.map((member): Known => ({ ...member, names: [member.name] }));
  const inSheet = authors?.people.map(knownOf) ?? [];
  if (authors?.isTeam || members.length > 1)
    return [own, ...(inSheet.length > 0 ? inSheet : inDownload).map((member) => ({ ...member, slug, team: name }))];
  const all = [own, ...inDownload, ...inSheet];
  return [{ ...own, names: all.flatMap(({ names }) => names), ids: all.flatMap(({ ids }) => ids) }];
}

function knownOf({ name, id, aliases }: Person): Known {
  return { name: name || id, names: [name, ...aliases], ids: [id] };
}

function sortedLetters(name: string): string {
  return [...lettersOf(name)].sort().join('');
}

function slugsOf(found: Known[]): string[] {
  return uniq(found.flatMap(({ slug }) => slug ?? []));
}

function namesOf(found: Known[], conjunction: string): string {
  const names = found
    .slice(0, MOST_NAMED)
    .map(({ name, ids: [id] }) => (id && !name.endsWith(id) ? `${name} (${id})` : name));
  return listed([...names, ...(found.length > MOST_NAMED ? ['another'] : [])], conjunction);
}
