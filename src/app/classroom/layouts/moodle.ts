import { group } from 'd3-array';
import { listed } from '../../../api/words.ts';
import { foldName } from '../same-name.ts';
import type { Item } from './items.ts';
import { type Claim, type Reading, shownName, withDoubts } from './reading.ts';

const NAME = /^(.*?)_(\d+)_assignsubmission_([a-z]+)(?:_(.*))?$/s;

interface Part {
  item: Item;
  name: string;
  id: string;
  plugin: string;
  path: string;
}

export function fitsMoodle({ name }: Item): boolean {
  return NAME.test(name);
}

export function readMoodle(items: Item[]): Reading {
  const parts = items.map((item): Part => {
    const [, name = '', id = '', plugin = '', rest = ''] = NAME.exec(item.name) ?? [];
    return { item, name: name || id, id, plugin, path: rest || (item.isFolder ? '' : item.name) };
  });
  return { claims: [...group(parts, ({ id }) => id)].flatMap(([id, own]) => claimsOf(id, own)), strays: [] };
}

/** Teams and participants are numbered apart, so one number can be two owners'. */
function claimsOf(id: string, numbered: Part[]): Claim[] {
  const owners = [...group(numbered, ({ name }) => foldName(name)).values()];
  const names = owners.map(([first]) => first?.name ?? '');
  return owners.map((parts, index) => {
    const name = names[index] ?? '';
    const claim = withDoubts({ key: `moodle ${id}`, name, id, isMarkedLate: false, parts }, ...mixtureIn(parts));
    if (owners.length === 1) return claim;
    return withDoubts(
      { ...claim, key: `moodle ${id} ${name}` },
      `The number ${id} stands with the names ${listed(names)}, which were graded apart. Check who is who.`,
    );
  });
}

/** One download gives an owner one folder of files, or flat files. */
function mixtureIn(parts: Part[]): string[] {
  const files = parts.filter(({ plugin }) => plugin === 'file');
  if (files.length < 2 || files.every(({ path }) => path !== '')) return [];
  const names = listed(files.map(({ item }) => shownName(item)));
  return [`${names} seem to come from different downloads, and were graded together. Keep only the newest.`];
}
