import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import { type Arrivals, ownName } from './ledger/record.ts';
import type { Person, Roster } from './roster.ts';
import { foldId } from './same-id.ts';
import { foldName, lettersOf, resembles } from './same-name.ts';
import type { Member } from './student.ts';

/** Who in the gradebook one hand-in is from. */
export interface Authors {
  people: Person[];
  isTeam: boolean;
  isByCanvasId?: boolean;
  /** Names that the sheet does not have. */
  missing: string[];
  /** People who may be meant, where a name fits several or an id and its name disagree. */
  doubtful: Person[];
}

type Finder = (text: string) => Person[];

/** By slug. A number counts as an id only on the platform that gave it. */
export function matchRoster(records: Arrivals[], { platform, testStudent, ...roster }: Roster): Map<string, Authors> {
  const people = [...roster.people, ...(testStudent ? [testStudent] : [])];
  const byId = finder(people, ({ id }) => [id]);
  const byGroup = finder(people, (person) => (person.group ? [person.group] : []), lettersOf);
  const byLetters = finder(people, ({ name }) => [name], lettersOf);
  const byAlias = finder(people, ({ name, aliases }) => [name, ...aliases]);
  // As Canvas or a person writes a name in that of a file: `leeada`, `Ada_Lee`.
  const bySpelling = finder(people, ({ aliases }) => aliases.filter((alias) => /\s/.test(alias)), lettersOf);
  // Staff may name files by Canvas's ids. Moodle numbers its participants anew for each assignment.
  const byAnything: Finder = (text) => uniq([...byAlias(text), ...(platform === 'moodle' ? [] : byId(text))]);
  const authorsOf = (record: Arrivals): Authors => {
    const { key, id, isAnonymous, members = [] } = record;
    const name = ownName(record);
    const label = id && id !== name ? `${name} (${id})` : name;
    if (isAnonymous) return onlyOne([], `${label}, who is anonymous`);
    if (members.length > 0) return ofMembers(members, platform === 'blackboard' ? byAnything : byAlias);
    if (key.startsWith('entry '))
      return asTeam(name, byGroup(name)) ?? onlyOne(orElse(byAnything(name), bySpelling(name)), name);
    if (!key.startsWith(`${platform} `))
      return ofMembers([{ name, ids: key.startsWith('blackboard ') ? [id] : [] }], byAlias);
    if (platform === 'moodle') return asTeam(name, byGroup(name)) ?? onMoodle(name, label, byId(id));
    return platform === 'canvas' ? onCanvas(name, label, byId(id), byLetters(name)) : onlyOne(byId(id), label);
  };
  return new Map(records.map((record) => [record.slug, authorsOf(record)]));
}

/** Canvas names a group's files after the group, and gives the id of only one member. */
export function isInAnotherName(record: Pick<Arrivals, 'name' | 'id'>, authors: Authors | undefined): boolean {
  const [person] = authors?.people ?? [];
  if (!authors?.isByCanvasId || !person) return false;
  return ![record.id, ...person.aliases].some((own) => resembles(own, ownName(record)));
}

/** A team's folder looks like a participant's, and its number may be some participant's too. So the name must agree. */
function onMoodle(name: string, label: string, numbered: Person[]): Authors {
  // A group's name may stand before a participant's, and under blind marking each is "Participant 11".
  const isNamed = ({ name: own, id, group: team }: Person): boolean =>
    lettersOf(name).endsWith(lettersOf(own)) ||
    lettersOf(name + id) === lettersOf(own) ||
    (!team && /\s/.test(name) && resembles(name, own));
  return onlyOne(numbered.filter(isNamed), label);
}

/** A group's files have its name and one member's id, so another name is no trouble unless it is a classmate's. */
function onCanvas(name: string, label: string, numbered: Person[], named: Person[]): Authors {
  const isCrossed = numbered.length > 0 && named.length > 0 && !numbered.some((person) => resembles(person.name, name));
  return { ...onlyOne(isCrossed ? [...numbered, ...named] : numbered, label), isByCanvasId: true };
}

function asTeam(name: string, grouped: Person[]): Authors | undefined {
  const exact = grouped.filter((person) => foldName(person.group ?? '') === foldName(name));
  const team = exact.length > 0 ? exact : grouped;
  if (team.length === 0) return undefined;
  const isOne = uniq(team.map((person) => person.group)).length === 1;
  return { people: isOne ? team : [], isTeam: true, missing: [], doubtful: isOne ? [] : team };
}

function ofMembers(members: Member[], find: Finder): Authors {
  const each = members.map((member) => ofMember(member, find));
  return {
    people: uniq(each.flatMap(({ people }) => people)),
    isTeam: members.length > 1,
    missing: each.flatMap(({ missing }) => missing),
    doubtful: each.flatMap(({ doubtful }) => doubtful),
  };
}

/** Students type their own numbers, so a number needs the name or the address to bear it out. */
function ofMember({ name, ids }: Member, find: Finder): Authors {
  const [byIds, byName] = [uniq(ids.flatMap(find)), find(name)];
  const [person, ...others] = orElse(byIds, byName);
  if (!person || others.length > 0) return onlyOne(orElse(byIds, byName), name);
  const isNumber = (id: string): boolean => /^\d+$/.test(id);
  const hasOtherOfKind = (id: string): boolean =>
    person.aliases.some((own) => (isNumber(id) ? isNumber(own) : id.includes('@') && own.includes('@')));
  const isBorneOut =
    byIds.length > 0
      ? ids.some((id) => !isNumber(id) && find(id).length > 0) ||
        byName.includes(person) ||
        (byName.length === 0 && resembles(name, person.name))
      : !ids.some(hasOtherOfKind);
  return isBorneOut
    ? onlyOne([person], name)
    : { ...onlyOne([], name), missing: [], doubtful: uniq([person, ...byName]) };
}

function orElse(found: Person[], otherwise: Person[]): Person[] {
  return found.length > 0 ? found : otherwise;
}

function onlyOne(found: Person[], label: string): Authors {
  return {
    people: found.length === 1 ? found : [],
    isTeam: false,
    missing: found.length === 0 ? [label] : [],
    doubtful: found.length > 1 ? found : [],
  };
}

function finder(people: Person[], namesOf: (person: Person) => string[], fold = foldId): Finder {
  const named = people.flatMap((person) => uniq(namesOf(person).map(fold)).map((name) => ({ name, person })));
  const index = group(
    named.filter(({ name }) => name !== ''),
    ({ name }) => name,
  );
  return (text) => index.get(fold(text))?.map(({ person }) => person) ?? [];
}
