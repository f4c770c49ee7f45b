import { maxBy, partition } from 'es-toolkit';
import { UsageError } from '../../../api/errors.ts';
import { isDocument } from '../names.ts';
import type { Layout, Stray } from '../student.ts';
import { fitsBlackboard, readBlackboard } from './blackboard.ts';
import { isCanvas, readCanvas } from './canvas.ts';
import { fitsCanvas } from './canvas-names.ts';
import { fitsGradescope, isGradescopeMetadata, readGradescope } from './gradescope.ts';
import type { Item } from './items.ts';
import { fitsMoodle, readMoodle } from './moodle.ts';
import { readPlain, readProject, strayOf } from './plain.ts';
import { type Reading, shownName, withDoubts } from './reading.ts';
import { isProject, rivalsAmong, wrapperAmong } from './wrappers.ts';

interface Platform {
  layout: Layout;
  title: string;
  fits(item: Item): boolean;
  read(items: Item[]): Reading | Promise<Reading>;
}

/** Canvas is last, since the others' names may hold two numbers in a row too. */
const PLATFORMS: Platform[] = [
  { layout: 'moodle', title: 'Moodle', fits: fitsMoodle, read: readMoodle },
  { layout: 'blackboard', title: 'Blackboard', fits: fitsBlackboard, read: readBlackboard },
  { layout: 'gradescope', title: 'Gradescope', fits: fitsGradescope, read: readGradescope },
  { layout: 'canvas', title: 'Canvas', fits: fitsCanvas, read: readCanvas },
];
const DEEPEST_WRAPPER = 20;

/** Finds the students under any wrapping folders, and decides their layout from all the names together. */
export async function readLayout(root: Item, forced: Layout | undefined): Promise<Reading & { layout: Layout }> {
  const stated = PLATFORMS.find(({ layout }) => layout === forced);
  const { folder, outside } = unwrapped(root, stated);
  const items = folder.items();
  const platform = forced ? stated : platformOf(items);
  const { claims, strays } = platform ? await readAs(platform, items, !forced) : readAsPlain(folder, folder === root);
  return { layout: platform?.layout ?? 'plain', claims, strays: [...outside, ...strays] };
}

function unwrapped(root: Item, stated: Platform | undefined): { folder: Item; outside: Stray[] } {
  const isDownload = (items: Item[]): boolean => (stated ? items.some(stated.fits) : candidatesFor(items).length > 0);
  const outside: Stray[] = [];
  let folder = root;
  for (let depth = 0; depth < DEEPEST_WRAPPER && !isDownload(folder.items()); depth++) {
    const wrapper = wrapperAmong(folder.items(), folder.name, isDownload);
    if (!wrapper) break;
    const reason = `it lies outside ${shownName(wrapper)}, which holds the class`;
    const beside = folder.items().filter((item) => item !== wrapper);
    outside.push(...beside.map((item) => strayOf(item) ?? { name: item.name, reason, mayBeWork: true }));
    folder = wrapper;
  }
  return { folder, outside };
}

interface Candidate {
  platform: Platform;
  own: Item[];
  isUnclear: boolean;
}

/** The platforms that some of the names come from. */
function candidatesFor(items: Item[]): Candidate[] {
  const work = items.filter((item) => !strayOf(item) && !isDocument(item.name));
  const firstFit = new Map(items.map((item) => [item, PLATFORMS.find(({ fits }) => fits(item))]));
  const unfitted = work.filter((item) => !firstFit.get(item)).length;
  return PLATFORMS.flatMap((platform): Candidate[] => {
    const own = items.filter((item) => firstFit.get(item) === platform);
    if (own.length === 0) return [];
    // People name files like these two by chance, so a few of them prove nothing.
    const isWeak =
      platform.layout === 'canvas' || (platform.layout === 'gradescope' && !own.some(isGradescopeMetadata));
    if (isWeak && own.length < unfitted) return [];
    if (platform.layout === 'gradescope' && !own.some(({ isFolder }) => isFolder)) return [];
    const verdict = platform.layout === 'canvas' ? isCanvas(own) : 'yes';
    return verdict === 'no' ? [] : [{ platform, own, isUnclear: verdict === 'unclear' }];
  });
}

function platformOf(items: Item[]): Platform | undefined {
  const candidates = candidatesFor(items);
  const best = maxBy(candidates, ({ own }) => own.length);
  if (!best) return undefined;
  const example = ({ own }: Candidate): string => own[0]?.name ?? '';
  // A student's upload may have any name, even one of another platform's.
  const rival = candidates.find((other) => other !== best && !other.own.every(best.platform.fits));
  if (rival) {
    throw new UsageError(
      `the download mixes names from ${best.platform.title} (${example(best)}) and ${rival.platform.title} (${example(rival)}). Grade them apart, or choose with --layout ${best.platform.layout} or --layout ${rival.platform.layout}`,
    );
  }
  if (best.isUnclear) {
    throw new UsageError(
      `names such as ${example(best)} may be Canvas's, with a user id, or plain ones, each a student's. Say which with --layout canvas or --layout plain`,
    );
  }
  return best.platform;
}

/** Staff add work that came by e-mail to a platform's download. It is graded, unless they have stated the layout. */
async function readAs({ title, fits, read }: Platform, items: Item[], admitsOthers: boolean): Promise<Reading> {
  const [own, others] = partition(items, fits);
  const { claims, strays } = await read(own);
  const [added, unfit] = partition(others, (item) => admitsOthers && (item.isFolder || !isDocument(item.name)));
  const plain = readPlain(added);
  const reason = `it is not named as ${title} names its files`;
  return {
    claims: [...claims, ...plain.claims.map((claim) => withDoubts(claim, `Check whose this is: ${reason}.`))],
    strays: [
      ...strays,
      ...plain.strays,
      ...unfit.map((item) => strayOf(item) ?? { name: item.name, reason, mayBeWork: true }),
    ],
  };
}

function readAsPlain(folder: Item, isTop: boolean): Reading {
  const items = folder.items();
  const isOne = isTop && isProject(items, true);
  const { claims, strays } = isOne ? readProject(folder.name, items) : readPlain(items);
  const doubtsOn = (inside: Item[], name: string): string[] => {
    const [inner] = candidatesFor(inside).filter(({ platform }) => platform.layout !== 'gradescope');
    if (inner) return [`${name}/ holds names from ${inner.platform.title}, and was graded as one student's.`];
    const owners = claims.length === 1 ? rivalsAmong(inside) : [];
    return owners.length > 0
      ? [`${name}/ was graded as one student's, but ${owners[0]} and ${owners[1]} in it may be students.`]
      : [];
  };
  return {
    claims: claims.map((claim) => {
      const own = isOne ? folder : claim.parts.find(({ item }) => item.isFolder)?.item;
      return own ? withDoubts(claim, ...doubtsOn(own.items(), own.name)) : claim;
    }),
    strays,
  };
}
