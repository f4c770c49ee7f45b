import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import { type Arrivals, ownName } from './ledger/record.ts';
import type { Person, Roster } from './roster.ts';
import { foldId } from './same-id.ts';
import { foldName, lettersOf } from './same-name.ts';
import type { Member } from './student.ts';

/** Who in the gradebook one hand-in is from. */
export interface Authors {
  people: Person[];
  isTeam: boolean;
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
  const byAlias = finder(people, ({ name, aliases }) => [name, ...aliases]);
  // Staff may name files by Canvas's ids. Moodle numbers its participants anew for each assignment.
  const byAnything: Finder = (text) => uniq([...byAlias(text), ...(platform === 'moodle' ? [] : byId(text))]);
  const authorsOf = (record: Arrivals): Authors => {
    const { key, id, isAnonymous, members = [] } = record;
    const name = ownName(record);
    const label = id && id !== name ? `${name} (${id})` : name;
    if (isAnonymous) return onlyOne([], `${label}, who is anonymous`);
    if (members.length > 0) return ofMembers(members, platform === 'blackboard' ? byAnything : byAlias);
    if (key.startsWith('entry ')) return onlyOne(byAnything(name), name);
    if (!key.startsWith(`${platform} `))
      return ofMembers([{ name, ids: key.startsWith('blackboard ') ? [id] : [] }], byAlias);
    return platform === 'moodle' ? onMoodle(name, label, byId(id), byGroup(name)) : onlyOne(byId(id), label);
  };
  return new Map(records.map((record) => [record.slug, authorsOf(record)]));
}

/** A team's folder looks like a participant's, and its number may be some participant's too. So the name must agree. */
function onMoodle(name: string, label: string, numbered: Person[], grouped: Person[]): Authors {
  // A group's name may stand before a participant's, and blind marking leaves the sheet without names.
  const isNamed = (person: Person): boolean =>
    lettersOf(person.name) ? lettersOf(name).endsWith(lettersOf(person.name)) : !person.group;
  const exact = grouped.filter((person) => foldName(person.group ?? '') === foldName(name));
  const team = exact.length > 0 ? exact : grouped;
  if (uniq(team.map((person) => person.group)).length > 1) return { ...onlyOne([], label), doubtful: team };
  if (team.length > 0) return { people: team, isTeam: true, missing: [], doubtful: [] };
  return onlyOne(numbered.filter(isNamed), label);
}

function ofMembers(members: Member[], find: Finder): Authors {
  const each = members.map(({ name, ids }) => {
    const byIds = uniq(ids.flatMap(find));
    return onlyOne(byIds.length > 0 ? byIds : find(name), name);
  });
  return {
    people: uniq(each.flatMap(({ people }) => people)),
    isTeam: members.length > 1,
    missing: each.flatMap(({ missing }) => missing),
    doubtful: each.flatMap(({ doubtful }) => doubtful),
  };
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
