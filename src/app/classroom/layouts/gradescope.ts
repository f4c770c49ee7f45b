import { group } from 'd3-array';
import { maxBy, uniq } from 'es-toolkit';
import { listed } from '../../../api/words.ts';
import { decodeText } from '../../../host/decode.ts';
import { foldName } from '../same-name.ts';
import type { Stray } from '../student.ts';
import { type Metadata, readMetadata } from './gradescope-metadata.ts';
import type { Item } from './items.ts';
import { type Claim, type Reading, withDoubts } from './reading.ts';

const METADATA = 'submission_metadata.yml';
const FOLDER = /^submission_(\d+)$/;
const LARGEST_METADATA_MB = 400;

export function isGradescopeMetadata({ name, isFolder }: Item): boolean {
  return !isFolder && name === METADATA;
}

export function fitsGradescope(item: Item): boolean {
  return isGradescopeMetadata(item) || (item.isFolder && FOLDER.test(item.name));
}

export async function readGradescope(items: Item[]): Promise<Reading> {
  const folders = items.filter(({ isFolder }) => isFolder);
  const { entries, problem } = await metadataOf(items.find(isGradescopeMetadata));
  const strays: Stray[] = problem ? [{ name: METADATA, reason: `it ${problem}`, mayBeWork: false }] : [];
  const hasTimes = [...entries.values()].some((entry) => entry?.submitted);
  if (!problem && !hasTimes)
    strays.push({ name: METADATA, reason: 'it does not say when any work was handed in', mayBeWork: false });

  const claims = folders.map((item) => {
    const number = FOLDER.exec(item.name)?.[1] ?? '';
    const entry = entries.get(number);
    if (entry?.submitters.length) {
      const isTimeLost = hasTimes && !entry.submitted;
      const doubts = isTimeLost ? [`${METADATA} is incomplete: it does not say when ${item.name} was handed in.`] : [];
      return withDoubts(claimOf(item, entry), ...doubts);
    }
    const why = problem ?? (entries.has(number) ? 'is damaged or incomplete there' : 'has no entry for it');
    return withDoubts(claimOf(item, entry), `Nothing says whose ${item.name} is: ${METADATA} ${why}.`);
  });
  const present = new Set(folders.map(({ name }) => name));
  for (const [number, entry] of entries) {
    if (present.has(`submission_${number}`)) continue;
    const owners = listed(entry?.submitters.map(({ name }) => name) ?? []) || 'somebody';
    const reason = `${METADATA} lists it as the work of ${owners}, but the download holds no files of it`;
    strays.push({ name: `submission_${number}`, reason, mayBeWork: true });
  }
  const newest = [...group(claims, ({ key }) => key).values()].flatMap((alike) => newestOf(alike, strays));
  return { claims: withSharedMembersDoubted(newest), strays };
}

async function metadataOf(
  file: Item | undefined,
): Promise<{ entries: Map<string, Metadata | undefined>; problem?: string }> {
  const [entry] = file?.entries() ?? [];
  if (!entry) return { entries: new Map(), problem: 'is missing' };
  if (entry.size > LARGEST_METADATA_MB * 2 ** 20)
    return { entries: new Map(), problem: `is over the limit of ${LARGEST_METADATA_MB} MB` };
  const entries = readMetadata(decodeText(await entry.read(), 'utf-8'));
  return entries.size > 0 ? { entries } : { entries, problem: 'is damaged: it lists no submission' };
}

function claimOf(item: Item, { submitters, submitted }: Metadata = { submitters: [], submitted: undefined }): Claim {
  // The address comes first: every account has one, while a student number may be filled in later.
  const owners = submitters.map(({ email, sid, name }) => foldName(email || sid || name)).sort();
  const [only] = submitters.length === 1 ? submitters : [];
  return {
    key: `gradescope ${owners.join(', ') || item.name}`,
    name: listed(submitters.map(({ name }) => name).sort()) || item.name,
    id: only?.ids[0] ?? '',
    isMarkedLate: false,
    ...(submitters.length > 0 && { members: submitters.map(({ name, ids }) => ({ name, ids })) }),
    ...(submitted && { submitted, sequence: Date.parse(submitted) }),
    parts: [{ item, path: '' }],
  };
}

/** Two exports unpacked into one folder hold a student twice. Those known only by name may be namesakes. */
function newestOf(alike: Claim[], strays: Stray[]): Claim[] {
  const newest = maxBy(alike, ({ sequence = 0 }) => sequence);
  const older = alike.filter((claim) => claim !== newest);
  const isCertain =
    newest?.members?.every(({ ids }) => ids.length > 0) &&
    older.every(({ sequence }) => sequence !== undefined && sequence !== newest.sequence);
  if (!newest || !isCertain) return alike;
  const reason = `${newest.name} handed in ${folderOf(newest)} after it`;
  strays.push(...older.map((claim) => ({ name: folderOf(claim), reason, mayBeWork: false })));
  return [newest];
}

function withSharedMembersDoubted(claims: Claim[]): Claim[] {
  const places = claims.flatMap((claim) =>
    (claim.members ?? []).flatMap(({ ids }) => ids.slice(-1).map((id) => ({ id: foldName(id), claim }))),
  );
  const byId = group(places, ({ id }) => id);
  const byClaim = group(places, ({ claim }) => claim);
  return claims.map((claim) =>
    withDoubts(
      claim,
      ...(byClaim.get(claim) ?? []).flatMap(({ id }) => {
        const folders = uniq((byId.get(id) ?? []).map((place) => folderOf(place.claim)));
        return folders.length > 1 ? [`${id} is a submitter of ${listed(folders)}. Only one can count.`] : [];
      }),
    ),
  );
}

function folderOf({ parts }: Claim): string {
  return parts[0]?.item.name ?? '';
}
