import { group, max } from 'd3-array';
import { uniq } from 'es-toolkit';
import { isCompilable, isSource } from '../../../api/submission.ts';
import { listed } from '../../../api/words.ts';
import { isArchive, isBuildFile, isGameFile, namesTask, stemOf } from '../names.ts';
import { foldName } from '../same-name.ts';
import { type CanvasName, isDate, readCanvasNames } from './canvas-names.ts';
import { withNamesRestored } from './canvas-renames.ts';
import type { Item } from './items.ts';
import { type Claim, type Reading, withDoubts } from './reading.ts';

const SPELT_DATE = /(?<!\d)(20[1-4]\d(_[0-3]?\d){2}|([0-3]?\d_){2}20[1-4]\d)(?!\d)/;

export function readCanvas(items: Item[]): Reading {
  return { claims: [...group(readCanvasNames(items), keyOf).values()].map(claimOf), strays: [] };
}

/** Any name with two numbers in a row fits Canvas's pattern, so it takes all the names to tell. */
export function isCanvas(items: Item[]): 'yes' | 'no' | 'unclear' {
  const names = readCanvasNames(items);
  const users = [...group(names, keyOf).values()];
  const isMostly = (test: (name: CanvasName) => boolean): boolean => names.filter(test).length * 2 > names.length;
  if (isMostly(({ isAnonymous }) => isAnonymous)) return 'yes';
  const shared = new Set(users.filter((own) => ownersIn(own).length > 1).flat());
  if (isMostly((name) => shared.has(name) || holdsDateOrPadding(name))) return 'no';

  const isMarked = names.some(({ isMarkedLate, attachment }) => isMarkedLate || attachment === undefined);
  const byAttachment = group(names, ({ attachment }) => attachment);
  // A group's members may each be given the same attachment, but never two files under one id.
  const isRepeated = ({ attachment, path }: CanvasName): boolean =>
    attachment !== undefined && (byAttachment.get(attachment) ?? []).some((other) => other.path !== path);
  if (isMostly(({ name }) => namesTask(name))) return isMarked ? 'unclear' : 'no';
  if (isMarked) return 'yes';
  if (isMostly(isRepeated)) return users.length === names.length ? 'no' : 'unclear';
  const crowded = users.filter((own) => wholeHandInsIn(own) > 1).length;
  return crowded * 2 > users.length || (crowded > 0 && ownersIn(names).length === 1) ? 'unclear' : 'yes';
}

/** Tokens tell capitals from small letters, and keys are compared without regard to case. */
function keyOf({ id, isAnonymous }: CanvasName): string {
  return isAnonymous ? `canvas anon ${id.replace(/[A-Z]/g, '^$&')}` : `canvas ${id}`;
}

function ownersIn(names: CanvasName[]): string[] {
  return uniq(names.flatMap(({ name }) => (name ? [foldName(name)] : [])));
}

function holdsDateOrPadding({ item, id, attachment = '', path }: CanvasName): boolean {
  const date = item.name.search(SPELT_DATE);
  if (date >= 0 && date < item.name.length - path.length) return true;
  return [id, attachment].some((digits) => isDate(digits) || digits.startsWith('0'));
}

/** How many of one user's files could each be a different student's whole work. */
function wholeHandInsIn(own: CanvasName[]): number {
  const paths = own.map(({ path }) => path.replace(/-\d+(?=\.|$)/, ''));
  const isProject = paths.some(
    (path) => isGameFile(path) || isBuildFile(path) || (isSource(path) && !isCompilable(path)),
  );
  return uniq(paths.filter((path) => isArchive(path) || (!isProject && isCompilable(path))).map(stemOf)).length;
}

function claimOf(own: CanvasName[]): Claim {
  const [first] = own as [CanvasName];
  const { id, isAnonymous } = first;
  const sequence = max(own, ({ attachment }) => Number(attachment));
  const owners = ownersIn(own);
  const claim: Claim = {
    key: keyOf(first),
    name: own.find(({ name }) => name)?.name ?? id,
    id,
    isMarkedLate: own.some(({ isMarkedLate }) => isMarkedLate),
    ...(isAnonymous && { isAnonymous }),
    ...(sequence !== undefined && { sequence }),
    attachments: own.flatMap(({ attachment, path }) => (attachment ? { id: attachment, name: path } : [])),
    parts: own.map(({ item, path }) => ({ item, path })),
    restore: withNamesRestored,
  };
  return withDoubts(
    claim,
    ...(owners.length > 1
      ? [`The user id ${id} appears with the names ${listed(owners)}, whose files were graded together.`]
      : []),
    ...own.flatMap(({ item, rivalId }) =>
      rivalId ? [`The user id in ${item.name} was taken to be ${id}, but may be ${rivalId}.`] : [],
    ),
  );
}
