import { extent, group } from 'd3-array';
import { sortBy } from 'es-toolkit';
import type { Item } from './items.ts';

/** One way to read `<name>[_LATE]_<userId>_<attachmentId>_<file>`. */
export interface CanvasName {
  item: Item;
  name: string;
  id: string;
  /** A text or a link has none. */
  attachment: string | undefined;
  path: string;
  isMarkedLate: boolean;
  isAnonymous: boolean;
  /** Another user id that the name may as well hold. */
  rivalId?: string;
}

const TAIL = /^(?:(\d+)_(.+)|((?:text|link)\.html))$/is;
const ANONYMOUS = /^(late_)?anon_([a-z\d]+)_(.+)$/is;
const TEAM = /(team|group|grp|pair|gruppe|groupe|grupo|equipo|组)$/i;
const CLOSE_CALL = 1;

export function fitsCanvas(item: Item): boolean {
  return !item.isFolder && (anonymousReading(item) !== undefined || namedReadings(item).length > 0);
}

/** A name may end in a number and a file's may begin with one, so three numbers in a row can be read in two ways. */
export function readCanvasNames(items: Item[]): CanvasName[] {
  const isAllAnonymous = items.every(anonymousReading);
  const choices = items.map((item) => {
    const [anonymous, named] = [anonymousReading(item), namedReadings(item)];
    return anonymous && (isAllAnonymous || named.length === 0) ? [anonymous] : named;
  });
  const byOwner = group(choices.flat(), ownerOf);
  const certain = new Set(choices.flatMap((readings) => (readings.length === 1 ? readings.map(ownerOf) : [])));
  const narrowed = choices.map((readings) => narrowedByOwnFiles(readings, byOwner, certain));
  const oddnessInClass = comparedWith(narrowed.flatMap((readings) => (readings.length === 1 ? readings : [])));
  // Files that one reading gives to one owner, the other gives to namesakes, who are rarer.
  const cost = (reading: CanvasName): number =>
    oddnessOf(reading) + oddnessInClass(reading) + (byOwner.get(ownerOf(reading))?.length === 1 ? 2.5 : 0);
  return narrowed.flatMap((readings) => {
    const [best, next] = sortBy(readings, [cost]);
    if (!best) return [];
    return next && cost(next) - cost(best) <= CLOSE_CALL ? { ...best, rivalId: next.id } : best;
  });
}

export function isDate(digits: string): boolean {
  return /^20[1-4]\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\d{4}|\d{6})?$/.test(digits);
}

function ownerOf({ name, id }: CanvasName): string {
  return `${name}/${id}`;
}

function tailOf(text: string): Pick<CanvasName, 'attachment' | 'path'> | undefined {
  const [, attachment, file, page] = TAIL.exec(text) ?? [];
  const path = file ?? page;
  return path === undefined ? undefined : { attachment, path };
}

function anonymousReading(item: Item): CanvasName | undefined {
  const [, late, id = '', rest = ''] = ANONYMOUS.exec(item.name) ?? [];
  const tail = tailOf(rest);
  return tail && { item, name: `anon_${id}`, id, isMarkedLate: Boolean(late), isAnonymous: true, ...tail };
}

/** Canvas takes `_<digits>_` out of a name, so the user id is the first number that can be one, or the next. */
function namedReadings(item: Item): CanvasName[] {
  const words = item.name.split('_');
  const readingAt = (place: number): CanvasName[] => {
    const id = words[place] ?? '';
    const tail = /^\d+$/.test(id) && tailOf(words.slice(place + 1).join('_'));
    if (!tail) return [];
    const isMarkedLate = words[place - 1]?.toLowerCase() === 'late';
    const name = words.slice(0, place - Number(isMarkedLate)).join('_');
    return [{ item, name, id, isMarkedLate, isAnonymous: false, ...tail }];
  };
  const first = words.findIndex((_, place) => readingAt(place).length > 0);
  if (first < 0) return [];
  const readings = readingAt(first);
  return readings[0]?.isMarkedLate ? readings : [...readings, ...readingAt(first + 1)];
}

/** An owner's files share the user id, and each has its own attachment id. */
function narrowedByOwnFiles(
  readings: CanvasName[],
  byOwner: Map<string, CanvasName[]>,
  certain: Set<string>,
): CanvasName[] {
  const [first, second] = readings;
  if (!first || !second) return readings;
  const files = byOwner.get(ownerOf(first)) ?? [];
  if (files.some(({ item, attachment }) => item !== first.item && attachment === first.attachment)) return [second];
  return certain.has(ownerOf(first)) ? [first] : readings;
}

/** How unlike Canvas a reading is by itself. The weights only rank the two readings of one name. */
function oddnessOf({ name, id, attachment, path }: CanvasName): number {
  const oddnessOfId = (digits: string): number => {
    if (digits.startsWith('0')) return 10;
    if (digits.length >= 10 || isDate(digits)) return 3;
    return digits.length === 1 ? 2 : digits.length === 2 ? 0.5 : 0;
  };
  const signs: [isSeen: boolean, weight: number][] = [
    [name === '', 2],
    [TEAM.test(name), 3],
    [/_\d+$/.test(name) && !TEAM.test(name.replace(/_\d+$/, '')), 1.5],
    [/^\d{1,7}_/.test(path) && !/^20\d\d_/.test(path), 0.5],
    [attachment !== undefined && /^(text|link)\.html$/i.test(path), 3],
  ];
  const ids = oddnessOfId(id) + (attachment === undefined ? 0 : oddnessOfId(attachment));
  return signs.reduce((total, [isSeen, weight]) => total + (isSeen ? weight : 0), ids);
}

/** One course's ids are of a size, and its attachments were numbered within days of each other. */
function comparedWith(settled: CanvasName[]): (reading: CanvasName) => number {
  const distanceIn = (field: 'id' | 'attachment'): ((reading: CanvasName) => number) => {
    const sizeOf = (reading: CanvasName): number => Math.log10(Number(reading[field]) + 1);
    const [least, most] = extent(settled, sizeOf);
    return (reading) =>
      least === undefined ? 0 : Math.min(2, Math.max(0, least - sizeOf(reading), sizeOf(reading) - most)) || 0;
  };
  const [ofId, ofAttachment] = [distanceIn('id'), distanceIn('attachment')];
  const names = new Map(settled.map(({ id, name }) => [id, name]));
  return (reading) =>
    ofId(reading) + 2 * ofAttachment(reading) + ((names.get(reading.id) ?? reading.name) === reading.name ? 0 : 5);
}
