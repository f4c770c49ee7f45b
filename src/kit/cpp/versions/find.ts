import { posix } from 'node:path';
import { memoize, sortBy, uniqBy } from 'es-toolkit';
import { isCompilable, isSource, type SubmittedFile } from '../../../api/submission.ts';
import { hashOf } from '../../../host/hash.ts';
import { baseName, sharedDepth } from '../includes.ts';
import { hasFunction, isGenerated, isNamedByBuildFile, isTestProgram } from '../roles.ts';
import { quotedIncludes } from '../source-text.ts';
import { byHigherNumber, lateness, nameParts, withoutCounter } from './names.ts';
import { type Course, isMostly, isTemplate, mereBeginnings, plainText, rivalGroups } from './rivals.ts';

/** One way to read a hand-in as a single program. */
export interface Version {
  /** The file or folder that sets it apart. */
  name: string;
  /** The file from which it was found. */
  seed: SubmittedFile;
  /** The hand-in without the other versions. */
  files: SubmittedFile[];
  /** The files and folders that it goes without. */
  leftOut: string[];
  notes: string[];
  /** The same for versions that are copies of one another. */
  fingerprint: string;
  isTemplate: boolean;
}

const MOST_VERSIONS = 100;

/** A version for each file that has a rival, the likeliest first. Several may be the same; most hand-ins have none. */
export function findVersions(files: SubmittedFile[], course: Course): Version[] {
  const groups = rivalGroups(files, course);
  const beginnings = mereBeginnings(files, course);
  const isBlank = memoize((file: SubmittedFile) => isTemplate(file, course) || beginnings.includes(file));
  const digestOf = memoize((file: SubmittedFile) => hashOf(plainText(file)));
  const counts = memoize(
    (file: SubmittedFile) =>
      isSource(file.path) &&
      !isGenerated(file.path) &&
      !isTestProgram(file) &&
      !isBlank(file) &&
      (hasFunction(file, course.entryPoint) || !hasFunction(file, 'main')),
  );
  const ranked = groups.map((members) => likeliestFirst(members, files));

  const versionFrom = (seed: SubmittedFile, rivals: SubmittedFile[]): Version => {
    const name = territoryOf(seed, rivals);
    const picks = ranked.map((members) => {
      const kept = members.includes(seed) ? seed : companionOf(seed, members, isBlank);
      return { kept, dropped: members.filter((file) => file !== kept) };
    });
    const keptFiles = picks.map(({ kept }) => kept);
    const places = picks.flatMap(({ dropped }) =>
      // A folder goes whole only if it has a program of its own: one with a spare header may hold much else.
      dropped.map((file) => (hasFunction(file, course.entryPoint) ? territoryOf(file, keptFiles) : file.path)),
    );
    // A program in one file stands in the place of all the files into which another version splits it.
    const isAbsorbed = (file: SubmittedFile): boolean =>
      isCompilable(file.path) && !keptFiles.includes(file) && isMostly(file, seed);
    if (hasFunction(seed, 'main')) places.push(...files.filter(isAbsorbed).map(({ path }) => path));
    const gone = new Set(places);
    const leftOut = [...gone].filter((place) => placesOf(place).find((one) => gone.has(one)) === place);
    const rest = files.filter(({ path }) => !placesOf(path).some((place) => gone.has(place)));
    return {
      name,
      seed,
      leftOut,
      ...underIncludedNames(rest, picks),
      fingerprint: hashOf(...[...new Set(rest.filter(counts).map(digestOf))].sort()),
      isTemplate: keptFiles.some((kept, index) => isBlank(kept) && !ranked[index]?.every(isBlank)),
    };
  };
  return ranked
    .flatMap((members) => members.map((seed) => ({ seed, members })))
    .slice(0, MOST_VERSIONS)
    .map(({ seed, members }) => versionFrom(seed, members));
}

/** Those that a person could mean: no copy of another, and no template while there is anything else. */
export function distinctVersions(versions: Version[]): Version[] {
  const worked = versions.filter((version) => !version.isTemplate);
  return uniqBy(
    uniqBy(worked.length > 0 ? worked : versions, ({ fingerprint }) => fingerprint),
    ({ name }) => name,
  );
}

/** The folders around a file, the outermost first, and the file itself. */
export function placesOf(path: string): string[] {
  return path.split('/').map((_, depth, parts) => parts.slice(0, depth + 1).join('/'));
}

export function isWithin(path: string, place: string): boolean {
  return path === place || path.startsWith(`${place}/`);
}

function likeliestFirst(members: SubmittedFile[], files: SubmittedFile[]): SubmittedFile[] {
  return sortBy(
    members.toSorted((a, b) => byHigherNumber(a.path, b.path)),
    [
      ({ path }) => -lateness(path),
      ({ path }) => path.split('/').length,
      (file) => Number(!isNamedByBuildFile({ ...file, path: withoutCounter(file.path) }, files)),
    ],
  );
}

/** Of some rivals, the one that goes with the seed: in its folder, and marked as it is or not at all. */
function companionOf(
  seed: SubmittedFile,
  members: SubmittedFile[],
  isBlank: (file: SubmittedFile) => boolean,
): SubmittedFile {
  const [nearest = seed] = sortBy(members, [
    ({ path }) => -sharedDepth(path, seed.path),
    (file) => Number(isBlank(file)),
    ({ path }) => Number(posix.dirname(path) !== posix.dirname(seed.path)),
    ({ path }) => Number(nameParts(path).mark !== nameParts(seed.path).mark),
    ({ path }) => Number(nameParts(path).mark !== ''),
  ]);
  return nearest;
}

/** The outermost folder that holds the file and none of the others, or else the file itself. */
function territoryOf(file: SubmittedFile, others: SubmittedFile[]): string {
  const depth = Math.max(0, ...others.map((other) => (other === file ? 0 : sharedDepth(other.path, file.path))));
  return file.path
    .split('/')
    .slice(0, depth + 1)
    .join('/');
}

/** `lab6-1.h` is included as `lab6.h`, the name that it had before it was handed in. */
function underIncludedNames(
  files: SubmittedFile[],
  picks: { kept: SubmittedFile; dropped: SubmittedFile[] }[],
): Pick<Version, 'files' | 'notes'> {
  const included = new Set(
    files.flatMap((file) =>
      isSource(file.path) && !isTestProgram(file) ? quotedIncludes(file.bytes.toString()).map(baseName) : [],
    ),
  );
  const renamed = new Map(
    picks.flatMap(({ kept, dropped }) => {
      const wanted = dropped.find(
        ({ path }) => posix.dirname(path) === posix.dirname(kept.path) && included.has(baseName(path)),
      );
      return wanted && files.includes(kept) && !included.has(baseName(kept.path)) ? [[kept, wanted.path] as const] : [];
    }),
  );
  return {
    files: files.map((file) => ({ ...file, path: renamed.get(file) ?? file.path })),
    notes: [...renamed].map(([file, path]) => `Took ${file.path} for ${path}.`),
  };
}
